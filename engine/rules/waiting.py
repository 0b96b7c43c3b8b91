"""Moves that are declared in one ruling and come to their outcome in a later one.

A move waits with all that came with it: its spare dice, its modifiers and its secrecy.
"""

from collections.abc import Callable, Iterator, Mapping
from typing import Annotated, Any, ClassVar, Literal, TypeVar

import msgspec
from msgspec.structs import replace

from tussle.engine.rules.commands import FAILURE, PENDING, Aimed, Command, DiceMode, InHold
from tussle.engine.rules.fighter import AnyFighter
from tussle.engine.rules.positions import PositionTable, Shift
from tussle.engine.rules.ruleset import Ruleset
from tussle.engine.rules.ruling import AnyRuling, Ruling
from tussle.engine.validation.field_types import BOOKKEEPING, DERIVED
from tussle.events.facts import Outcome
from tussle.events.state import Fields, State
from tussle.projections.wording import titled

T = TypeVar("T")
Kind = Literal["interrupt", "dice", "delay"]

_DECLARED, _AWAITING_ANSWER, _DELAYED, _OVER = "declared", "awaiting_answer", "delayed", "over"
_HANDED_BACK = "handed_back"

_STAGES = PositionTable(
    {
        _DECLARED: "is declared",
        _AWAITING_ANSWER: "waits for {opponent} to interrupt or pass",
        _DELAYED: "waits for {combatant} to land it",
        _HANDED_BACK: "is not stopped, and waits for {combatant} to land it",
        _OVER: "no longer waits",
    },
    [
        Shift("offer_interrupt", _DECLARED, _AWAITING_ANSWER),
        Shift("go_ahead", _AWAITING_ANSWER, _DECLARED),
        Shift("stop", _AWAITING_ANSWER, _OVER),
        Shift("hand_back", _AWAITING_ANSWER, _HANDED_BACK),
        Shift("land", _HANDED_BACK, _DECLARED),
        Shift("delay", _DECLARED, _DELAYED),
        Shift("land", _DELAYED, _OVER),
        Shift("abort", _DELAYED, _OVER),
        Shift("lapse", (_AWAITING_ANSWER, _HANDED_BACK, _DELAYED), _OVER),
    ],
    start=_DECLARED,
)
_KINDS: dict[str, Kind] = {_AWAITING_ANSWER: "interrupt", _HANDED_BACK: "dice", _DELAYED: "delay"}


class StoredWait(msgspec.Struct, kw_only=True):
    maker: str
    target: str
    command: Fields
    stage: str


class Pending(msgspec.Struct, frozen=True, kw_only=True):
    """What everyone is shown of a waiting move."""

    combatant: str
    do: str
    target: str
    waits_for: str
    kind: Kind
    line: str


class WaitingScene(msgspec.Struct, kw_only=True):
    """The scene, or the base of the scene, of a game whose moves can wait."""

    waiting: Annotated[list[StoredWait], BOOKKEEPING] = []
    pending: Annotated[list[Pending], DERIVED] = []

    makers_roll: ClassVar[bool] = False
    """With real dice, a move that is let through without its rolls is handed back for its maker to land."""


class Wait:
    """One waiting move, for the length of a ruling. As text it is `Kuma's Suplex`, unless it is secret."""

    def __init__(self, ruling: AnyRuling, stored: StoredWait) -> None:
        self._ruling = ruling
        self._stored = stored
        self._secret: bool = stored.command["secret"]
        self._shown_as: str = "secret_move" if self._secret else stored.command["do"]
        self.maker: AnyFighter = ruling[stored.maker]
        self.target: AnyFighter = ruling[stored.target]
        self.delayed = stored.stage == _DELAYED
        """It has been made, and waits for its maker to land it."""
        self.handed_back = stored.stage == _HANDED_BACK
        """Nobody stopped it, and it waits for its maker to make it."""
        self.waits_for = self.maker if self.delayed or self.handed_back else self.target

    def __str__(self) -> str:
        return f"{self.maker}'s {titled(self._shown_as)}"

    @property
    def move(self) -> Any:
        """The maneuver as it was declared."""
        return self._ruling.command(self._stored.command["do"], **self._stored.command)

    @property
    def dice(self) -> DiceMode | None:
        """For the `inherited_dice` of the maneuver that lands it."""
        return self.move.dice if self._ruling.scene.makers_roll else None

    @property
    def in_words(self) -> str:
        stage = _STAGES.positions[self._stored.stage].format(combatant=self.maker, opponent=self.target)
        return f"{self} {stage}"

    def go_ahead(
        self, answer: Command, make: Callable[[Any], Outcome], *, rolls_as: Mapping[str, str] | None = None
    ) -> Outcome:
        """End the wait, and settle the move as `make(move)` comes out.

        The dice and modifiers that came with it count wherever the answer has none of its own.
        `rolls_as` gives the names that some of its rolls go by in this ruling.
        Where `makers_roll`, a move that lacks a roll of real dice is handed back instead, and this gives `PENDING`.
        """
        names, scene = rolls_as or {}, self._ruling.scene
        real_dice = "manual" in (self.move.dice, self._ruling.options.dice)
        if self.waits_for is self.maker or not (scene.makers_roll and real_dice):
            return self._go_ahead(answer, make, names)
        if outcome := self._ruling.with_dice_in_hand(lambda: self._go_ahead(answer, make, names)):
            return outcome
        move = self.move
        its_own = {names.get(name, name): name for name in move.roll_names}
        move.rolls |= _renamed(answer.rolls, its_own)
        move.modifiers |= _renamed(answer.modifiers, its_own)
        self._hand_back(move)
        return PENDING

    def hand_back(self) -> None:
        """It needs no answer after all, and waits for its maker to land it."""
        self._hand_back(self.move)

    def stop(self, *, rolls_as: Mapping[str, str] | None = None) -> None:
        """End the wait, and settle the move as a failure. Of its rolls, only those in `rolls_as` still count."""
        move = self.move
        self._end("abort" if self.delayed else "stop")
        self._lend(move, rolls_as or {})
        self._ruling.settle(self.maker, move.do, FAILURE)

    def lapse(self) -> None:
        """The move can no longer be made. This can happen in anyone's ruling, which does not become secret."""
        self._end("lapse")
        self._ruling.say(f"{self} lapses.")
        self._ruling.settle(self.maker, self._shown_as, FAILURE)

    def taken_over(self, answer: Command) -> Any:
        """The same move made by its target on its maker, with the answer's dice and modifiers."""
        return replace(
            self.move,
            actor=self.target.id,
            target=self.maker.id,
            dice=answer.dice if self._ruling.scene.makers_roll else self.move.dice,
            rolls=answer.rolls,
            modifiers=answer.modifiers,
        )

    def shown(self) -> Pending:
        return Pending(
            combatant=self.maker.id,
            do=self._shown_as,
            target=self.target.id,
            waits_for=self.waits_for.id,
            kind=_KINDS[self._stored.stage],
            line=f"{self.in_words}.",
        )

    def _hand_back(self, move: Command) -> None:
        stage = _fire("hand_back", self._stored.stage)
        stored = replace(self._stored, stage=stage, command=msgspec.to_builtins(move))
        waiting: list[StoredWait] = self._ruling.scene.waiting
        waiting[waiting.index(self._stored)] = stored
        self._ruling.say(f"{Wait(self._ruling, stored).in_words}.")

    def _go_ahead(self, answer: Command, make: Callable[[Any], Outcome], names: Mapping[str, str]) -> Outcome:
        move = self.move
        self._end("land" if self.waits_for is self.maker else "go_ahead")
        self._lend(move, {name: names.get(name, name) for name in (*move.rolls, *move.modifiers)})
        # It may have to wait again, and the answer's spare dice then wait with it.
        outcome = make(
            replace(move, rolls=move.rolls | answer.rolls, modifiers=move.modifiers | answer.modifiers)
        )
        self._ruling.settle(self.maker, move.do, outcome)
        return outcome

    def _end(self, trigger: str) -> None:
        _fire(trigger, self._stored.stage)
        self._ruling.scene.waiting.remove(self._stored)
        if self._secret and trigger != "lapse":
            self._ruling.secret = True  # Whoever answers it, its dice are the GM's.

    def _lend(self, move: Command, names: Mapping[str, str]) -> None:
        self._ruling.borrow(_renamed(move.rolls, names), _renamed(move.modifiers, names))


class Waits:
    """The moves that wait in an encounter whose scene is a `WaitingScene`, oldest first."""

    stages = _STAGES

    def __init__(self, ruling: AnyRuling) -> None:
        self._ruling = ruling

    @property
    def _scene(self) -> WaitingScene:
        scene: WaitingScene = self._ruling.scene
        return scene

    def __iter__(self) -> Iterator[Wait]:
        return iter([Wait(self._ruling, each) for each in self._scene.waiting])

    def involving(self, fighter: AnyFighter) -> list[Wait]:
        return [
            Wait(self._ruling, each)
            for each in self._scene.waiting
            if fighter.id in (each.maker, each.target)
        ]

    def for_answer(self, move: Aimed | InHold) -> Outcome:
        """Hold a move until its target interrupts or passes."""
        return self._hold(move, "offer_interrupt")

    def for_delay(self, move: Aimed | InHold) -> Outcome:
        """Hold a move until its maker lands it."""
        return self._hold(move, "delay")

    def derive(self) -> None:
        """Show everyone what waits. The game's own `derive` calls it."""
        self._scene.pending = [each.shown() for each in self]

    def _hold(self, move: Aimed | InHold, trigger: str) -> Outcome:
        stage = _fire(trigger, _STAGES.start)
        stored = StoredWait(
            maker=move.actor, target=move.target, command=msgspec.to_builtins(move), stage=stage
        )
        self._scene.waiting.append(stored)
        self._ruling.say(f"{Wait(self._ruling, stored).in_words}.")
        return PENDING


def in_a_secret_wait(rules: Ruleset, state: State, who: str) -> bool:
    """Whether a combatant is at either end of a secret move that waits."""
    if not issubclass(rules.scene, WaitingScene):
        return False
    waiting: list[StoredWait] = Ruling(rules, state).scene.waiting
    return any(each.command["secret"] and who in (each.maker, each.target) for each in waiting)


def _renamed(given: Mapping[str, T], names: Mapping[str, str]) -> dict[str, T]:
    return {names[name]: each for name, each in given.items() if name in names}


def _fire(trigger: str, stage: str) -> str:
    if (reached := _STAGES.fire(trigger, stage)) is None:
        raise RuntimeError(f"a waiting move has no way by {trigger!r} from {stage!r}")
    return reached

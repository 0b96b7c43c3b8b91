"""The answer to a command, read back from the events that it caused."""

from collections.abc import Iterable, Sequence
from typing import Any, Literal

import msgspec

from tussle.events import facts
from tussle.events.dice import Faces
from tussle.projections.chronicle import Act
from tussle.projections.pausing import with_pauses
from tussle.projections.state import StateView
from tussle.projections.wording import disputes_in_words, told

RefusalCode = Literal["illegal", "invalid", "rolls_needed", "stale", "forbidden"]


class RollNeeded(msgspec.Struct, frozen=True, kw_only=True, omit_defaults=True):
    """The next roll that the table must make."""

    name: str
    """Its key in the command's `rolls`."""
    roller: str
    dice: str | None = None
    """Left out for a reader from whom it is hidden."""
    explodes: bool = False
    bonus: int | None = None
    ruling: int | None = None
    """In a revision, the ruling that needs it."""
    title: str | None = None
    """What follows "rolls" in a sentence, such as `to resist`. It may be empty."""

    @property
    def formula(self) -> str | None:
        """The dice with their bonus."""
        return f"{self.dice}{self.bonus:+}" if self.dice and self.bonus else self.dice


class Refused(msgspec.Struct, frozen=True, kw_only=True, omit_defaults=True):
    code: RefusalCode
    message: str
    field: str | None = None
    """Where in the request the fault is, such as `rolls.attack`."""
    needed: RollNeeded | None = None
    complaint: str | None = None
    """The message as a form would show it beside that field, with no path. Left out if it is the same."""


class Roll(msgspec.Struct, frozen=True, kw_only=True, omit_defaults=True):
    """A figure that is missing does not apply, or is hidden from the reader."""

    result: int | None = None
    against: int | None = None
    successes: int | None = None
    step: int | None = None
    bonus: int | None = None
    dice: str | None = None
    faces: Faces | None = None
    modifiers: tuple[facts.Modifier, ...] = ()
    roller: str | None = None
    source: facts.Source | None = None


class Revised(msgspec.Struct, frozen=True):
    """The later rulings, by their numbers."""

    kept: list[int]
    changed: list[int]
    void: list[int]


class StepResult(msgspec.Struct, frozen=True, kw_only=True):
    ruling: int | None = None
    outcome: facts.Outcome | None = None
    refused: Refused | None = None
    rolls: dict[str, Roll] = {}
    cost: dict[str, int] | None = None
    revised: Revised | None = None
    inserted: int | None = None
    """The number that an inserted ruling took."""
    preview: bool = False
    """Nothing was stored, and the state's version is the one that was previewed from."""
    warnings: list[str] = []
    headline: list[str] = []
    """What came of it, in a few lines."""
    effects: list[str] = []
    """What a revision did, or would do."""
    lines: list[str] = []
    """What happened, in words."""
    state: StateView

    def to_json(self) -> dict[str, Any]:
        as_json: dict[str, Any] = msgspec.json.decode(msgspec.json.encode(self))
        return as_json


def step_result(act: Act, warnings: Sequence[str] = ()) -> StepResult:
    """`warnings` are for the sender alone, and are in no event."""
    answer = _read_back(act)
    if not warnings:
        return answer
    return msgspec.structs.replace(
        answer, warnings=[*answer.warnings, *warnings], lines=[*answer.lines, *warnings]
    )


def _read_back(act: Act) -> StepResult:
    happened = [event.fact for event in with_pauses(act.events, 30)]
    first, last = happened[0], happened[-1]
    answer = StepResult(
        outcome="success", headline=act.headline, effects=act.effects, lines=told(happened), state=act.view
    )
    if isinstance(last, facts.RulingClosed):
        answer = msgspec.structs.replace(
            answer,
            ruling=act.events[0].ruling,
            outcome=last.outcome,
            cost=last.cost,
            **_dice_and_warnings(happened),
        )
    elif isinstance(first, facts.RevisionMade):
        revised = Revised(list(first.kept), list(first.changed), list(first.void))
        answer = msgspec.structs.replace(answer, revised=revised)
        for fact in happened:
            if isinstance(fact, facts.RulingRevised) and fact.verdict in ("amended", "inserted"):
                inserted = fact.number if fact.verdict == "inserted" else None
                answer = msgspec.structs.replace(answer, inserted=inserted, **_dice_and_warnings(fact.facts))
        unheard = (fact for fact in happened if isinstance(fact, facts.RulingRevised) and fact.still_disputed)
        warnings = [line for fact in unheard for line in disputes_in_words(fact)]
        answer = msgspec.structs.replace(answer, warnings=[*answer.warnings, *warnings])
    return answer


def _dice_and_warnings(happened: Iterable[facts.Fact]) -> dict[str, Any]:
    rolls: dict[str, Roll] = {}
    warnings = []
    for fact in happened:
        if isinstance(fact, facts.DiceRolled) and fact.name:
            roll = Roll(**{name: getattr(fact, name) for name in Roll.__struct_fields__})
            if fact.source == "restated" and fact.name in rolls:
                roll = msgspec.structs.replace(roll, source=rolls[fact.name].source)
            rolls[fact.name] = roll
        elif isinstance(fact, facts.Remarked) and fact.warning:
            warnings.append(fact.line)
    return {"rolls": rolls, "warnings": warnings}

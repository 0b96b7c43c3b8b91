"""A ruling in the making: what a maneuver can look at, its refusals and its rolls."""

from collections.abc import Callable, Collection, Container, Hashable, Mapping
from copy import deepcopy
from functools import cached_property
from typing import Any, Generic, NoReturn, TypeVar, cast

import msgspec
from msgspec.structs import replace

from tussle.engine.dice.doubts import doubt_about_face
from tussle.engine.dice.due import Due
from tussle.engine.dice.handfuls import fell_on
from tussle.engine.dice.source import DiceSource
from tussle.engine.dice.typed import Typed
from tussle.engine.rules.affected import affected
from tussle.engine.rules.changed_fields import changed_fields
from tussle.engine.rules.commands import Command
from tussle.engine.rules.fact_writer import FactWriter
from tussle.engine.rules.fighter import AnyFighter, Fighter, Penalty, SheetT, StatsT
from tussle.engine.rules.house_rules import BY_HOUSE_RULE, HouseRules
from tussle.engine.rules.rolls import Call, CountSuccesses, Figure, Rolled, Steps, Watch
from tussle.engine.rules.ruleset import Ruleset
from tussle.engine.rules.secrecy import Aside
from tussle.engine.validation.checking import read
from tussle.engine.validation.names import as_key
from tussle.engine.validation.refusals import Discreet, IllegalError, RollsNeededError
from tussle.events import facts
from tussle.events.dice import Dice, Faces
from tussle.events.engines import ENGINES
from tussle.events.state import State
from tussle.projections.wording import spaced, titled

OptionsT = TypeVar("OptionsT", bound=msgspec.Struct)
SceneT = TypeVar("SceneT", bound=msgspec.Struct)
_NO_HOUSE_RULES = HouseRules()


class Ruling(FactWriter, Generic[StatsT, SheetT, OptionsT, SceneT]):
    def __init__(
        self,
        rules: Ruleset,
        state: State,
        dice_source: DiceSource | None = None,
        modifiers: Mapping[str, int] | None = None,
        *,
        silent: bool = False,
        watch: Watch | None = None,
    ) -> None:
        super().__init__(rules, state, silent=silent)
        self.dice_source = dice_source or DiceSource()
        self.secret = False
        """Set when the ruling carries out a secret command that had been waiting."""
        self.cost: dict[str, int] | None = None
        """What the step's result reports as its cost, in a game that has costs."""
        self.house_rules_used: dict[str, int] = {}
        self.all_that_matters: tuple[Hashable, ...] | None = None
        """What `depends_only_on` was given, until the next decisive roll."""
        self._modifiers = modifiers or {}
        self._watch = watch
        self._affected: set[str] | None = None
        """Settled when `derive` first asks, so that its own changes do not widen it."""
        self._rolls: dict[str, tuple[Call, facts.DiceRolled]] = {}

    def __getitem__(self, who: str) -> Fighter[StatsT, SheetT]:
        if (fighter := self._fighters.get(who)) is None:
            fighter = self._fighters[who] = Fighter(self.rules, who, self.state.combatants[who])
        return fighter

    @property
    def fighters(self) -> list[Fighter[StatsT, SheetT]]:
        return [self[who] for who in self.state.combatants]

    @property
    def fighters_involved(self) -> list[Fighter[StatsT, SheetT]]:
        """Those that the ruling has looked at so far. Nobody else can have changed."""
        return [self._fighters[who] for who in self.state.combatants if who in self._fighters]

    @property
    def fighters_affected(self) -> list[Fighter[StatsT, SheetT]]:
        """For `derive`: those whom the ruling has changed, and whoever is or was in a hold with one of them."""
        if self.rules.later_fields:
            return self.fighters  # Anyone may lack a field that is due.
        if self._affected is None:
            self._affected = affected(
                self.state_before, self.state, (each.id for each in self._with_changed_sheets())
            )
        return [self[who] for who in self.state.combatants if who in self._affected]

    @property
    def round(self) -> int:
        return self.state.round

    @cached_property
    def options(self) -> OptionsT:
        options: OptionsT = self.rules.read_options(self.state.options)
        return options

    @cached_property
    def scene(self) -> SceneT:
        return cast(SceneT, self.rules.read_fields(self.state, self.rules.scene))

    def figure(self, name: str) -> int:
        """A named figure, as this group plays it. If that is not as usual, the audit says so."""
        value = self._house_rules.figures.get(name, usual := self.rules.named_figures[name].usual)
        if value != usual:
            self.house_rules_used[name] = value
        return value

    def penalty(self, row: str, reason: str, *, times: int = 1, only: Collection[str] = ()) -> Penalty:
        """The figures of one position or condition, or `only` some. If any is not as usual, the reason says so."""
        usual = {
            field: each for field, each in self.rules.figures_by_row[row].items() if field in only or not only
        }
        now = {
            field: self._house_rules.figures.get(f"{row}.{field}", value) for field, value in usual.items()
        }
        effects = {field: value * times for field, value in now.items()}
        return Penalty(reason if now == usual else reason + BY_HOUSE_RULE, effects)

    def is_banned(self, do: str) -> bool:
        return do in map(as_key, self._house_rules.banned)

    def refuse_if_banned(self, do: str) -> None:
        """Also for a maneuver that is made as part of another, which is no way round a ban."""
        if self.is_banned(do):
            self.refuse(f"{titled(do)} is banned by a house rule")

    def opponents(self, fighter: AnyFighter) -> list[Fighter[StatsT, SheetT]]:
        """Everyone in a hold with a fighter, at either end of it."""
        theirs = self.state.combatants[fighter.id].positions
        return [
            self[who]
            for who, each in self.state.combatants.items()
            if who in theirs or fighter.id in each.positions
        ]

    def command(self, do: str, /, **parameters: object) -> Command:
        """One of the game's own commands, for a maneuver that includes another. Nothing is played."""
        return read(parameters, self.rules.own_commands[do])

    def refuse(self, message: str, aside: Aside | None = None) -> NoReturn:
        """The command is illegal. The message has no full stop; the aside follows it after a colon."""
        if self.dice_source.thrown:
            raise RuntimeError(
                f"{self.rules.name} refused a command after the service had rolled for it: {message}"
            )
        discreet = Discreet(aside.audience, f"{message}.") if aside and aside.audience else None
        raise IllegalError(f"{message}: {aside.line}." if aside else f"{message}.", discreet=discreet)

    def roll(
        self,
        name: str,
        roller: AnyFighter,
        dice: Dice | Steps,
        *modifiers: Figure,
        against: Figure | None = None,
        minimum: int | None = None,
        count_successes: CountSuccesses | None = None,
        decisive: bool = True,
        opposed_by: str | None = None,
    ) -> Rolled:
        """Make a named roll, once in a ruling. The command's own modifier for it is added.

        A roll that cannot change the outcome or a position can say that it is not `decisive`, to speed the odds.
        So can one that is `opposed_by` the next, of the same dice, where only the margin between them matters.
        """
        if name in self._rolls:
            raise RuntimeError(f"{self.rules.name} made the roll {name!r} twice in one ruling")
        figures = (*modifiers, Figure("situation", self.modifier(name)))
        title = self._roll_title(name, roller)
        call = Call(
            name, title, roller, dice, figures, against, minimum, count_successes, decisive, opposed_by
        )
        due = call.due(ENGINES[self.state.engine])
        taken = self.dice_source.take(due)
        self._rolls[name] = call, taken
        if decisive:
            self.all_that_matters = None
        rolled = self._judge(call, due, taken)
        if due in self.dice_source.misfits:
            self.warn(f"What was typed for {name} was for other dice than those due, and was not checked.")
        return rolled

    def doubt_total(self, rolled: Rolled, faces: Container[int], meaning: str) -> None:
        """If only a total was typed, and one of these faces would make it, tell the sender what it is not."""
        for place, draft in enumerate(self._drafts if rolled.faces is None else ()):
            if not isinstance(draft.fact, facts.DiceRolled) or draft.fact.name != rolled.name:
                continue
            if doubt := doubt_about_face(draft.fact, faces, meaning):
                self._drafts[place] = replace(draft, doubts=(*draft.doubts, doubt))

    def depends_only_on(self, *values: Hashable) -> None:
        """From here, the rolls so far matter only through positions, conditions and these values.

        The odds then work out what follows once, however many ways the dice have of getting here.
        """
        self.all_that_matters = values

    def fell_for(self, roll: str) -> str | None:
        """The id of whoever made this roll when the ruling was decided before, if anyone did."""
        fallen = self.dice_source.fallen.get(roll)
        return fallen.roller if fallen else self.dice_source.rolling_again.get(roll)

    def modifier(self, roll: str) -> int:
        """What the command adds to a roll, for something that the rules don't know of."""
        return self._modifiers.get(roll, 0)

    def change_faces(self, rolled: Rolled, faces: Faces) -> Rolled:
        """A rule has changed what a roll's dice show, as a reroll of one of them does."""
        call, taken = self._rolls[rolled.name]
        by = fell_on(taken).total(faces) - fell_on(taken).total(rolled.faces or ())
        first_use = taken.first_use and replace(taken.first_use, result=taken.first_use.result + by)
        restated = replace(
            taken,
            source="restated",
            faces=faces,
            result=rolled.result + by,
            first_use=first_use,
            secret_number=None,
            handfuls=(),
        )
        return self._judge(call, call.due(ENGINES[self.state.engine]), restated)

    def borrow(self, rolls: Mapping[str, Typed], modifiers: Mapping[str, int]) -> None:
        """Also use what came with an earlier command that has been waiting. This command's own comes first."""
        kept = {name: typed for name, typed in rolls.items() if name not in self.dice_source.discards}
        self.dice_source.typed = {**kept, **self.dice_source.typed}
        self._modifiers = {**modifiers, **self._modifiers}

    def with_dice_in_hand(self, play: Callable[[], facts.Outcome]) -> facts.Outcome | None:
        """Play on with only the dice that were typed. If one is lacking, none of it happened, and this is None."""
        source = self.dice_source
        sheets = {who: deepcopy(each.sheet) for who, each in self._fighters.items()}
        scene, drafts, rolls = deepcopy(self.scene), self._drafts[:], dict(self._rolls)
        state, cost, used = self.state, self.cost, dict(self.house_rules_used)
        manual, last_due = source.manual, source.last_due
        source.manual = True
        try:
            return play()
        except RollsNeededError:
            if any(name in source.fallen for name in self._rolls.keys() - rolls.keys()):
                raise  # It is being revised, and dice that fell stay fallen.
        finally:
            source.manual = manual
        self.scene, self._drafts, self._rolls = scene, drafts, rolls
        self.state, self.cost, self.house_rules_used = state, cost, used
        self._fighters = {who: self._fighters[who] for who in sheets}
        for who, sheet in sheets.items():
            self._fighters[who].sheet = sheet
            self._update_fighter(who)
        source.last_due = last_due
        return None

    def record_fields(self, *, quiet: bool = False) -> None:
        """The engine calls this as the ruling closes."""
        self._affected = None
        self.rules.derive(self)
        fighters = self.fighters if self._affected is None else self._with_changed_sheets()
        for fighter in (*fighters, None):
            sheet = fighter.sheet if fighter else self.scene
            before = self.state.combatants[fighter.id] if fighter else self.state
            if draft := changed_fields(self.rules, sheet, before, fighter, quiet=quiet):
                self._add(draft)

    def _with_changed_sheets(self) -> list[AnyFighter]:
        """A newcomer's has yet to be recorded at all."""
        known = self.state_before.combatants
        return [
            each for each in self.fighters_involved if each.id not in known or each.sheet != each.sheet_before
        ]

    @property
    def _house_rules(self) -> HouseRules:
        return self.options if isinstance(self.options, HouseRules) else _NO_HOUSE_RULES

    def _roll_title(self, name: str, roller: AnyFighter) -> str:
        if name in self.rules.roll_titles:
            return self.rules.roll_titles[name]
        if name == roller.id:
            return ""
        other = self.state.combatants.get(name)
        if other is None or any(name in kind.roll_names for kind in self.rules.maneuvers):
            return spaced(name)
        return f"against {other.name}"

    def _judge(self, call: Call, due: Due, taken: facts.DiceRolled) -> Rolled:
        rolled = call.judge(due, taken, self._watch)
        if not self._silent:
            self._add(call.tell(due, taken, rolled, self.dice_source.typed.get(call.name)))
        return rolled


AnyRuling = Ruling[Any, Any, Any, Any]

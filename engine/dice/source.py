"""Where a ruling's dice come from: those that already fell, those that were typed, or the service."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple, NoReturn

from tussle.engine.dice.faces import MisreadError
from tussle.engine.dice.fair import Throw, Thrower, Thrown
from tussle.engine.dice.readings import Reading
from tussle.engine.dice.typed import Typed, read_spare, read_typed
from tussle.engine.validation.refusals import Discreet, InvalidError, RollsNeededError
from tussle.events import facts
from tussle.events.dice import Dice
from tussle.events.roles import Role
from tussle.projections.result import RollNeeded


class Due(NamedTuple):
    """A roll that the rules call for."""

    name: str
    roller: str
    roller_name: str
    dice: Dice
    step: int | None
    bonus: int
    minimum: int | None
    against: int | None
    audience: tuple[Role, ...] | None
    """Who may know which dice these are. None is everyone."""
    decisive: bool

    def at_least_minimum(self, result: int) -> int:
        return result if self.minimum is None else max(result, self.minimum)

    def discreetly(self, message: str) -> Discreet | None:
        return Discreet(self.audience, message) if self.audience else None


class DiceReachedError(Exception):
    """A trial of a maneuver got as far as its first die, so it is legal."""


class NoDice:
    def throw(self, throw: Throw) -> Thrown:
        raise DiceReachedError

    def reveal(self) -> facts.SecretRevealed:
        raise DiceReachedError


@dataclass
class DiceSource:
    """For one pass through one ruling."""

    thrower: Thrower = field(default_factory=NoDice)
    ruling: int = 0
    typed: Mapping[str, Typed] = field(default_factory=dict)
    just_typed: Collection[str] = ()
    """Those that can still be refused. The rest were accepted as spares, and count whatever dice are due."""
    fallen: Mapping[str, facts.DiceRolled] = field(default_factory=dict)
    discards: Mapping[str, int] = field(default_factory=dict)
    manual: bool = False
    inserted: bool = False
    """Its rolls are attempt 0. Otherwise previewing an insert would show the next ruling's dice."""
    thrown: list[str] = field(default_factory=list, init=False)
    """The rolls that the service has made in this pass."""
    read: dict[str, Due] = field(default_factory=dict, init=False)
    last_due: Due | None = field(default=None, init=False)
    misfits: list[Due] = field(default_factory=list, init=False)

    def take(self, due: Due) -> facts.DiceRolled:
        """The roll, still without its line, modifiers and difficulty."""
        self.last_due = due
        if fallen := self.fallen.get(due.name):
            return _moved(fallen, due)
        attempt = 0 if self.inserted else self.discards.get(due.name, 0) + 1
        source: facts.Source = "service"
        secret_number = None
        if (reading := self._typed(due)) is not None:
            source = "entered_result" if reading.faces is None else "entered_faces"
        elif self.manual:
            _ask_for(due)
        else:
            needs = None if due.against is None else due.against - due.bonus
            faces, secret_number = self.thrower.throw(
                Throw(self.ruling, due.name, attempt, due.dice, needs, due.decisive)
            )
            reading = Reading(faces=faces)
            self.thrown.append(due.name)
        result = reading.result
        if reading.faces is not None:
            result = due.at_least_minimum(due.dice.total(reading.faces) + due.bonus)
        return facts.DiceRolled(
            line="",
            source=source,
            dice=str(due.dice),
            explodes=due.dice.explodes,
            faces=reading.faces,
            result=result,
            secret_number=secret_number,
            attempt=attempt,
        )

    def _typed(self, due: Due) -> Reading | None:
        if due.name not in self.typed:
            return None
        typed = self.typed[due.name]
        self.read[due.name] = due
        # After a service roll nothing may be refused, or the refusal would show how that roll fell.
        if due.name in self.just_typed and not self.thrown:
            return read_or_refuse(typed, due)
        try:
            return read_typed(typed, due.dice, due.bonus)
        except MisreadError:
            self.misfits.append(due)
            return read_spare(typed, due.bonus)


def read_or_refuse(typed: Typed, due: Due) -> Reading:
    try:
        return read_typed(typed, due.dice, due.bonus)
    except MisreadError as misread:
        place = f"rolls.{due.name}"
        discreet = due.discreetly(f"{place}: only the GM can type faces for a roll whose dice are hidden.")
        raise InvalidError(f"{place}: {misread}", field=place, discreet=discreet) from None


def _moved(fallen: facts.DiceRolled, due: Due) -> facts.DiceRolled:
    """Dice that fell stay fallen: the result moves by as much as the Step or bonus has since it first counted."""
    first = fallen.first_use or facts.FirstUse(fallen.result or 0, (fallen.step or 0) + (fallen.bonus or 0))
    moved_by = (due.step or 0) + due.bonus - first.level
    return facts.DiceRolled(
        line="",
        source=fallen.source,
        dice=fallen.dice,
        explodes=fallen.explodes,
        faces=fallen.faces,
        first_use=first if moved_by else None,
        result=due.at_least_minimum(first.result + moved_by) if moved_by else first.result,
        secret_number=fallen.secret_number,
        attempt=fallen.attempt,
    )


def _ask_for(due: Due) -> NoReturn:
    dice = f"{due.dice}{' (exploding)' if due.dice.explodes else ''}{f' {due.bonus:+}' if due.bonus else ''}"
    asked = f"{due.roller_name} must roll {due.name}"
    raise RollsNeededError(
        f"{asked}: {dice}. Send the command again with that roll added to rolls.",
        field=f"rolls.{due.name}",
        needed=RollNeeded(
            name=due.name, roller=due.roller, dice=str(due.dice), explodes=due.dice.explodes, bonus=due.bonus
        ),
        discreet=due.discreetly(f"{asked}, with dice that only the GM is told."),
    )

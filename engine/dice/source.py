"""Where a ruling's dice come from: those that already fell, those that were typed, or the service."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from functools import lru_cache

from tussle.engine.dice.due import Due, ask_for, read_or_refuse
from tussle.engine.dice.faces import MisreadError
from tussle.engine.dice.fair import Throw, Thrower, Thrown, added_faces
from tussle.engine.dice.fallen import can_change_dice, has_the_dice_due, moved, with_the_dice_due
from tussle.engine.dice.handfuls import by_size
from tussle.engine.dice.readings import Reading
from tussle.engine.dice.typed import Typed, read_spare, read_typed
from tussle.events import facts
from tussle.events.dice import Dice

__all__ = ["DiceReachedError", "DiceSource", "Due", "NoDice"]

_written = lru_cache(maxsize=256)(Dice.__str__)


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
    rolling_again: Mapping[str, str | None] = field(default_factory=dict)
    """The rolls that this pass discards, each with its roller."""
    manual: bool | None = None
    """Whether a roll that was not typed is asked for. With None, the command and the options say."""
    inserted: bool = False
    """Its rolls are attempt 0. Otherwise previewing an insert would show the next ruling's dice."""
    on_other_dice: set[str] = field(default_factory=set)
    """The fallen rolls that had to stay on dice that are not due. Copies share it, so that the caller can warn."""
    thrown: list[str] = field(default_factory=list, init=False)
    """The rolls that the service has made in this pass."""
    read: dict[str, Due] = field(default_factory=dict, init=False)
    last_due: Due | None = field(default=None, init=False)
    misfits: list[Due] = field(default_factory=list, init=False)

    def take(self, due: Due) -> facts.DiceRolled:
        """The roll, still without its line, modifiers and difficulty."""
        self.last_due = due
        if fallen := self.fallen.get(due.name):
            return moved(self._on_the_dice_due(fallen, due), due)
        attempt = 0 if self.inserted else self.discards.get(due.name, 0) + 1
        source: facts.Source = "service"
        secret_number = None
        if (reading := self._typed(due)) is not None:
            source = "entered_result" if reading.faces is None else "entered_faces"
        elif self.manual:
            ask_for(due)
        else:
            needs = None if due.against is None else due.against - due.bonus
            opposed_by = None if due.opposed_by in self.typed else due.opposed_by
            faces, secret_number = self.thrower.throw(
                Throw(self.ruling, due.name, attempt, due.dice, needs, due.decisive, opposed_by=opposed_by)
            )
            reading = Reading(faces=faces)
            self.thrown.append(due.name)
        result = reading.result
        if reading.faces is not None:
            result = due.at_least_minimum(due.dice.total(reading.faces) + due.bonus)
        return facts.DiceRolled(
            line="",
            source=source,
            dice=_written(due.dice),
            explodes=due.dice.explodes,
            faces=reading.faces,
            result=result,
            secret_number=secret_number,
            attempt=attempt,
        )

    def _on_the_dice_due(self, fallen: facts.DiceRolled, due: Due) -> facts.DiceRolled:
        def roll(handfuls: Sequence[facts.Handful], new: Dice) -> facts.Handful:
            throw = Throw(self.ruling, due.name, fallen.attempt, new)
            faces, secret_number = added_faces(self.thrower, throw, by_size(handfuls, explodes=new.explodes))
            self.thrown.append(due.name)
            return facts.Handful(
                source="service",
                dice=str(new),
                explodes=new.explodes,
                faces=faces,
                secret_number=secret_number,
            )

        if has_the_dice_due(fallen, due):
            return fallen
        if not can_change_dice(fallen, due):
            self.on_other_dice.add(due.name)
            return fallen
        # What the command itself has under that name is what fell before.
        typed = self.typed[due.name] if due.name in self.just_typed else None
        return with_the_dice_due(fallen, due, typed, None if self.manual else roll)

    def _typed(self, due: Due) -> Reading | None:
        if due.name not in self.typed:
            return None
        typed = self.typed[due.name]
        self.read[due.name] = due
        # After a service roll nothing may be refused, or the refusal would show how that roll fell.
        if due.name in self.just_typed and not self.thrown:
            return read_or_refuse(typed, due)
        try:
            return read_typed(typed, due.dice, due.bonus, due.engine)
        except MisreadError:
            self.misfits.append(due)
            return read_spare(typed, due.dice, due.bonus, due.engine)

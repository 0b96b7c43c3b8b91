"""Anything else that a combatant does."""

from collections.abc import Iterable
from typing import Annotated, ClassVar

from msgspec import Meta

from tussle.engine.rules.commands import FAILURE, SUCCESS, Maneuver
from tussle.engine.rules.fighter import AnyFighter
from tussle.engine.rules.rolls import Figure, Rolled
from tussle.engine.rules.ruling import AnyRuling
from tussle.engine.validation.field_types import Count, Name
from tussle.engine.validation.refusals import InvalidError
from tussle.events.facts import Outcome
from tussle.events.state import Fields


class Act(Maneuver, kw_only=True):
    """A game's subclass has the tag `act`, its own needs and costs, and the `step` or `bonus` of the roll."""

    name: Annotated[Name, Meta(description="What they do, such as Taunt.")]
    against: Annotated[Count | None, Meta(description="The difficulty, if there is one.")] = None

    roll_names: ClassVar[tuple[str, ...]] = ("act",)

    @classmethod
    def choices(cls, ruling: AnyRuling, actor: AnyFighter) -> Iterable[Fields]:
        return [{"name": "Something else"}]

    def announce(self, ruling: AnyRuling) -> str:
        return f"{ruling[self.actor]} acts: {self.name.rstrip('.')}."

    def roll(self, ruling: AnyRuling, against: Figure | None) -> Rolled | None:
        """Make the roll `act`, under the actor's penalties. None if the command gives nothing to roll."""
        raise NotImplementedError

    def succeeds(self, rolled: Rolled) -> bool:
        """Override this if reaching the difficulty is not always enough."""
        return rolled.reached

    def speaks_of_a_roll(self) -> bool:
        """Override this if the game has more that can be added to the roll."""
        return self.against is not None or "act" in self.rolls or "act" in self.modifiers

    def play(self, ruling: AnyRuling) -> Outcome:
        rolled = self.roll(ruling, None if self.against is None else Figure("difficulty", self.against))
        if rolled is None and self.speaks_of_a_roll():
            field = "step" if "step" in self.__struct_fields__ else "bonus"
            raise InvalidError(f"{field} is missing: say what {ruling[self.actor]} rolls.", field=field)
        return SUCCESS if rolled is None or self.succeeds(rolled) else FAILURE

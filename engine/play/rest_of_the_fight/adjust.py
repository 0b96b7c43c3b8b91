"""The GM's word on damage, healing and a game's counters."""

from typing import Annotated

from msgspec import Meta

from tussle.engine.rules.commands import SUCCESS, Command
from tussle.engine.rules.fighter import AnyFighter
from tussle.engine.rules.ruling import AnyRuling
from tussle.engine.rules.secrecy import Aside
from tussle.engine.validation.field_types import LARGEST, OPEN, Number, Text, Who, marked
from tussle.engine.validation.refusals import InvalidError
from tussle.events.facts import Outcome
from tussle.projections.wording import listed, spaced


class Adjust(Command, tag="adjust", kw_only=True):
    """Deal damage, heal it, or change a counter. Nothing goes below 0."""

    target: Who
    damage: Annotated[Number, Meta(description="More damage or, with a minus, healing.")] = 0
    reason: Text | None = None

    def announce(self, ruling: AnyRuling) -> str:
        return f"The GM adjusts {ruling[self.target]}."

    def play(self, ruling: AnyRuling) -> Outcome:
        fighter = ruling[self.target]
        # A game's subclass adds a number for each counter, named as on its sheet, and may add other parameters.
        added = [name for name in self.__struct_fields__ if name not in Adjust.__struct_fields__]
        counters = [name for name in added if type(getattr(self, name)) is int]
        changes = {name: by for name in counters if (by := getattr(self, name))}
        if not changes and not self.damage:
            figures = listed(["damage", *counters], "or")
            raise InvalidError(f"Say what changes, and by how much: {figures}.", field="damage")
        if self.damage:
            self.change_damage(ruling, fighter)
        for name, by in changes.items():
            self.change(ruling, fighter, name, by)
        return SUCCESS

    def change_damage(self, ruling: AnyRuling, fighter: AnyFighter) -> None:
        """Override this if damage is more than a total."""
        if self.damage > 0:
            ruling.hurt(fighter, self.damage)
        else:
            ruling.heal(fighter, -self.damage)

    def change(self, ruling: AnyRuling, fighter: AnyFighter, counter: str, by: int) -> None:
        """Override this for a counter that is more than a number on the sheet."""
        was = getattr(fighter.sheet, counter) or 0
        now = min(max(was + by, 0), LARGEST)
        setattr(fighter.sheet, counter, now)
        owners = () if counter in marked(ruling.rules.sheet, OPEN) else (fighter,)
        change = Aside(f"That was {was}, and is now {now}.", *owners)
        ruling.say(f"There is a change to {fighter}'s {spaced(counter)}.", change)

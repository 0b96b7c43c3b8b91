"""The GM's word on damage, wounds and the counters."""

from typing import Annotated

from tussle.engine import api
from tussle.engine.api import InvalidError, Meta, Number, Outcome, spaced
from tussle.engine.rulesets.naruto_world import clock
from tussle.engine.rulesets.naruto_world.exchange import wound
from tussle.engine.rulesets.naruto_world.stats import Fighter, Location, Ruling, Severity, Wound


class Adjust(api.Adjust, tag="adjust", kw_only=True):
    """Deal damage, heal it, or change wounds or a counter. Nothing goes below 0."""

    count: Number = 0
    stun: Annotated[Number, Meta(description="The count moves with it.")] = 0
    fatigue: Number = 0
    strain: Number = 0
    suffocation: Number = 0
    pressure_points: Number = 0
    wounds: Annotated[int, Meta(ge=-100, le=100, description="With a minus, the newest that fit heal.")] = 0
    severity: Annotated[
        Severity | None, Meta(description="Of the wounds. New ones are minor by default.")
    ] = None
    location: Annotated[
        Location | None, Meta(description="Of the wounds, or else of damage that is a hit and may wound.")
    ] = None

    def play(self, ruling: Ruling) -> Outcome:
        if self.wounds > 0 and not self.location:
            raise InvalidError("location is missing: say where the wound is.", field="location")
        if self.severity and not self.wounds:
            raise InvalidError("severity goes only with wounds: say how many.", field="wounds")
        outcome = super().play(ruling)
        if self.location and not self.wounds:
            wound(ruling, ruling[self.target], self.damage, self.location)
        return outcome

    def change(self, ruling: Ruling, fighter: Fighter, counter: str, by: int) -> None:
        if counter == "wounds":
            self._change_wounds(ruling, fighter)
            return
        stun = fighter.sheet.stun
        super().change(ruling, fighter, counter, by)
        if fighter.sheet.stun != stun:
            clock.advance(ruling, fighter, max(fighter.sheet.stun - stun, -fighter.sheet.count))

    def _change_wounds(self, ruling: Ruling, fighter: Fighter) -> None:
        wounds = fighter.sheet.wounds
        if self.wounds > 0:
            new = Wound(self.severity or "minor", self.location or "")
            wounds += [new] * self.wounds
            taken = api.counted(self.wounds, f"{new.severity} wound")
            ruling.say(f"{fighter} takes {taken} to the {spaced(new.location)}.")
            return
        fitting = [
            place
            for place, each in enumerate(wounds)
            if self.severity in (None, each.severity) and self.location in (None, each.location)
        ]
        if not fitting:
            ruling.warn(f"{fighter} has no such wound to heal.")
        for place in reversed(fitting[self.wounds :]):
            healed = wounds.pop(place)
            ruling.say(f"The {healed.severity} wound to {fighter}'s {spaced(healed.location)} heals.")

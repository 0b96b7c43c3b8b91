"""Casting a spell while held."""

from typing import Annotated

from tussle.engine.api import ANY_POSITION, FAILURE, SUCCESS, Figure, Maneuver, Meta, Outcome
from tussle.engine.rulesets.d20.rolls import D20, AnyRuling


class Cast(Maneuver, kw_only=True):
    """What `cast` takes in both games, and the check that keeps the spell."""

    level: Annotated[int, Meta(ge=0, le=9, description="The spell's level.")]
    somatic: Annotated[bool, Meta(description="It has a somatic component.")] = False

    needs = ANY_POSITION
    roll_names = ("check",)

    def option_title(self, ruling: AnyRuling) -> str:
        return "Cast a Spell"

    def unhindered(self, ruling: AnyRuling) -> Outcome:
        ruling.say(f"{ruling[self.actor]} is in no grapple, which therefore calls for no check.")
        return SUCCESS

    def concentrate(self, ruling: AnyRuling, dc: Figure) -> Outcome:
        """It has no natural 20 or 1."""
        actor = ruling[self.actor]
        if ruling.roll(
            "check", actor, D20, Figure("concentration", actor.stats.concentration), against=dc
        ).reached:
            return SUCCESS
        ruling.say("The spell is lost.")
        return FAILURE

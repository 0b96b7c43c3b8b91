"""Anything else that a combatant does, with a d20 if it needs one."""

from typing import Annotated

from tussle.engine import api
from tussle.engine.api import Dice, Figure, Meta, Rolled
from tussle.engine.rulesets.d20.rolls import D20, AnyRuling, Bonus


class Act(api.Act, kw_only=True):
    """A game's subclass has the tag `act`, and a `roll` that calls `roll_d20` with the actor's penalties."""

    bonus: Annotated[Bonus | None, Meta(description="Added to a d20. Without it, nothing is rolled.")] = None

    def roll_d20(
        self, ruling: AnyRuling, against: Figure | None, *penalties: Figure, dice: Dice = D20
    ) -> Rolled | None:
        if self.bonus is None:
            return None
        bonus = Figure("bonus", self.bonus)
        return ruling.roll("act", ruling[self.actor], dice, bonus, *penalties, against=against)

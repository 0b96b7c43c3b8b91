"""The defender's moves. Each makes a grapple check."""

from typing import Annotated

from tussle.engine.api import FAILURE, FOR_THE_OTHER, SUCCESS, Meta, Outcome
from tussle.engine.rulesets.naruto_world import grapples
from tussle.engine.rulesets.naruto_world.bout import HARM, Bout
from tussle.engine.rulesets.naruto_world.checks import CHECK, grapple_check
from tussle.engine.rulesets.naruto_world.costs import Cost
from tussle.engine.rulesets.naruto_world.moves import DefendersMove
from tussle.engine.rulesets.naruto_world.positions import AS_DEFENDER
from tussle.engine.rulesets.naruto_world.slams import throw
from tussle.engine.rulesets.naruto_world.stats import Fighter, knows


def _struggle(bout: Bout) -> int:
    """The attacker's margin. Holding on is tiring, however it goes."""
    margin = grapple_check(bout.ruling, bout.target, bout.actor)
    bout.bill.roll_stamina(bout.target, 5)
    return margin


class BreakGrapple(DefendersMove, tag="break_grapple", kw_only=True):
    """Match or beat the attacker's check, and the grapple ends."""

    let_go: Annotated[bool, FOR_THE_OTHER, Meta(description="The attacker lets go, with no roll.")] = False

    needs = (AS_DEFENDER,)
    price = Cost(speed=4)
    roll_names = (*CHECK, "other_stamina")

    def carry_out(self, bout: Bout) -> Outcome:
        if self.let_go:
            bout.ruling.say(f"{bout.target} lets go.")
        elif _struggle(bout) > 0:
            return FAILURE
        grapples.end(bout.ruling, bout.actor, bout.target)
        return SUCCESS


class Stoppable(DefendersMove, kw_only=True):
    def interruptible_by(self, other: Fighter) -> bool:
        return knows(other, "pressure_point")


class ShiftGrapple(Stoppable, tag="shift_grapple", kw_only=True):
    """Beat the attacker's check, and become the attacker."""

    needs = (AS_DEFENDER,)
    price = Cost(stamina=5, speed=5)
    roll_names = ("stamina", *CHECK, "other_stamina")

    def carry_out(self, bout: Bout) -> Outcome:
        if _struggle(bout) >= 0:
            return FAILURE
        grapples.swap(bout.ruling, bout.actor, bout.target)
        return SUCCESS


class SureButSlow(Stoppable, kw_only=True):
    """It cannot fail, but what the check is lost by is added to its Stamina, Speed and Delay."""

    def roll_for_x(self, bout: Bout) -> int:
        return max(grapple_check(bout.ruling, bout.target, bout.actor), 0)

    def cost(self, x: int = 0) -> Cost:
        return Cost(self.price.stamina + x, self.price.speed + x, x)


class EscapeGrapple(SureButSlow, tag="escape_grapple", kw_only=True):
    """Writhe out of every grapple. The worse the check, the longer it takes."""

    needs = (AS_DEFENDER,)
    price = Cost(stamina=4, speed=4)
    roll_names = (*CHECK, "stamina")

    def carry_out(self, bout: Bout) -> Outcome:
        grapples.end_all(bout.ruling, bout.actor)
        return SUCCESS


class CounterThrow(SureButSlow, tag="counter_throw", kw_only=True):
    """Throw the attacker off. The worse the check, the longer it takes."""

    needs = (AS_DEFENDER,)
    price = Cost(stamina=12, speed=4)
    roll_names = (*CHECK, "stamina", *HARM)

    def carry_out(self, bout: Bout) -> Outcome:
        return throw(bout, speed=10)

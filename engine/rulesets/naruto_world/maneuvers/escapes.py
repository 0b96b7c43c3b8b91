"""The defender's moves. Each makes a grapple check."""

from typing import Annotated

from tussle.engine.api import FAILURE, FOR_THE_OTHER, SUCCESS, Meta, Outcome
from tussle.engine.rulesets.naruto_world import grapples
from tussle.engine.rulesets.naruto_world.checks import CHECK, grapple_check
from tussle.engine.rulesets.naruto_world.exchange import HARM, Exchange
from tussle.engine.rulesets.naruto_world.figures import Cost, price_of
from tussle.engine.rulesets.naruto_world.maneuvers.slams import throw
from tussle.engine.rulesets.naruto_world.moves import Move
from tussle.engine.rulesets.naruto_world.positions import AS_DEFENDER
from tussle.engine.rulesets.naruto_world.stats import Ruling


def _struggle(exchange: Exchange, move: Move) -> int:
    """The attacker's margin. Holding on is tiring, however it goes."""
    margin = grapple_check(exchange.ruling, exchange.target, exchange.actor)
    exchange.payments.roll_stamina(exchange.target, price_of(exchange.ruling, move, "attacker").stamina)
    return margin


class BreakGrapple(Move, tag="break_grapple", kw_only=True):
    """Match or beat the attacker's check, and the grapple ends."""

    let_go: Annotated[bool, FOR_THE_OTHER, Meta(description="The attacker lets go, with no roll.")] = False

    price = Cost(speed=4)
    attacker = Cost(stamina=5)
    needs = (AS_DEFENDER,)
    roll_names = (*CHECK, "other_stamina")

    def carry_out(self, exchange: Exchange) -> Outcome:
        if self.let_go:
            exchange.ruling.say(f"{exchange.target} lets go.")
        elif _struggle(exchange, self) > 0:
            return FAILURE
        grapples.end(exchange.ruling, exchange.actor, exchange.target)
        return SUCCESS


class ShiftGrapple(Move, tag="shift_grapple", kw_only=True):
    """Beat the attacker's check, and become the attacker."""

    price = Cost(stamina=5, speed=5)
    attacker = Cost(stamina=5)
    needs = (AS_DEFENDER,)
    interrupt = "pressure_point"
    roll_names = ("stamina", *CHECK, "other_stamina")

    def carry_out(self, exchange: Exchange) -> Outcome:
        if _struggle(exchange, self) >= 0:
            return FAILURE
        grapples.swap(exchange.ruling, exchange.actor, exchange.target)
        return SUCCESS


class SureButSlow(Move, kw_only=True):
    """It cannot fail, but what the check is lost by is added to its Stamina, Speed and Delay."""

    interrupt = "pressure_point"

    def roll_for_x(self, exchange: Exchange) -> int:
        return max(grapple_check(exchange.ruling, exchange.target, exchange.actor), 0)

    def cost(self, ruling: Ruling, x: int = 0) -> Cost:
        price = price_of(ruling, self)
        return price.plus(price_of(ruling, self, "per_x"), x) if x else price


class EscapeGrapple(SureButSlow, tag="escape_grapple", kw_only=True):
    """Writhe out of every grapple. The worse the check, the longer it takes."""

    price = Cost(stamina=4, speed=4)
    per_x = Cost(stamina=1, speed=1, delay=1)
    needs = (AS_DEFENDER,)
    roll_names = (*CHECK, "stamina")

    def carry_out(self, exchange: Exchange) -> Outcome:
        grapples.end_all(exchange.ruling, exchange.actor)
        return SUCCESS


class CounterThrow(SureButSlow, tag="counter_throw", kw_only=True):
    """Throw the attacker off. The worse the check, the longer it takes."""

    price = Cost(stamina=12, speed=4)
    per_x = Cost(stamina=1, speed=1, delay=1)
    needs = (AS_DEFENDER,)
    roll_names = (*CHECK, "stamina", *HARM)

    def carry_out(self, exchange: Exchange) -> Outcome:
        return throw(exchange, exchange.ruling.figure("counter_throw.damage_speed"))

"""The attacker's moves that slam the defender down and end the grapple."""

from tussle.engine.api import FAILURE, SUCCESS, Outcome
from tussle.engine.rulesets.naruto_world import grapples
from tussle.engine.rulesets.naruto_world.checks import CHECK, grapple_check
from tussle.engine.rulesets.naruto_world.clock import stun
from tussle.engine.rulesets.naruto_world.exchange import HARM, Exchange
from tussle.engine.rulesets.naruto_world.figures import Cost, percent_of
from tussle.engine.rulesets.naruto_world.moves import Move
from tussle.engine.rulesets.naruto_world.positions import AS_ATTACKER


def throw(exchange: Exchange, speed: int) -> Outcome:
    ruling, actor, target = exchange.ruling, exchange.actor, exchange.target
    damage = exchange.strike(exchange.by_strength("throw"), speed)
    grapples.end(ruling, actor, target)
    stun(ruling, target, ruling.figure("throw.stun") + damage // ruling.figure("throw.damage_per_stun"))
    if yards := actor.stats.str // ruling.figure("throw.strength_per_yard"):
        ruling.move(target, yards, "is thrown")
    return SUCCESS


class Throw(Move, tag="throw", kw_only=True):
    """Hurl the defender away, hurt and stunned. It ends the grapple."""

    price = Cost(stamina=8, speed=8)
    needs = (AS_ATTACKER,)
    interrupt = "reversal"
    roll_names = ("stamina", *HARM)

    def carry_out(self, exchange: Exchange) -> Outcome:
        return throw(exchange, self.speed(exchange))


class Suplex(Move, tag="suplex", kw_only=True):
    """Drop the defender on their head. It ends the grapple."""

    price = Cost(stamina=18, speed=15)
    needs = (AS_ATTACKER,)
    interrupt = "reversal"
    roll_names = ("stamina", "damage")

    def carry_out(self, exchange: Exchange) -> Outcome:
        exchange.strike(exchange.by_strength(self.do), self.speed(exchange), "head")
        grapples.end(exchange.ruling, exchange.actor, exchange.target)
        return SUCCESS


class ToraRakka(Move, tag="tora_rakka", kw_only=True):
    """Slam the defender down and fall on them, stunning them if you win a check. It ends the grapple."""

    price = Cost(stamina=24, speed=12)
    needs = (AS_ATTACKER,)
    interrupt = "reversal"
    roll_names = ("stamina", *HARM, *CHECK)

    def carry_out(self, exchange: Exchange) -> Outcome:
        exchange.strike(exchange.by_strength(self.do), self.speed(exchange))
        if (margin := grapple_check(exchange.ruling, exchange.actor, exchange.target)) > 0:
            stun(exchange.ruling, exchange.target, exchange.ruling.figure("tora_rakka.stun") + margin)
        stun(exchange.ruling, exchange.actor, exchange.ruling.figure("tora_rakka.own_stun"))
        grapples.end(exchange.ruling, exchange.actor, exchange.target)
        return SUCCESS


class CrashingGaruda(Move, tag="crashing_garuda", kw_only=True):
    """Lift the defender overhead and, after a Delay, win a check to bring them crashing down."""

    price = Cost(stamina=28, speed=18, delay=14)
    needs = (AS_ATTACKER,)
    interrupt = "reversal"
    can_be_aborted = True
    roll_names = ("stamina", *CHECK, *HARM)

    def carry_out(self, exchange: Exchange) -> Outcome:
        margin = grapple_check(exchange.ruling, exchange.actor, exchange.target)
        if margin <= 0:
            return FAILURE
        exchange.strike(exchange.by_strength(self.do), self.speed(exchange) + margin)
        stun(
            exchange.ruling,
            exchange.target,
            percent_of(exchange.ruling, "crashing_garuda.stun_percent", margin),
        )
        grapples.end(exchange.ruling, exchange.actor, exchange.target)
        return SUCCESS

"""The attacker's moves that slam the defender down and end the grapple."""

from tussle.engine.api import FAILURE, SUCCESS, Outcome
from tussle.engine.rulesets.naruto_world import grapples
from tussle.engine.rulesets.naruto_world.bout import HARM, Bout
from tussle.engine.rulesets.naruto_world.checks import CHECK, grapple_check
from tussle.engine.rulesets.naruto_world.clock import stun
from tussle.engine.rulesets.naruto_world.costs import Cost
from tussle.engine.rulesets.naruto_world.moves import Reversible
from tussle.engine.rulesets.naruto_world.positions import AS_ATTACKER


def throw(bout: Bout, speed: int) -> Outcome:
    damage = bout.strike(bout.by_strength(10, 10), speed)
    grapples.end(bout.ruling, bout.actor, bout.target)
    stun(bout.ruling, bout.target, 4 + damage // 50)
    if yards := bout.actor.stats.str // 20:
        bout.ruling.move(bout.target, yards, "is thrown")
    return SUCCESS


class Throw(Reversible, tag="throw", kw_only=True):
    """Hurl the defender away, hurt and stunned. It ends the grapple."""

    needs = (AS_ATTACKER,)
    price = Cost(stamina=8, speed=8)
    roll_names = ("stamina", *HARM)

    def carry_out(self, bout: Bout) -> Outcome:
        return throw(bout, self.price.speed)


class Suplex(Reversible, tag="suplex", kw_only=True):
    """Drop the defender on their head. It ends the grapple."""

    needs = (AS_ATTACKER,)
    price = Cost(stamina=18, speed=15)
    roll_names = ("stamina", "damage")

    def carry_out(self, bout: Bout) -> Outcome:
        bout.strike(bout.by_strength(8, 12), self.price.speed, "head")
        grapples.end(bout.ruling, bout.actor, bout.target)
        return SUCCESS


class ToraRakka(Reversible, tag="tora_rakka", kw_only=True):
    """Slam the defender down and fall on them, stunning them if you win a check. It ends the grapple."""

    needs = (AS_ATTACKER,)
    price = Cost(stamina=24, speed=12)
    roll_names = ("stamina", *HARM, *CHECK)

    def carry_out(self, bout: Bout) -> Outcome:
        bout.strike(bout.by_strength(5, 12), self.price.speed)
        if (margin := grapple_check(bout.ruling, bout.actor, bout.target)) > 0:
            stun(bout.ruling, bout.target, 10 + margin)
        stun(bout.ruling, bout.actor, 4)
        grapples.end(bout.ruling, bout.actor, bout.target)
        return SUCCESS


class CrashingGaruda(Reversible, tag="crashing_garuda", kw_only=True):
    """Lift the defender overhead and, after a Delay, win a check to bring them crashing down."""

    needs = (AS_ATTACKER,)
    price = Cost(stamina=28, speed=18, delay=14)
    can_be_aborted = True
    roll_names = ("stamina", *CHECK, *HARM)

    def carry_out(self, bout: Bout) -> Outcome:
        margin = grapple_check(bout.ruling, bout.actor, bout.target)
        if margin <= 0:
            return FAILURE
        bout.strike(bout.by_strength(4, 10), self.price.speed + margin)
        stun(bout.ruling, bout.target, margin // 2)
        grapples.end(bout.ruling, bout.actor, bout.target)
        return SUCCESS

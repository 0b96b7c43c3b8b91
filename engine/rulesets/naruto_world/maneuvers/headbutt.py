"""The one grapple move that either party can make."""

from tussle.engine.api import SUCCESS, InPosition, Outcome
from tussle.engine.rulesets.naruto_world.exchange import Exchange
from tussle.engine.rulesets.naruto_world.figures import Cost
from tussle.engine.rulesets.naruto_world.moves import Move
from tussle.engine.rulesets.naruto_world.positions import ATTACKER, DEFENDER


class Headbutt(Move, tag="headbutt", kw_only=True):
    """Hit the other party's head with your own, which may be wounded too."""

    price = Cost(stamina=5, speed=7)
    needs = (InPosition((ATTACKER, DEFENDER), "{of} in a grapple with {against}", against="target"),)
    roll_names = ("stamina", "damage")

    def carry_out(self, exchange: Exchange) -> Outcome:
        damage = exchange.strike(exchange.by_strength(self.do), self.speed(exchange), "head")
        exchange.wound(exchange.actor, damage, "head")
        return SUCCESS

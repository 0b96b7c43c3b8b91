"""Blows, and getting up."""

from collections.abc import Iterable, Sequence
from typing import Annotated

from tussle.engine.api import (
    ANY_POSITION,
    FAILURE,
    FOR_THE_OTHER,
    SUCCESS,
    Fields,
    InHold,
    InPosition,
    Maneuver,
    Meta,
    Outcome,
)
from tussle.engine.rulesets.naruto_world.checks import to_hit
from tussle.engine.rulesets.naruto_world.costs import Payments
from tussle.engine.rulesets.naruto_world.exchange import HARM, Exchange
from tussle.engine.rulesets.naruto_world.figures import PRICES
from tussle.engine.rulesets.naruto_world.moves import Move, Power, check_power, with_power
from tussle.engine.rulesets.naruto_world.positions import ATTACKER, DEFENDER
from tussle.engine.rulesets.naruto_world.stats import PRONE, Fighter, Ruling

Undefended = Annotated[bool, FOR_THE_OTHER, Meta(description="The target does not try to dodge.")]


class Headbutt(Move, tag="headbutt", kw_only=True):
    """Hit the other party's head with your own, which may be wounded too."""

    needs = (InPosition((ATTACKER, DEFENDER), "{of} in a grapple with {against}", against="target"),)
    roll_names = ("stamina", "damage")

    def carry_out(self, exchange: Exchange) -> Outcome:
        damage = exchange.strike(exchange.by_strength(10, 8), self.price.speed, "head")
        exchange.wound(exchange.actor, damage, "head")
        return SUCCESS


class Attack(InHold, tag="attack", kw_only=True):
    """Strike anyone with an ordinary unarmed blow, which they may dodge."""

    power: Power = 0
    undefended: Undefended = False

    needs = ANY_POSITION
    roll_names = ("dodge", "stamina", *HARM)

    @classmethod
    def likely_targets(cls, ruling: Ruling, actor: Fighter) -> Sequence[Fighter]:
        return ruling.opponents(actor) or [other for other in ruling.fighters if other is not actor]

    @classmethod
    def choices(cls, ruling: Ruling, actor: Fighter) -> Iterable[Fields]:
        return [{"target": other.id} for other in ruling.fighters if other is not actor]

    def play(self, ruling: Ruling) -> Outcome:
        exchange = Exchange.between(ruling, self.actor, self.target)
        check_power(ruling, exchange.actor, self.power)
        cost = with_power(PRICES["attack"], self.power)
        exchange.share = to_hit(ruling, exchange.actor, exchange.target, undefended=self.undefended)
        exchange.payments.pay(exchange.actor, cost)
        if not exchange.share:
            return FAILURE
        exchange.strike(exchange.unarmed(self.power), cost.speed)
        return SUCCESS


class Stand(Maneuver, tag="stand", kw_only=True):
    """Get up from Prone."""

    needs = ANY_POSITION

    def play(self, ruling: Ruling) -> Outcome:
        actor = ruling[self.actor]
        if PRONE not in actor.conditions:
            ruling.refuse(f"Stand needs {actor} Prone")
        Payments(ruling, actor).pay(actor, PRICES["stand"])
        ruling.lift(actor, PRONE)
        return SUCCESS

"""What anyone can do, in a grapple or out of it: strike, use another jutsu, or get up."""

from collections.abc import Iterable, Sequence
from typing import Annotated, Literal

from tussle.engine import api
from tussle.engine.api import (
    ANY_POSITION,
    FAILURE,
    SUCCESS,
    Dice,
    Fields,
    Figure,
    InHold,
    Maneuver,
    Meta,
    Number,
    Outcome,
    Rolled,
    Using,
    attack_named,
    with_each_attack,
)
from tussle.engine.rulesets.naruto_world.checks import Undefended, to_hit
from tussle.engine.rulesets.naruto_world.clock import D20, stun
from tussle.engine.rulesets.naruto_world.costs import Payments
from tussle.engine.rulesets.naruto_world.exchange import HARM, Exchange
from tussle.engine.rulesets.naruto_world.figures import Cost, price_of
from tussle.engine.rulesets.naruto_world.handseals import time_for_seals
from tussle.engine.rulesets.naruto_world.modifiers import accuracy_figures, dodge_figures
from tussle.engine.rulesets.naruto_world.moves import Power, check_power, with_power
from tussle.engine.rulesets.naruto_world.stats import (
    PRONE,
    Fighter,
    Mouth,
    Price,
    Ruling,
    SavedAttack,
    SealSpeed,
)


class Attack(InHold, tag="attack", kw_only=True):
    """Strike anyone with an unarmed blow, or with a saved jutsu or weapon. They may dodge."""

    using: Using = None
    power: Power = 0
    undefended: Undefended = False

    price = Cost(stamina=5, speed=8)
    needs = ANY_POSITION
    roll_names = ("dodge", "stamina", *HARM)

    def __post_init__(self) -> None:
        if self.using and self.power:
            raise ValueError("power goes only with an unarmed blow, not with using.")

    @classmethod
    def likely_targets(cls, ruling: Ruling, actor: Fighter) -> Sequence[Fighter]:
        return ruling.opponents(actor) or [other for other in ruling.fighters if other is not actor]

    @classmethod
    def choices(cls, ruling: Ruling, actor: Fighter) -> Iterable[Fields]:
        blows = [{"target": other.id} for other in ruling.fighters if other is not actor]
        return [*blows, *with_each_attack(blows, actor.stats.attacks)]

    def announce(self, ruling: Ruling) -> str:
        if not self.using:
            return super().announce(ruling)
        actor = ruling[self.actor]
        attack = attack_named(self.using, actor.stats.attacks, actor)
        return f"{actor}: {attack.public_name(actor)} against {ruling[self.target]}."

    def play(self, ruling: Ruling) -> Outcome:
        exchange = Exchange.between(ruling, self.actor, self.target)
        if self.using:
            return self._use(exchange, attack_named(self.using, exchange.actor.stats.attacks, exchange.actor))
        check_power(ruling, exchange.actor, self.power)
        cost = with_power(ruling, price_of(ruling, self), self.power)
        exchange.share = to_hit(ruling, exchange.actor, exchange.target, undefended=self.undefended)
        exchange.payments.pay(exchange.actor, cost)
        if not exchange.share:
            return FAILURE
        exchange.strike(exchange.unarmed(self.power), cost.speed)
        return SUCCESS

    def _use(self, exchange: Exchange, attack: SavedAttack) -> Outcome:
        ruling, actor, target = exchange.ruling, exchange.actor, exchange.target
        attack.tell_hidden_name(ruling, actor)
        cost = Cost(attack.stamina, attack.speed + time_for_seals(ruling, actor, attack.seal_speed))
        exchange.share = to_hit(
            ruling, actor, target, undefended=self.undefended, bonus=attack.accuracy, mouth=attack.mouth
        )
        exchange.payments.pay(actor, cost)
        if not exchange.share:
            return FAILURE
        if attack.damage_dice:
            exchange.strike(Dice.parse(attack.damage_dice), attack.speed, pdb_times=int(attack.physical))
        stun(ruling, target, attack.stun)
        return SUCCESS


class Act(api.Act, tag="act", kw_only=True):
    """Do anything else, such as another jutsu, and pay its Speed and Stamina."""

    speed: Price = 0
    stamina: Price = 0
    seal_speed: SealSpeed = 0
    bonus: Annotated[Number | None, Meta(description="Added to a d20. Left out, nothing is rolled.")] = None
    penalties: Annotated[
        Literal["accuracy", "dodge", "none"],
        Meta(description="Which of the actor's penalties the roll takes."),
    ] = "accuracy"
    mouth: Mouth = False
    moving: Annotated[bool, Meta(description="It takes the actor somewhere else.")] = False

    needs = ANY_POSITION
    roll_names = ("act", "stamina")

    def play(self, ruling: Ruling) -> Outcome:
        actor = ruling[self.actor]
        if self.moving and actor.sheet.movement == "none":
            ruling.refuse(f"{actor} cannot move while two legs are locked")
        cost = Cost(self.stamina, self.speed + time_for_seals(ruling, actor, self.seal_speed))
        outcome = super().play(ruling)
        Payments(ruling, actor).pay(actor, cost)
        return outcome

    def roll(self, ruling: Ruling, against: Figure | None) -> Rolled | None:
        if self.bonus is None:
            return None
        actor, figures = ruling[self.actor], [Figure("bonus", self.bonus)]
        if self.penalties == "accuracy":
            figures += accuracy_figures(ruling, actor, mouth=self.mouth)
        elif self.penalties == "dodge":
            figures += dodge_figures(ruling, actor)
        return ruling.roll("act", actor, D20, *figures, against=against)


class Stand(Maneuver, tag="stand", kw_only=True):
    """Get up from Prone."""

    price = Cost(speed=5)
    needs = ANY_POSITION

    def play(self, ruling: Ruling) -> Outcome:
        actor = ruling[self.actor]
        if PRONE not in actor.conditions:
            ruling.refuse(f"Stand needs {actor} Prone")
        Payments(ruling, actor).pay(actor, price_of(ruling, self))
        ruling.lift(actor, PRONE)
        return SUCCESS

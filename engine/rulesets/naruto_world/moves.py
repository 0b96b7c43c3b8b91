"""What the moves share: knowing them, paying for them, and waiting."""

from collections.abc import Sequence
from typing import Annotated, ClassVar, Literal, Self

from tussle.engine.api import (
    Aside,
    InHold,
    Meta,
    Outcome,
    Waits,
    counted,
    titled,
)
from tussle.engine.rulesets.naruto_world.exchange import Exchange
from tussle.engine.rulesets.naruto_world.figures import Cost, price_of
from tussle.engine.rulesets.naruto_world.grapples import held_by, holders
from tussle.engine.rulesets.naruto_world.positions import AS_ATTACKER, AS_DEFENDER
from tussle.engine.rulesets.naruto_world.stats import Fighter, Ranks, Ruling, awake, knows

Power = Annotated[Ranks, Meta(description="Ranks of Power Attack: each is +2 sides, and more Stamina.")]


def check_known(ruling: Ruling, actor: Fighter, move: str) -> None:
    if not knows(actor, move):
        ruling.refuse(f"{actor} cannot use {titled(move)}", Aside("they do not know it", actor))


def check_power(ruling: Ruling, actor: Fighter, power: int) -> None:
    if power > (ranks := actor.stats.power_attack):
        ruling.refuse(
            f"{actor} cannot use {counted(power, 'rank')} of Power Attack", Aside(f"they have {ranks}", actor)
        )


def with_power(ruling: Ruling, price: Cost, power: int) -> Cost:
    return price.plus(Cost(stamina=ruling.figure("power_attack.stamina")), power) if power else price


class Move(InHold, kw_only=True):
    """A move inside a grapple, which cannot be dodged."""

    price: ClassVar[Cost] = Cost()
    interrupt: ClassVar[Literal["reversal", "pressure_point"] | None] = None
    """With which the other party may answer it."""
    can_be_aborted: ClassVar[bool] = False

    @classmethod
    def likely_targets(cls, ruling: Ruling, actor: Fighter) -> Sequence[Fighter]:
        opponents, needs = ruling.opponents(actor), cls.needs or ()
        # Failing a fit one, any opponent lets the refusal name the position.
        if AS_ATTACKER in needs:
            return held_by(ruling, actor) or opponents[:1]
        if AS_DEFENDER in needs:
            return holders(ruling, actor) or opponents[:1]
        return opponents

    def speed(self, exchange: Exchange) -> int:
        """That of its price, which is what the damage bonus goes by."""
        return price_of(exchange.ruling, self).speed

    def completed(self, ruling: Ruling) -> Self:
        """With what was left out filled in. It may refuse."""
        return self

    def obstacle(self, ruling: Ruling) -> str | None:
        """Why it cannot be made as the locks now stand. Asked again while it waits, and if it is reversed."""
        return None

    def roll_for_x(self, exchange: Exchange) -> int:
        """For a move whose cost depends on a check."""
        return 0

    def cost(self, ruling: Ruling, x: int = 0) -> Cost:
        """Its price, and whatever this use adds."""
        return price_of(ruling, self)

    def carry_out(self, exchange: Exchange) -> Outcome:
        raise NotImplementedError

    def play(self, ruling: Ruling) -> Outcome:
        move = self.completed(ruling)
        if obstacle := move.obstacle(ruling):
            ruling.refuse(obstacle)
        if move.interrupt and can_interrupt(ruling, move, move.interrupt):
            return Waits(ruling).for_answer(move)
        return move.make(Exchange.between(ruling, self.actor, self.target))

    def make(self, exchange: Exchange) -> Outcome:
        """Pay for a move that nobody stopped, and carry it out."""
        cost = self.cost(exchange.ruling, self.roll_for_x(exchange))
        exchange.payments.pay(exchange.actor, cost)
        return after_delay(exchange, self, cost.delay)


def after_delay(exchange: Exchange, move: Move, delay: int) -> Outcome:
    if not delay:
        return move.carry_out(exchange)
    exchange.actor.sheet.delays_end[exchange.target.id] = exchange.actor.sheet_before.count + delay
    return Waits(exchange.ruling).for_delay(move)


def can_interrupt(ruling: Ruling, move: InHold, interrupt: str) -> bool:
    other = ruling[move.target]
    if ruling.is_banned(interrupt) or not awake(other) or not knows(other, interrupt):
        return False
    return interrupt != "reversal" or knows(other, move.do)

"""What the moves share: knowing them, paying for them, and waiting."""

from collections.abc import Sequence
from typing import Annotated, ClassVar, Literal, Self

from tussle.engine.api import (
    Aside,
    InHold,
    Meta,
    Outcome,
    Wait,
    Waits,
    counted,
    titled,
)
from tussle.engine.rulesets.naruto_world.exchange import Exchange
from tussle.engine.rulesets.naruto_world.figures import PRICES, Cost
from tussle.engine.rulesets.naruto_world.grapples import held_by, holders
from tussle.engine.rulesets.naruto_world.positions import AS_ATTACKER, AS_DEFENDER
from tussle.engine.rulesets.naruto_world.stats import Fighter, Ranks, Ruling, awake, knows

Power = Annotated[Ranks, Meta(description="Ranks of Power Attack: each is +2 sides and +2 Stamina.")]


def check_known(ruling: Ruling, actor: Fighter, move: str) -> None:
    if not knows(actor, move):
        ruling.refuse(f"{actor} cannot use {titled(move)}", Aside("they do not know it", actor))


def check_power(ruling: Ruling, actor: Fighter, power: int) -> None:
    if power > (ranks := actor.stats.power_attack):
        ruling.refuse(
            f"{actor} cannot use {counted(power, 'rank')} of Power Attack", Aside(f"they have {ranks}", actor)
        )


def with_power(price: Cost, power: int) -> Cost:
    return price.plus(PRICES["power_attack_rank"], power)


class Move(InHold, kw_only=True):
    """A move inside a grapple, which cannot be dodged. Its price is its row of `PRICES`."""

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

    @property
    def price(self) -> Cost:
        return PRICES[self.do]

    def completed(self, ruling: Ruling) -> Self:
        """With what was left out filled in. It may refuse."""
        return self

    def obstacle(self, ruling: Ruling) -> str | None:
        """Why it cannot be made as the locks now stand. Asked again while it waits, and if it is reversed."""
        return None

    def roll_for_x(self, exchange: Exchange) -> int:
        """For a move whose cost depends on a check."""
        return 0

    def cost(self, x: int = 0) -> Cost:
        """Its price, and whatever this use adds."""
        return self.price

    def carry_out(self, exchange: Exchange) -> Outcome:
        raise NotImplementedError

    def play(self, ruling: Ruling) -> Outcome:
        move = self.completed(ruling)
        if obstacle := move.obstacle(ruling):
            ruling.refuse(obstacle)
        if _can_interrupt(ruling[self.target], move):
            return Waits(ruling).for_answer(move)
        return make(Exchange.between(ruling, self.actor, self.target), move)


def make(exchange: Exchange, move: Move) -> Outcome:
    """Pay for a move that nobody stopped, and carry it out."""
    cost = move.cost(move.roll_for_x(exchange))
    exchange.payments.pay(exchange.actor, cost)
    return after_delay(exchange, move, cost.delay)


def after_delay(exchange: Exchange, move: Move, delay: int) -> Outcome:
    return Waits(exchange.ruling).for_delay(move) if delay else move.carry_out(exchange)


def _can_interrupt(other: Fighter, move: Move) -> bool:
    if not move.interrupt or not awake(other) or not knows(other, move.interrupt):
        return False
    return move.interrupt != "reversal" or knows(other, move.do)


def waiting_for(ruling: Ruling, fighter: Fighter, *, delayed: bool) -> dict[str, Wait]:
    """The moves that a fighter is to land, or else to answer, by the other party."""
    return {
        (wait.target if delayed else wait.maker).id: wait
        for wait in Waits(ruling).involving(fighter)
        if wait.waits_for is fighter and wait.delayed == delayed
    }


def check_waiting(ruling: Ruling, command: InHold, *, delayed: bool) -> None:
    """Refuse a command that would end a wait, if there is none for it to end."""
    actor = ruling[command.actor]
    waits = waiting_for(ruling, actor, delayed=delayed)
    if not waits or (command.target and command.target not in waits):
        move = f"of {actor}'s that waits for its Delay" if delayed else f"that waits for {actor}'s answer"
        between = f" in a grapple with {ruling[command.target]}" if command.target else ""
        ruling.refuse(f"{titled(command.do)} needs a move {move}{between}")


def lapse_the_impossible(ruling: Ruling) -> None:
    """Others act while a move waits, and may take away what it needs."""
    for wait in Waits(ruling):
        if not awake(wait.maker) or wait.move.obstacle(ruling):
            wait.lapse()

"""What the moves share: knowing them, paying for them, and waiting."""

from collections.abc import Sequence
from typing import Annotated, ClassVar, Self

from tussle.engine.api import PENDING, Aside, InHold, Meta, Outcome, counted, titled
from tussle.engine.rulesets.naruto_world import waiting
from tussle.engine.rulesets.naruto_world.bout import Bout
from tussle.engine.rulesets.naruto_world.costs import Cost
from tussle.engine.rulesets.naruto_world.grapples import held_by, holders
from tussle.engine.rulesets.naruto_world.stats import Fighter, Ranks, Ruling, Waiting, awake, knows

Power = Annotated[Ranks, Meta(description="Ranks of Power Attack: each is +2 sides and +2 Stamina.")]


def check_known(ruling: Ruling, actor: Fighter, move: str) -> None:
    if not knows(actor, move):
        ruling.refuse(f"{actor} cannot use {titled(move)}", Aside("they do not know it", actor))


def check_power(ruling: Ruling, actor: Fighter, power: int) -> None:
    if power > (ranks := actor.stats.power_attack):
        ruling.refuse(
            f"{actor} cannot use {counted(power, 'rank')} of Power Attack", Aside(f"they have {ranks}", actor)
        )


class Move(InHold, kw_only=True):
    """A move inside a grapple, which cannot be dodged."""

    price: ClassVar[Cost] = Cost()
    can_be_aborted: ClassVar[bool] = False

    def settled(self, ruling: Ruling) -> Self:
        """With what was left out filled in. It may refuse."""
        return self

    def obstacle(self, ruling: Ruling) -> str | None:
        """Why it cannot be made as the locks now stand. Asked again while it waits, and if it is reversed."""
        return None

    def interruptible_by(self, other: Fighter) -> bool:
        return False

    def roll_for_x(self, bout: Bout) -> int:
        """For a move whose cost depends on a check."""
        return 0

    def cost(self, x: int = 0) -> Cost:
        return self.price

    def carry_out(self, bout: Bout) -> Outcome:
        raise NotImplementedError

    def play(self, ruling: Ruling) -> Outcome:
        move, other = self.settled(ruling), ruling[self.target]
        if obstacle := move.obstacle(ruling):
            ruling.refuse(obstacle)
        if awake(other) and move.interruptible_by(other):
            waiting.begin(ruling, move, "offer_interrupt")
            return PENDING
        return move.make(Bout.between(ruling, self.actor, self.target))

    def make(self, bout: Bout) -> Outcome:
        cost = self.cost(self.roll_for_x(bout))
        bout.bill.pay(bout.actor, cost)
        return self.go_ahead(bout, cost.delay)

    def go_ahead(self, bout: Bout, delay: int) -> Outcome:
        if delay:
            waiting.begin(bout.ruling, self, "delay")
            return PENDING
        return self.carry_out(bout)


class AttackersMove(Move, kw_only=True):
    @classmethod
    def likely_targets(cls, ruling: Ruling, actor: Fighter) -> Sequence[Fighter]:
        return held_by(ruling, actor) or ruling.opponents(actor)[:1]  # So the refusal can name the position.


class Reversible(AttackersMove, kw_only=True):
    """An attacker's ranked move."""

    def interruptible_by(self, other: Fighter) -> bool:
        return knows(other, "reversal") and knows(other, self.do)


class DefendersMove(Move, kw_only=True):
    @classmethod
    def likely_targets(cls, ruling: Ruling, actor: Fighter) -> Sequence[Fighter]:
        return holders(ruling, actor) or ruling.opponents(actor)[:1]


def move_of(ruling: Ruling, held: Waiting) -> Move:
    move = ruling.command(held.command["do"], **held.command)
    assert isinstance(move, Move)
    return move


def lapse_the_impossible(ruling: Ruling) -> None:
    """Others act while a move waits, and may take away what it needs."""
    for each in list(ruling.scene.waiting):
        if not awake(ruling[each.maker]) or move_of(ruling, each).obstacle(ruling):
            waiting.lapse(ruling, each)

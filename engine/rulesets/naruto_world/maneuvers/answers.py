"""What the answers to a waiting move share, and the plainest of them: to pass."""

from collections.abc import Sequence

from tussle.engine.api import (
    ANY_POSITION,
    FAILURE,
    InHold,
    Outcome,
    Wait,
    titled,
)
from tussle.engine.rulesets.naruto_world.checks import CHECK, CONTEST, grapple_check
from tussle.engine.rulesets.naruto_world.costs import STAMINA
from tussle.engine.rulesets.naruto_world.exchange import HARM, Exchange
from tussle.engine.rulesets.naruto_world.figures import Cost
from tussle.engine.rulesets.naruto_world.stats import Fighter, Ruling
from tussle.engine.rulesets.naruto_world.waits import open_waits, to_answer

SECOND_CONTEST = ("interrupter_2", "interrupted_2")
"""That of a Reversal which a Pressure Point has failed to stop."""


class Answer(InHold, kw_only=True):
    """Its target is whoever made the move."""

    @classmethod
    def likely_targets(cls, ruling: Ruling, actor: Fighter) -> Sequence[Fighter]:
        """Moves are answered oldest first, so the oldest can always be, and no wait is stuck."""
        return [each.maker for each in open_waits(ruling, actor) if each.waits_for is each.target is actor][
            :1
        ]

    def wait(self, ruling: Ruling) -> Wait:
        return to_answer(ruling, ruling[self.actor])[self.target]

    def announce(self, ruling: Ruling) -> str:
        return f"{ruling[self.actor]}: {titled(self.do)} against {self.wait(ruling)}."


class Pass(Answer, tag="pass", kw_only=True):
    """Decline to interrupt, so that the waiting move goes ahead."""

    needs = ANY_POSITION
    roll_names = (*STAMINA, *CHECK, *HARM, *CONTEST)
    has_odds = False
    can_be_banned = False

    def possible_rolls(self) -> Sequence[str]:
        """The rest come only with a Reversal that waits."""
        return ("stamina", "other_stamina", *CHECK, *HARM)

    def announce(self, ruling: Ruling) -> str:
        return f"{ruling[self.actor]} passes, and {self.wait(ruling)} goes ahead."

    def play(self, ruling: Ruling) -> Outcome:
        exchange = Exchange.between(ruling, self.target, self.actor)
        return self.wait(ruling).go_ahead(self, lambda move: move.make(exchange))


def wins_contest(exchange: Exchange) -> bool:
    """The interrupter's grapple check against the move's maker."""
    names = CONTEST if exchange.payments.own is exchange.actor else SECOND_CONTEST
    return grapple_check(exchange.ruling, exchange.actor, exchange.target, names) > 0


def stop_move(exchange: Exchange, wait: Wait, cost: Cost, its_x: int = 0) -> None:
    """The interrupter pays their cost, and the move's maker still pays its Stamina and Speed."""
    exchange.payments.pay(exchange.actor, cost, interrupting=True)
    exchange.ruling.say(f"{wait} is stopped.")
    wait.stop(rolls_as={"stamina": exchange.payments.roll_name(wait.maker)})
    exchange.payments.pay(exchange.target, wait.move.cost(exchange.ruling, its_x)._replace(delay=0))


def fail_to_stop(exchange: Exchange, wait: Wait, interrupt: Answer, cost: Cost) -> Outcome:
    """The interrupter pays their cost, and the move is made after all."""
    exchange.payments.pay(exchange.actor, cost, interrupting=True)
    exchange.ruling.say(f"The {titled(interrupt.do)} fails, and {wait} goes ahead.")
    let_go_ahead(exchange.turned(), wait, interrupt)
    return FAILURE


def let_go_ahead(exchange: Exchange, wait: Wait, interrupt: Answer) -> None:
    """The interrupt has taken the first names for rolls, so those that came with the move go by the next."""
    name, maker, target = exchange.payments.roll_name, wait.maker, wait.target
    names = {"stamina": name(maker), "other_stamina": name(target)}
    if isinstance(wait.move, Answer):
        names |= {"stamina_2": name(maker, 1), "other_stamina_2": name(target, 1)}
        names |= zip(CONTEST, SECOND_CONTEST, strict=True)
    if wait.go_ahead(interrupt, lambda move: move.make(exchange), rolls_as=names) == FAILURE:
        exchange.ruling.say(f"{wait} fails too.")

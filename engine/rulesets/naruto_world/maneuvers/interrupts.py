"""The answers to a move that waits: pass, or interrupt it."""

from collections.abc import Iterable, Sequence
from typing import Annotated

from tussle.engine.api import (
    ANY_POSITION,
    FAILURE,
    SUCCESS,
    Fields,
    InHold,
    Meta,
    Outcome,
    Wait,
    Waits,
    spaced,
    titled,
)
from tussle.engine.rulesets.naruto_world import grapples, locks
from tussle.engine.rulesets.naruto_world.checks import CHECK, CONTEST, grapple_check
from tussle.engine.rulesets.naruto_world.costs import STAMINA
from tussle.engine.rulesets.naruto_world.exchange import HARM, Exchange
from tussle.engine.rulesets.naruto_world.figures import Cost, price_of
from tussle.engine.rulesets.naruto_world.moves import Move, after_delay, can_interrupt, check_known
from tussle.engine.rulesets.naruto_world.positions import AS_ATTACKER, AS_DEFENDER
from tussle.engine.rulesets.naruto_world.stats import Fighter, Lock, Ruling
from tussle.engine.rulesets.naruto_world.waits import open_waits, to_answer

_SECOND_CONTEST = ("interrupter_2", "interrupted_2")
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


class Reversal(Answer, tag="reversal", kw_only=True):
    """Interrupt the attacker's move: win a check to become the attacker and make it yourself."""

    price = Cost(stamina=4, speed=3)
    needs = (AS_DEFENDER,)
    roll_names = (*CONTEST, *STAMINA, *CHECK, *HARM)

    def play(self, ruling: Ruling) -> Outcome:
        check_known(ruling, ruling[self.actor], self.wait(ruling).move.do)
        if ruling.options.interrupt_reversals and can_interrupt(ruling, self, "pressure_point"):
            return Waits(ruling).for_answer(self)
        return self.make(Exchange.between(ruling, self.actor, self.target))

    def obstacle(self, ruling: Ruling) -> str | None:
        return None if self.target in to_answer(ruling, ruling[self.actor]) else "There is no move to reverse"

    def cost(self, ruling: Ruling, x: int = 0) -> Cost:
        return price_of(ruling, self)

    def make(self, exchange: Exchange) -> Outcome:
        ruling, wait = exchange.ruling, self.wait(exchange.ruling)
        contest = CONTEST if exchange.payments.own is exchange.actor else _SECOND_CONTEST
        if grapple_check(ruling, exchange.actor, exchange.target, contest) <= 0:
            return _fail_to_stop(exchange, wait, self, self.cost(ruling))
        move: Move = wait.taken_over(self)
        its_cost = move.cost(ruling)
        _stop(
            exchange, wait, self.cost(ruling).plus(Cost(stamina=its_cost.stamina, speed=its_cost.speed // 2))
        )
        grapples.swap(ruling, exchange.actor, exchange.target)
        if obstacle := move.obstacle(ruling):
            ruling.say(f"{obstacle}, so nothing more comes of it.")
        else:
            ruling.say(f"{exchange.actor} makes the {titled(move.do)} instead.")
            after_delay(exchange, move, its_cost.delay)
        return SUCCESS


class PressurePoint(Answer, tag="pressure_point", kw_only=True):
    """Interrupt the defender's move: with a free arm, win a check without lock penalties to stop it."""

    release: Annotated[Lock | None, Meta(description="A lock to let go of, to free an arm.")] = None

    price = Cost(stamina=10, speed=5)
    per_use = Cost(stamina=4)
    needs = (AS_ATTACKER,)
    roll_names = (*CONTEST, *STAMINA, "stamina_3", *CHECK, *HARM, *_SECOND_CONTEST)

    def possible_rolls(self) -> Sequence[str]:
        """The rest come only against a Reversal."""
        return (*CONTEST, "stamina", "other_stamina", "stamina_2", *CHECK, *HARM)

    @classmethod
    def choices(cls, ruling: Ruling, actor: Fighter) -> Iterable[Fields]:
        for choice in super().choices(ruling, actor):
            yield choice
            if choice and locks.free_arms(ruling, actor) < 1:
                kept = {lock for _, lock in locks.locks_kept_by(ruling, actor) if locks.arms_taken([lock])}
                yield from (choice | {"release": lock} for lock in sorted(kept))

    def play(self, ruling: Ruling) -> Outcome:
        exchange, wait = Exchange.between(ruling, self.actor, self.target), self.wait(ruling)
        _free_an_arm(exchange, self.release)
        cost = price_of(ruling, self)
        if uses := exchange.actor.sheet.pressure_points:
            cost = cost.plus(price_of(ruling, self, "per_use"), uses)
        exchange.actor.sheet.pressure_points += 1
        margin = grapple_check(ruling, exchange.actor, exchange.target, CONTEST, locks=False)
        if margin <= 0:
            return _fail_to_stop(exchange, wait, self, cost)
        _stop(exchange, wait, cost, its_x=margin // 2)
        if isinstance(reversal := wait.move, Reversal):
            own = reversal.wait(ruling)
            ruling.say(f"{own} goes ahead.")
            _go_ahead(exchange, own, self)
        return SUCCESS


def _stop(exchange: Exchange, wait: Wait, cost: Cost, its_x: int = 0) -> None:
    """The interrupter pays their cost, and the move's maker still pays its Stamina and Speed."""
    exchange.payments.pay(exchange.actor, cost, interrupting=True)
    exchange.ruling.say(f"{wait} is stopped.")
    wait.stop(rolls_as={"stamina": exchange.payments.roll_name(wait.maker)})
    exchange.payments.pay(exchange.target, wait.move.cost(exchange.ruling, its_x)._replace(delay=0))


def _fail_to_stop(exchange: Exchange, wait: Wait, interrupt: Answer, cost: Cost) -> Outcome:
    """The interrupter pays their cost, and the move is made after all."""
    exchange.payments.pay(exchange.actor, cost, interrupting=True)
    exchange.ruling.say(f"The {titled(interrupt.do)} fails, and {wait} goes ahead.")
    _go_ahead(exchange.turned(), wait, interrupt)
    return FAILURE


def _go_ahead(exchange: Exchange, wait: Wait, interrupt: Answer) -> None:
    """The interrupt has taken the first names for rolls, so those that came with the move go by the next."""
    name, maker, target = exchange.payments.roll_name, wait.maker, wait.target
    names = {"stamina": name(maker), "other_stamina": name(target)}
    if isinstance(wait.move, Reversal):
        names |= {"stamina_2": name(maker, 1), "other_stamina_2": name(target, 1)}
        names |= zip(CONTEST, _SECOND_CONTEST, strict=True)
    if wait.go_ahead(interrupt, lambda move: move.make(exchange), rolls_as=names) == FAILURE:
        exchange.ruling.say(f"{wait} fails too.")


def _free_an_arm(exchange: Exchange, release: Lock | None) -> None:
    ruling, actor = exchange.ruling, exchange.actor
    if release:
        held = [each for each, lock in locks.locks_kept_by(ruling, actor) if lock == release]
        if not held:
            ruling.refuse(f"{actor} has no {spaced(release)} lock to release")
        locks.release(ruling, actor, exchange.target if exchange.target in held else held[0], release)
    if locks.free_arms(ruling, actor) < 1:
        ruling.refuse(f"Pressure Point needs a free arm: {actor} must release a lock that takes one, or pass")

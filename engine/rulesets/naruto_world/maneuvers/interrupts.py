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
    spaced,
    titled,
)
from tussle.engine.rulesets.naruto_world import grapples, locks
from tussle.engine.rulesets.naruto_world.checks import CHECK, grapple_check
from tussle.engine.rulesets.naruto_world.exchange import HARM, Exchange
from tussle.engine.rulesets.naruto_world.figures import PRICES, Cost
from tussle.engine.rulesets.naruto_world.moves import Move, after_delay, check_known, make, waiting_for
from tussle.engine.rulesets.naruto_world.positions import AS_ATTACKER, AS_DEFENDER
from tussle.engine.rulesets.naruto_world.stats import Fighter, Lock, Ruling

_CONTEST = ("interrupter", "interrupted")
_ROLLS_OF_A_STOPPED_MOVE = {"stamina": "other_stamina"}
_ROLLS_OF_AN_INTERRUPTED_MOVE = _ROLLS_OF_A_STOPPED_MOVE | {"other_stamina": "stamina_2"}
"""In an interrupt `stamina` is the interrupter's, so the rolls that came with the move go by other names."""


class Answer(InHold, kw_only=True):
    """Its target is whoever made the move."""

    @classmethod
    def likely_targets(cls, ruling: Ruling, actor: Fighter) -> Sequence[Fighter]:
        """Moves are answered oldest first, so the oldest can always be, and no wait is stuck."""
        return [ruling[who] for who in waiting_for(ruling, actor, delayed=False)][:1]

    def answers(self, wait: Wait) -> bool:
        return self.actor == wait.target.id and self.target in ("", wait.maker.id)

    def wait(self, ruling: Ruling) -> Wait:
        return waiting_for(ruling, ruling[self.actor], delayed=False)[self.target]

    def announce(self, ruling: Ruling) -> str:
        return f"{ruling[self.actor]}: {titled(self.do)} against {self.wait(ruling)}."


class Pass(Answer, tag="pass", kw_only=True):
    """Decline to interrupt, so that the waiting move goes ahead."""

    needs = ANY_POSITION
    roll_names = ("stamina", "other_stamina", *CHECK, *HARM)

    def announce(self, ruling: Ruling) -> str:
        return f"{ruling[self.actor]} passes, and {self.wait(ruling)} goes ahead."

    def play(self, ruling: Ruling) -> Outcome:
        exchange = Exchange.between(ruling, self.target, self.actor)
        return self.wait(ruling).go_ahead(self, lambda move: make(exchange, move))


class Reversal(Answer, tag="reversal", kw_only=True):
    """Interrupt the attacker's move: win a check to become the attacker and make it yourself."""

    needs = (AS_DEFENDER,)
    roll_names = (*_CONTEST, "stamina", "other_stamina", "stamina_2", "other_stamina_2", *CHECK, *HARM)

    def play(self, ruling: Ruling) -> Outcome:
        exchange, wait = Exchange.between(ruling, self.actor, self.target), self.wait(ruling)
        move: Move = wait.taken_over(self)
        price, its_cost = PRICES["reversal"], move.cost()
        check_known(ruling, exchange.actor, move.do)
        if grapple_check(ruling, exchange.actor, exchange.target, _CONTEST) <= 0:
            return _fail_to_stop(exchange, wait, self, price)
        _stop(exchange, wait, price.plus(Cost(stamina=its_cost.stamina, speed=its_cost.speed // 2)))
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

    needs = (AS_ATTACKER,)
    roll_names = (*_CONTEST, "stamina", "other_stamina", "stamina_2", *CHECK, *HARM)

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
        cost = PRICES["pressure_point"].plus(PRICES["pressure_point_x"], exchange.actor.sheet.pressure_points)
        exchange.actor.sheet.pressure_points += 1
        margin = grapple_check(ruling, exchange.actor, exchange.target, _CONTEST, locks=False)
        if margin <= 0:
            return _fail_to_stop(exchange, wait, self, cost)
        _stop(exchange, wait, cost, its_x=margin // 2)
        return SUCCESS


def _stop(exchange: Exchange, wait: Wait, cost: Cost, its_x: int = 0) -> None:
    """The interrupter pays their cost, and the move's maker still pays its Stamina and Speed."""
    exchange.payments.pay(exchange.actor, cost, interrupting=True)
    exchange.ruling.say(f"{wait} is stopped.")
    wait.stop(rolls_as=_ROLLS_OF_A_STOPPED_MOVE)
    exchange.payments.pay(exchange.target, wait.move.cost(its_x)._replace(delay=0))


def _fail_to_stop(exchange: Exchange, wait: Wait, interrupt: Answer, cost: Cost) -> Outcome:
    """The interrupter pays their cost, and the move is made after all."""
    exchange.payments.pay(exchange.actor, cost, interrupting=True)
    exchange.ruling.say(f"The {titled(interrupt.do)} fails, and {wait} goes ahead.")
    outcome = wait.go_ahead(
        interrupt, lambda move: make(exchange.turned(), move), rolls_as=_ROLLS_OF_AN_INTERRUPTED_MOVE
    )
    if outcome == FAILURE:
        exchange.ruling.say(f"{wait} fails too.")
    return FAILURE


def _free_an_arm(exchange: Exchange, release: Lock | None) -> None:
    ruling, actor = exchange.ruling, exchange.actor
    if release:
        held = [each for each, lock in locks.locks_kept_by(ruling, actor) if lock == release]
        if not held:
            ruling.refuse(f"{actor} has no {spaced(release)} lock to release")
        locks.release(ruling, actor, exchange.target if exchange.target in held else held[0], release)
    if locks.free_arms(ruling, actor) < 1:
        ruling.refuse(f"Pressure Point needs a free arm: {actor} must release a lock that takes one, or pass")

"""The attacker's interrupt."""

from collections.abc import Iterable, Sequence
from typing import Annotated

from tussle.engine.api import (
    SUCCESS,
    Fields,
    Meta,
    Outcome,
    spaced,
)
from tussle.engine.rulesets.naruto_world import locks
from tussle.engine.rulesets.naruto_world.checks import CHECK, CONTEST, grapple_check
from tussle.engine.rulesets.naruto_world.costs import STAMINA
from tussle.engine.rulesets.naruto_world.exchange import HARM, Exchange
from tussle.engine.rulesets.naruto_world.figures import Cost, percent_of, price_of
from tussle.engine.rulesets.naruto_world.maneuvers.answers import (
    SECOND_CONTEST,
    Answer,
    fail_to_stop,
    let_go_ahead,
    stop_move,
)
from tussle.engine.rulesets.naruto_world.maneuvers.reversal import Reversal
from tussle.engine.rulesets.naruto_world.positions import AS_ATTACKER
from tussle.engine.rulesets.naruto_world.stats import Fighter, Lock, Ruling


class PressurePoint(Answer, tag="pressure_point", kw_only=True):
    """Interrupt the defender's move: with a free arm, win a check without lock penalties to stop it."""

    release: Annotated[Lock | None, Meta(description="A lock to let go of, to free an arm.")] = None

    price = Cost(stamina=10, speed=5)
    per_use = Cost(stamina=4)
    needs = (AS_ATTACKER,)
    roll_names = (*CONTEST, *STAMINA, "stamina_3", *CHECK, *HARM, *SECOND_CONTEST)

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
            return fail_to_stop(exchange, wait, self, cost)
        stop_move(exchange, wait, cost, its_x=percent_of(ruling, "pressure_point.x_percent", margin))
        if isinstance(reversal := wait.move, Reversal):
            own = reversal.wait(ruling)
            ruling.say(f"{own} goes ahead.")
            let_go_ahead(exchange, own, self)
        return SUCCESS


def _free_an_arm(exchange: Exchange, release: Lock | None) -> None:
    ruling, actor = exchange.ruling, exchange.actor
    if release:
        held = [each for each, lock in locks.locks_kept_by(ruling, actor) if lock == release]
        if not held:
            ruling.refuse(f"{actor} has no {spaced(release)} lock to release")
        locks.release(ruling, actor, exchange.target if exchange.target in held else held[0], release)
    if locks.free_arms(ruling, actor) < 1:
        ruling.refuse(f"Pressure Point needs a free arm: {actor} must release a lock that takes one, or pass")

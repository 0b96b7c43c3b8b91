"""Blows, getting up, and the GM's override."""

from collections.abc import Iterable, Sequence
from typing import Annotated, Literal

from tussle.engine.api import (
    ANY_POSITION,
    FAILURE,
    FOR_THE_OTHER,
    FREE,
    SUCCESS,
    Aimed,
    Fields,
    InHold,
    InPosition,
    Maneuver,
    Meta,
    Outcome,
    Text,
    spaced,
)
from tussle.engine.rulesets.naruto_world import grapples, locks
from tussle.engine.rulesets.naruto_world.bout import HARM, Bout
from tussle.engine.rulesets.naruto_world.checks import to_hit
from tussle.engine.rulesets.naruto_world.costs import Bill, Cost
from tussle.engine.rulesets.naruto_world.locks import LEGS, arms_taken, how_many, locks_between
from tussle.engine.rulesets.naruto_world.moves import Move, Power, check_power
from tussle.engine.rulesets.naruto_world.positions import ATTACKER, DEFENDER
from tussle.engine.rulesets.naruto_world.stats import PRONE, Fighter, Lock, Ruling, awake

Undefended = Annotated[bool, FOR_THE_OTHER, Meta(description="The target does not try to dodge.")]


class Headbutt(Move, tag="headbutt", kw_only=True):
    """Hit the other party's head with your own, which may be wounded too."""

    needs = (InPosition((ATTACKER, DEFENDER), "{of} in a grapple with {against}", against="target"),)
    price = Cost(stamina=5, speed=7)
    roll_names = ("stamina", "damage")

    def carry_out(self, bout: Bout) -> Outcome:
        damage = bout.strike(bout.by_strength(10, 8), self.price.speed, "head")
        bout.wound(bout.actor, damage, "head")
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
        bout = Bout.between(ruling, self.actor, self.target)
        check_power(ruling, bout.actor, self.power)
        cost = Cost(stamina=5 + 2 * self.power, speed=8)
        bout.share = to_hit(ruling, bout.actor, bout.target, undefended=self.undefended)
        bout.bill.pay(bout.actor, cost)
        if not bout.share:
            return FAILURE
        bout.strike(bout.unarmed(self.power), cost.speed)
        return SUCCESS


class Stand(Maneuver, tag="stand", kw_only=True):
    """Get up from Prone."""

    needs = ANY_POSITION

    def play(self, ruling: Ruling) -> Outcome:
        actor = ruling[self.actor]
        if PRONE not in actor.conditions:
            ruling.refuse(f"Stand needs {actor} Prone")
        Bill(ruling, actor).pay(actor, Cost(speed=5))
        ruling.lift(actor, PRONE)
        return SUCCESS


class Override(Aimed, tag="override", kw_only=True):
    """The GM makes the actor the target's attacker, or parts the two."""

    position: Annotated[Literal["attacker", "free"], Meta(description="The actor's.")] = "attacker"
    locks: Annotated[list[Lock], Meta(max_length=7, description="All the actor's locks on the target.")] = []
    reason: Text | None = None

    needs = ANY_POSITION
    by_fiat = True

    def __post_init__(self) -> None:
        if self.position == FREE and self.locks:
            raise ValueError("locks cannot go with the position free, as a lock needs a grapple.")

    def announce(self, ruling: Ruling) -> str:
        how = "parted from" if self.position == FREE else "made the attacker of"
        return f"Override: {ruling[self.actor]} is {how} {ruling[self.target]}."

    def play(self, ruling: Ruling) -> Outcome:
        actor, target = ruling[self.actor], ruling[self.target]
        wanted = sorted(set(self.locks))
        if self.position == ATTACKER:
            _check_hold(ruling, actor, target, wanted)
        if actor.position_against(target) != self.position:
            ruling.override(actor, target, self.position)
            grapples.clear(ruling, actor, target)
        for lock in sorted(locks_between(actor, target).keys() - set(wanted)):
            locks.release(ruling, actor, target, lock)
        for lock in wanted:
            locks.apply(ruling, actor, target, lock)
        return SUCCESS


def _check_hold(ruling: Ruling, actor: Fighter, target: Fighter, wanted: list[Lock]) -> None:
    if not awake(actor):
        ruling.refuse(f"{actor} is Unconscious, and can hold nobody until that condition is lifted")
    kept = [*wanted, *(lock for held, lock in locks.locks_kept_by(ruling, actor) if held is not target)]
    if arms_taken(kept) > 2 or how_many(LEGS, kept) > 2:
        ruling.refuse(f"{actor} has only two arms and two legs to keep locks with")
    for lock in wanted:
        if lock != "neck" and lock in locks.locks_on(target) and lock not in locks_between(actor, target):
            ruling.refuse(f"Someone else already has the {spaced(lock)} lock on {target}")

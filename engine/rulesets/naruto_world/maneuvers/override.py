"""The GM's say over who holds whom, and by which locks."""

from typing import Annotated, Literal

from tussle.engine.api import ANY_POSITION, FREE, SUCCESS, Aimed, Meta, Outcome, Text, spaced, titled
from tussle.engine.rulesets.naruto_world import grapples, locks
from tussle.engine.rulesets.naruto_world.locks import LEGS, arms_taken, how_many, locks_between
from tussle.engine.rulesets.naruto_world.positions import ATTACKER
from tussle.engine.rulesets.naruto_world.stats import DEAD, UNCONSCIOUS, Fighter, Lock, Ruling, awake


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
        out = UNCONSCIOUS if UNCONSCIOUS in actor.conditions else DEAD
        ruling.refuse(f"{actor} is {titled(out)}, and can hold nobody until that condition is lifted")
    kept = [*wanted, *(lock for held, lock in locks.locks_kept_by(ruling, actor) if held is not target)]
    if arms_taken(kept) > 2 or how_many(LEGS, kept) > 2:
        ruling.refuse(f"{actor} has only two arms and two legs to keep locks with")
    for lock in wanted:
        if lock != "neck" and lock in locks.locks_on(target) and lock not in locks_between(actor, target):
            ruling.refuse(f"Someone else already has the {spaced(lock)} lock on {target}")

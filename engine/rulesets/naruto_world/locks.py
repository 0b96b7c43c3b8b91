"""The locks, and the arms and legs that it takes to keep them."""

from collections.abc import Iterable
from typing import get_args

from tussle.engine.api import spaced
from tussle.engine.rulesets.naruto_world.grapples import held_by
from tussle.engine.rulesets.naruto_world.stats import Arm, Fighter, Leg, Lock, Pressure, Ruling

ARMS: tuple[Arm, ...] = get_args(Arm)
LEGS: tuple[Leg, ...] = get_args(Leg)
_ARMS_TAKEN = {"right_arm": 1, "left_arm": 1, "head": 1, "neck": 1, "full_nelson": 2}


def locks_on(defender: Fighter) -> list[Lock]:
    return sorted({lock for locks in defender.sheet.locked_by.values() for lock in locks})


def locks_between(attacker: Fighter, defender: Fighter) -> dict[Lock, Pressure]:
    return defender.sheet.locked_by.get(attacker.id, {})


def locks_kept_by(ruling: Ruling, attacker: Fighter) -> list[tuple[Fighter, Lock]]:
    return [(held, lock) for held in held_by(ruling, attacker) for lock in locks_between(attacker, held)]


def arms_taken(locks: Iterable[Lock]) -> int:
    return sum(_ARMS_TAKEN.get(lock, 0) for lock in locks)


def how_many(limbs: Iterable[Lock], locks: Iterable[Lock]) -> int:
    wanted = set(limbs)
    return sum(lock in wanted for lock in locks)


def free_arms(ruling: Ruling, fighter: Fighter) -> int:
    """Those that keep no lock and are in none."""
    keeping = arms_taken(lock for _, lock in locks_kept_by(ruling, fighter))
    return 2 - keeping - how_many(ARMS, locks_on(fighter))


def free_legs(ruling: Ruling, fighter: Fighter) -> int:
    keeping = [lock for _, lock in locks_kept_by(ruling, fighter)]
    return 2 - how_many(LEGS, [*keeping, *locks_on(fighter)])


def apply(ruling: Ruling, attacker: Fighter, defender: Fighter, lock: Lock) -> None:
    if lock not in locks_between(attacker, defender):
        defender.sheet.locked_by.setdefault(attacker.id, {})[lock] = Pressure()
        ruling.say(f"{attacker} has {_in_words(defender, lock)}.")


def release(ruling: Ruling, attacker: Fighter, defender: Fighter, lock: Lock) -> None:
    del defender.sheet.locked_by[attacker.id][lock]
    if not defender.sheet.locked_by[attacker.id]:
        del defender.sheet.locked_by[attacker.id]
    ruling.say(f"{attacker} no longer has {_in_words(defender, lock)}.")


def free_both_arms(ruling: Ruling, attacker: Fighter) -> None:
    for held, lock in locks_kept_by(ruling, attacker):
        if lock in _ARMS_TAKEN:
            release(ruling, attacker, held, lock)


def _in_words(defender: Fighter, lock: Lock) -> str:
    if lock == "full_nelson":
        return f"{defender} in a Full Nelson"
    return f"{defender} by the neck" if lock == "neck" else f"{defender}'s {spaced(lock)} locked"

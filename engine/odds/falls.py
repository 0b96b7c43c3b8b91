"""The ways that a handful of dice can fall, each with its chance."""

from functools import lru_cache
from math import ceil, comb, log, prod
from typing import NamedTuple

import icepool

from tussle.events.dice import Dice, Faces

TAIL = 1e-6
"""The most chance, in one roll of exploding dice, that is counted at a lower total than its own."""
_MOST_HANDS = 250
_MOST_DICE = 40
_MOST_PIPS = 1000


class TooManyFallsError(Exception):
    """Working the odds out would take too long."""


class Fall(NamedTuple):
    faces: Faces
    chance: float


def is_small(dice: Dice) -> bool:
    """Every hand that it can show may be tried, for a rule that looks at single faces."""
    return not dice.explodes and 1 < dice.count <= 4 and _hands(dice) <= _MOST_HANDS


def lowest(dice: Dice) -> Faces:
    return tuple((1,) for _ in _sizes(dice))


def highest(dice: Dice) -> Faces:
    return falls(dice)[-1].faces if dice.explodes else tuple((sides,) for sides in _sizes(dice))


@lru_cache(maxsize=256)
def hands(dice: Dice) -> list[Fall]:
    """Every hand of a small roll."""
    groups = (icepool.d(sides).pool(count).expand() for count, sides in dice.groups)
    found = icepool.map(lambda *each: tuple(face for group in each for face in group), *groups, star=False)
    return [
        Fall(tuple((face,) for face in hand), weight / found.denominator()) for hand, weight in found.items()
    ]


@lru_cache(maxsize=256)
def falls(dice: Dice) -> list[Fall]:
    """One for each total, lowest first."""
    sizes = _sizes(dice)
    if sum(sizes) > _MOST_PIPS or len(sizes) > _MOST_DICE:
        raise TooManyFallsError
    if dice.keep:
        die = icepool.d(sizes[0])
        kept = die.highest(len(sizes)) if dice.keep == "highest" else die.lowest(len(sizes))
        return [Fall(((face,),) * len(sizes), weight / kept.denominator()) for face, weight in kept.items()]
    totals = _totals(sizes, dice.explodes)
    found, left = [], 1.0
    for total, weight in totals.items():
        chance = weight / totals.denominator()
        if dice.explodes and left - chance < TAIL / 2:
            found.append(Fall(_showing(total, sizes), left))
            break
        found.append(Fall(_showing(total, sizes), chance))
        left -= chance
    return found


def _sizes(dice: Dice) -> tuple[int, ...]:
    if dice.count > _MOST_PIPS:
        raise TooManyFallsError
    return tuple(dice.sides())


def _hands(dice: Dice) -> int:
    return prod(comb(sides + count - 1, count) for count, sides in dice.groups)


@lru_cache(maxsize=256)
def _totals(sizes: tuple[int, ...], explodes: bool) -> "icepool.Die[int]":
    die = icepool.d(sizes[-1])
    if explodes:
        # All the dice together run past this depth less often than half the tail.
        die = die.explode(depth=ceil(log(2 * _MOST_DICE / TAIL, sizes[-1])) - 1)
    return die if len(sizes) == 1 else _totals(sizes[:-1], explodes) + die


def _showing(total: int, sizes: tuple[int, ...]) -> Faces:
    """Some faces with that total. What the dice cannot hold is put on the first, as explosions."""
    spare, faces = total - len(sizes), []
    for sides in sizes:
        faces.append(1 + min(spare, sides - 1))
        spare -= faces[-1] - 1
    explosions, rest = divmod(spare, sizes[0])
    first = (faces[0], *[sizes[0]] * explosions, *[rest] * bool(rest))
    return (first, *((face,) for face in faces[1:]))

"""Every die that has fallen for a roll, and which of them count once a revision has changed its dice."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from functools import lru_cache

from tussle.events.dice import Dice, Faces
from tussle.events.facts import DiceRolled, FirstUse, Handful

MOST_HANDFULS = 50
_parsed = lru_cache(maxsize=256)(Dice.parse)


def fell_on(roll: DiceRolled | Handful) -> Dice:
    """The dice that a roll fell on, which may not be those that are now due. Raises ValueError."""
    formula = roll.dice or "0"
    if formula.startswith("-"):  # With no dice, the formula is its constant alone.
        formula = f"0{formula}"
    return _parsed(formula, explodes=roll.explodes)


def level_of(roll: DiceRolled) -> int:
    return (roll.step or 0) + (roll.bonus or 0)


def first_use_of(roll: DiceRolled) -> FirstUse:
    return roll.first_use or FirstUse(roll.result or 0, level_of(roll), roll.step)


def handfuls_of(roll: DiceRolled) -> tuple[Handful, ...]:
    return roll.handfuls or (
        Handful(
            source=roll.source or "service",
            dice=roll.dice or "0",
            explodes=roll.explodes,
            faces=roll.faces,
            secret_number=roll.secret_number,
            first_use=first_use_of(roll),
        ),
    )


def by_size(handfuls: Sequence[Handful], *, explodes: bool) -> dict[int, list[tuple[int, ...]]]:
    """The dice of each size, in the order that they fell."""
    found: dict[int, list[tuple[int, ...]]] = defaultdict(list)
    for handful in handfuls:
        if handful.faces and handful.explodes == explodes:
            for die, sides in zip(handful.faces, fell_on(handful).sides(), strict=False):
                found[sides].append(die)
    return found


def lacking(handfuls: Sequence[Handful], dice: Dice) -> Dice:
    """Those of the dice that have not fallen yet."""
    wanted, fallen = _counts(dice), by_size(handfuls, explodes=dice.explodes)
    groups = ((count - len(fallen[sides]), sides) for sides, count in wanted.items())
    return Dice(tuple(group for group in groups if group[0] > 0), explodes=dice.explodes)


def faces_for(handfuls: Sequence[Handful], dice: Dice) -> Faces:
    """Of each size, the earliest to fall count. None may be `lacking`."""
    fallen = {sides: iter(each) for sides, each in by_size(handfuls, explodes=dice.explodes).items()}
    return tuple(next(fallen[sides]) for sides in dice.sides())


def same_dice(one: Dice, other: Dice) -> bool:
    """Whatever their order and their constants."""
    return (_counts(one), one.explodes, one.keep) == (_counts(other), other.explodes, other.keep)


def _counts(dice: Dice) -> Counter[int]:
    counts: Counter[int] = Counter()
    for count, sides in dice.groups:
        counts[sides] += count
    return counts

"""Holds a roll that a revision repeats, perhaps with other dice, against all that has fallen for it."""

from collections.abc import Sequence

from msgspec.structs import replace

from tussle.engine.dice.faces import MisreadError, check_faces
from tussle.engine.dice.fair import FairDice, Throw, added_faces
from tussle.engine.dice.handfuls import (
    MOST_HANDFULS,
    by_size,
    faces_for,
    fell_on,
    first_use_of,
    handfuls_of,
    lacking,
    same_dice,
)
from tussle.events.facts import DiceRolled, Handful

_NOT_AS_IT_FELL = "does not count the dice that fell for it"


def not_as_it_fell(last: DiceRolled, roll: DiceRolled, *, dice_may_change: bool) -> str | None:
    """`last` is the same roll as it was last seen. What had fallen then may only have been added to."""
    same = (last.source, last.secret_number) == (roll.source, roll.secret_number)
    if last.dice is None or roll.dice is None:
        # A final result may have been typed again, for other dice.
        same |= dice_may_change and "service" not in (last.source, roll.source)
    else:
        before, now = handfuls_of(last), handfuls_of(roll)
        # Engine 1 did not record the Step that a roll fell at.
        if not dice_may_change or None in (first_use_of(last).step, first_use_of(roll).step):
            before, now = _without_steps(before), _without_steps(now)
        same = dice_may_change if last.handfuls or roll.handfuls else same
        same &= now[: len(before)] == before
    same &= last.attempt == roll.attempt
    return None if same else "is not as it fell, though no amendment threw it out"


def wrong_handfuls(roll: DiceRolled) -> str | None:
    """Each must be possible, and the roll must be what they give."""
    if len(roll.handfuls) > MOST_HANDFULS:
        return "has dice that no revision could have added"
    try:
        for place, handful in enumerate(roll.handfuls):
            if handful.faces is not None:
                check_faces(handful.faces, fell_on(handful))
            if not _may_follow(handful, roll.handfuls[:place]):
                return "has dice that no revision could have added"
        return _wrong_choice(roll)
    except (MisreadError, ValueError):
        return "shows faces that its dice cannot"


def false_faces(ruling: int, roll: DiceRolled, place: int, fair: FairDice) -> bool:
    """Whether one of its handfuls is not what the secret gives."""
    handful = roll.handfuls[place]
    throw = Throw(ruling, roll.name or "", roll.attempt, fell_on(handful))
    if place == 0:
        return fair.throw(throw).faces != handful.faces
    fallen = by_size(roll.handfuls[:place], explodes=handful.explodes)
    return added_faces(fair, throw, fallen).faces != handful.faces


def added_total(roll: DiceRolled) -> int:
    """What its dice came to with the Step and bonus that it first had, before any minimum."""
    whole, first = _whole(roll), first_use_of(roll)
    if roll.faces is None and whole and whole.first_use:
        return whole.first_use.result + fell_on(roll).plus - fell_on(whole).plus
    return fell_on(roll).total(roll.faces or ()) + first.level - (first.step or 0)


def _without_steps(handfuls: Sequence[Handful]) -> tuple[Handful, ...]:
    return tuple(
        replace(each, first_use=each.first_use and replace(each.first_use, step=None)) for each in handfuls
    )


def _may_follow(handful: Handful, earlier: Sequence[Handful]) -> bool:
    """Faces can only be added to. A final result can only be typed again."""
    by_service = handful.source == "service"
    if by_service != (handful.secret_number is not None) or (by_service and handful.faces is None):
        return False
    if handful.source == "restated" or (handful.source == "entered_result" and handful.faces is not None):
        return False
    if not earlier:
        return handful.first_use is not None
    if earlier[-1].faces is None:
        return handful.first_use is not None and not by_service
    return handful.first_use is None and bool(handful.faces)


def _whole(roll: DiceRolled) -> Handful | None:
    """The handful that gives the roll its source, and its first Step and bonus."""
    for each in roll.handfuls:
        if each.faces is not None or (roll.faces is None and same_dice(fell_on(each), fell_on(roll))):
            return each if (each.faces is None) == (roll.faces is None) else None
    return None


def _wrong_choice(roll: DiceRolled) -> str | None:
    whole, first, dice = _whole(roll), first_use_of(roll), fell_on(roll)
    if not whole or not whole.first_use:
        return _NOT_AS_IT_FELL
    if (whole.first_use.level, whole.first_use.step) != (first.level, first.step):
        return _NOT_AS_IT_FELL
    if roll.source != "inherited" and (roll.source, roll.secret_number) != (
        whole.source,
        whole.secret_number,
    ):
        return "is not marked for what it is"
    if roll.faces is not None and (
        lacking(roll.handfuls, dice).count or roll.faces != faces_for(roll.handfuls, dice)
    ):
        return _NOT_AS_IT_FELL
    return None

"""Reads a written roll against the dice that are due. Every reading is tried, and they must agree."""

from collections import defaultdict, deque
from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple

from msgspec.structs import replace

from tussle.engine.dice.faces import MisreadError, check_faces
from tussle.engine.dice.notation import Term, Written
from tussle.events.dice import Dice, Faces
from tussle.projections.wording import listed


class Reading(NamedTuple):
    """One or the other."""

    faces: Faces | None = None
    result: int | None = None


class _Candidate(NamedTuple):
    reading: Reading
    result: int
    meaning: str
    expected: bool
    """It takes nothing for a modifier but the one that is due. Others count only if there is none such."""


def read_written(written: Written, due: Dice, bonus: int) -> Reading:
    formula, due_in_full = written.formula, Dice(due.groups, due.plus + bonus, keep=due.keep)
    if formula and not _same_dice(formula, due):
        raise MisreadError(f"{written.text!r} is for {formula}, but the roll is {due_in_full}.")
    dice = Dice((formula or due).groups, explodes=due.explodes, keep=due.keep)
    by_result: dict[int, _Candidate] = {}
    candidates = list(_candidates(written, dice, due.plus, due.plus + bonus))
    for candidate in [each for each in candidates if each.expected] or candidates:
        by_result.setdefault(candidate.result, candidate)
    if not by_result:
        raise MisreadError(_why_not(written, dice, due_in_full))
    if len(by_result) > 1:
        meanings = listed((f"{each.result} ({each.meaning})" for each in by_result.values()), "or")
        raise MisreadError(
            f"{written.text!r} could come to {meanings}, since the roll is {due_in_full}. "
            "Give the final result alone, or the faces in brackets."
        )
    [reading] = (each.reading for each in by_result.values())
    if not _keeps_the_same(written, reading.faces, dice):
        raise MisreadError(
            f"{written.text!r} does not count the same dice as {due_in_full}. Give only the faces, in brackets."
        )
    return Reading(faces=_in_order(reading.faces, dice, due)) if reading.faces else reading


def _keeps_the_same(written: Written, faces: Faces | None, dice: Dice) -> bool:
    if written.struck:
        counting = [face for die in dice.kept(faces or ()) for face in die]
        return sorted([*counting, *written.struck]) == sorted(face for die in faces or () for face in die)
    # The total of a plain 2d20 is their sum.
    return bool(faces or not dice.keep or not written.formula or written.formula.keep)


def _same_dice(formula: Dice, due: Dice) -> bool:
    same_sizes = formula.count == due.count and sorted(formula.sides()) == sorted(due.sides())
    return same_sizes and formula.keep in (None, due.keep)


def _shown(terms: Sequence[Term], dice: Dice) -> int:
    return dice.total(tuple((number,) for term in terms for number in term.numbers))


def _candidates(written: Written, dice: Dice, plus: int, due: int) -> Iterator[_Candidate]:
    """`due` is all that is to be added to the dice, of which `plus` is the dice's own, as in d4-2."""
    for terms, modifier in _splits(written, dice, due):
        shown = _shown(terms, dice)
        faces = _faces(terms, dice)
        is_their_total = len(terms) == 1 and len(terms[0].numbers) == 1 and (modifier or written.formula)
        if faces:
            reading, meaning = (
                Reading(faces=faces),
                "the faces, with the modifier added" if due else "the faces",
            )
        elif is_their_total and _could_total(shown, dice) and (modifier in (due, plus) or written.formula):
            reading, meaning = Reading(result=shown + due), f"{shown} on the dice, with the modifier added"
        else:
            continue
        expected = modifier == written.formula.plus if written.formula else modifier in (0, plus, due)
        yield _Candidate(reading, shown + due, meaning, expected)
        if modifier not in (0, plus, due):
            yield _Candidate(
                Reading(result=shown + modifier), shown + modifier, f"with {modifier:+} as written", expected
            )


def _splits(written: Written, dice: Dice, due: int) -> Iterator[tuple[Sequence[Term], int]]:
    """Each way to part the numbers into what the dice showed and a modifier."""
    formula, terms, total = written.formula, written.terms, written.total
    if not terms and total is not None:
        modifier = formula.plus if formula else due
        yield [Term((total - modifier,), False)], modifier
        return
    for end in range(len(terms), 0, -1):
        modifier = sum(term.numbers[0] for term in terms[end:])
        unwritten = 0 if modifier else formula.plus if formula else due
        in_all = _shown(terms[:end], dice) + modifier
        if total in (None, in_all, in_all + unwritten):
            if not formula:
                yield terms[:end], modifier
            elif modifier == formula.plus or (not modifier and total != in_all) or not formula.plus:
                yield terms[:end], modifier or formula.plus
        if not terms[end - 1].may_be_modifier:
            return


def _faces(terms: Sequence[Term], dice: Dice) -> Faces | None:
    """The ways to group numbers into dice all have the same sum, so the first that fits will do."""
    numbers = [number for term in terms for number in term.numbers]
    if len(numbers) < dice.count or min(numbers) < 1:
        return None
    if dice.keep and any(term.may_be_modifier for term in terms):
        return None
    sizes = list(dice.sides())
    groupings = [tuple(term.numbers for term in terms), tuple((number,) for number in numbers)]
    if dice.explodes:
        groupings += [_bonus_dice_last(numbers, sizes), _bonus_dice_at_once(numbers, sizes)]
        if len(numbers) == len(sizes):
            groupings.append(tuple(map(_exploded, numbers, sizes)))
    for faces in groupings:
        with suppress(MisreadError):
            return check_faces(faces, dice)
    return None


def _bonus_dice_last(numbers: Sequence[int], sizes: Sequence[int]) -> Faces:
    dice: list[list[int]] = [[] for _ in sizes]
    to_throw = deque(range(len(sizes)))
    for number in numbers:
        if not to_throw:
            return ()
        die = to_throw.popleft()
        dice[die].append(number)
        if number == sizes[die]:
            to_throw.append(die)
    return tuple(map(tuple, dice))


def _bonus_dice_at_once(numbers: Sequence[int], sizes: Sequence[int]) -> Faces:
    dice: list[list[int]] = [[]]
    for number in numbers:
        if dice[-1] and (len(dice) > len(sizes) or dice[-1][-1] != sizes[len(dice) - 1]):
            dice.append([])
        dice[-1].append(number)
    return tuple(map(tuple, dice))


def _exploded(total: int, sides: int) -> tuple[int, ...]:
    explosions, last = divmod(total, sides)
    return (*[sides] * explosions, *[last] * bool(last))


def _could_total(shown: int, dice: Dice) -> bool:
    if dice.count == 1:
        return False  # A lone die's total is read as its faces, or not at all.
    if dice.keep:
        return 1 <= shown <= next(dice.sides())
    return shown >= dice.count and (dice.explodes or shown <= sum(dice.sides()))


def _in_order(faces: Faces, written: Dice, due: Dice) -> Faces:
    by_size: dict[int, deque[tuple[int, ...]]] = defaultdict(deque)
    for die, sides in zip(faces, written.sides(), strict=True):
        by_size[sides].append(die)
    return tuple(by_size[sides].popleft() for sides in due.sides())


def _why_not(written: Written, dice: Dice, due: Dice) -> str:
    if written.terms and not any(True for _ in _splits(written, dice, due.plus)):
        return f"{written.text!r} does not add up."
    numbers = written.numbers
    complaint = "Give the final result alone, or one face for each die."
    if len(numbers) == dice.count:
        try:
            check_faces(
                _in_order(tuple((number,) for number in numbers), dice, due), replace(dice, groups=due.groups)
            )
        except MisreadError as misread:
            complaint = str(misread)
    return f"{written.text!r} cannot be {due}{' (exploding)' * dice.explodes}. {complaint}"

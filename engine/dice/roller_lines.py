"""Finds the dice, the faces and the total in a dice roller's line, in whatever order and among whatever words.

Every number in the line must be accounted for, so that a line which says more than this can see is refused.
"""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from msgspec.structs import replace

from tussle.engine.dice.faces import MisreadError
from tussle.engine.dice.handfuls import same_dice
from tussle.engine.dice.notation import EXAMPLES, Term, Written
from tussle.engine.dice.tokens import Token, tokens_in
from tussle.events.dice import Dice

_OPERANDS = ("dice", "group", "number")


class _Operand(NamedTuple):
    token: Token
    sign: int
    """1 or -1 after a plus or a minus, and otherwise 0."""

    @property
    def numbers(self) -> tuple[int, ...]:
        return tuple(number * (self.sign or 1) for number in self.token.numbers)


_Sum = list[_Operand]
"""Dice, faces and numbers that stand together: `1d20 (11) + 6`, `[8, 2] + [4]`, or `17` alone."""


def find_in_line(text: str) -> Written:
    try:
        return _find(text)
    except MisreadError as misread:
        why = f": {misread}" if str(misread) else ""
        raise MisreadError(f"{text!r} cannot be read as dice{why}. {EXAMPLES}") from None


def _find(text: str) -> Written:
    tokens, struck, has_target = tokens_in(text)
    keeps = any(token.dice.keep for token in tokens)
    sums = list(_sums(list(_without_subtotals(tokens, keeps=keeps))))
    formula = _one_formula([_formula(each) for each in sums if _has(each, "dice")])
    totals = [each[0].numbers[0] for each in sums if _is_total(each)]
    shown = [terms for each in sums if not _is_total(each) and (terms := _terms(each, formula))]
    total = totals.pop() if totals else None
    others = [each for each in totals if each != total]
    if formula and others and not shown:  # Bare faces, and then their total.
        shown, others = [tuple(Term((each,), False) for each in others)], []
    in_brackets = any(token.kind == "group" for token in tokens)
    called_a_total = any(token.word in ("total", "result") for token in tokens)
    if not (formula or in_brackets or (total is not None and (shown or called_a_total))):
        raise MisreadError
    if not shown and (total is None or has_target):
        raise MisreadError("it does not say what fell")
    terms = max(shown, key=lambda each: sum(len(term.numbers) for term in each), default=())
    others += [_added(each) for each in shown]
    if not set(others) <= _comes_to(terms, formula):
        raise MisreadError("it has figures that are not one roll's")
    return Written(text, formula, terms, total, struck)


def _without_subtotals(tokens: Sequence[Token], *, keeps: bool) -> Iterator[Token]:
    """Some rollers put what dice came to before their faces: `7[3,4] + 5`."""
    in_formula, before = False, "apart"
    for token, following in pairwise([*tokens, Token("apart")]):
        if token.kind in ("dice", "apart") or (token.kind in _OPERANDS and before != "sign"):
            in_formula = token.kind == "dice"
        before, faces = token.kind, following.numbers
        could_be = token.kind == "number" and following.kind == "group" and not in_formula
        if not could_be or token.numbers[0] not in (sum(faces), *((max(faces), min(faces)) if keeps else ())):
            yield token


def _sums(tokens: Sequence[Token]) -> Iterator[_Sum]:
    found: _Sum = []
    between: list[Token] = []
    for token in tokens:
        if token.kind not in _OPERANDS:
            between.append(token)
            continue
        sign = between[-1].numbers[0] if between and between[-1].kind == "sign" else 0
        if found and not _goes_on(found, [each.kind for each in between], token, sign):
            yield found
            found = []
        # A dash before a formula only sets it off from a name.
        found.append(_Operand(token, sign if found or token.kind != "dice" else 0))
        between = []
    if found:
        yield found


def _goes_on(found: _Sum, between: Sequence[str], token: Token, sign: int) -> bool:
    if "apart" in between:
        return False
    if sign:  # A word may label a term, but `and gets -1` is a total.
        return sign > 0 or between.count("word") < 2
    if between:
        return between[-1] == "comma" and token.kind != "dice" and not _has(found, "dice")
    beside = {found[-1].token.kind, token.kind}
    if beside == {"group", "dice"} and token.kind == "group":  # Are they this die's faces, or all the dice's?
        return len(found) == 1 or any(_are_faces(found, place) for place in range(len(found)))
    return beside == {"group", "dice"} or (beside == {"group"} and not _has(found, "dice"))


def _has(operands: _Sum, kind: str) -> bool:
    return any(each.token.kind == kind for each in operands)


def _is_total(operands: _Sum) -> bool:
    return len(operands) == 1 and operands[0].token.kind == "number" and operands[0].sign != 1


def _are_faces(operands: _Sum, place: int) -> bool:
    """In a formula, brackets hold faces if they stand beside dice, and otherwise a modifier."""
    this, following = operands[place], operands[place + 1] if place + 1 < len(operands) else None
    beside_dice = not this.sign or bool(following and not following.sign and following.token.kind == "dice")
    return this.token.kind == "group" and beside_dice


def _formula(operands: _Sum) -> Dice:
    dice = [each.token.dice for each in operands if each.token.kind == "dice"]
    if any(each.sign < 0 for each in operands if each.token.kind == "dice"):
        raise MisreadError("it takes dice away")
    if len(dice) > 1 and any(each.keep for each in dice):
        raise MisreadError("it adds other dice to the one that it keeps")
    plus = sum(sum(each.numbers) for place, each in enumerate(operands) if not _are_faces(operands, place))
    return replace(dice[0], groups=tuple(each.groups[0] for each in dice), plus=plus)


def _one_formula(formulas: Sequence[Dice]) -> Dice | None:
    """A roller may repeat its dice, with or without the modifier."""
    if not formulas:
        return None
    fullest = max(formulas, key=lambda each: bool(each.plus))
    if not all(same_dice(each, fullest) and each.plus in (0, fullest.plus) for each in formulas):
        raise MisreadError("it has more than one roll")
    return fullest


def _terms(operands: _Sum, formula: Dice | None) -> tuple[Term, ...]:
    if _has(operands, "dice"):
        faces = [
            Term(each.numbers, False) for place, each in enumerate(operands) if _are_faces(operands, place)
        ]
        plus = _formula(operands).plus
        return (*faces, *[Term((plus,), True)] * bool(faces and plus))
    if operands[0].sign:
        raise MisreadError("it has a modifier that stands apart from its dice")
    # A number in brackets can be a modifier only where the formula shows that there is one.
    bracketed = bool(formula and formula.plus)
    return tuple(
        Term(
            each.numbers,
            bool(each.sign) and len(each.numbers) == 1 and (each.token.kind == "number" or bracketed),
        )
        for each in operands
    )


def _added(terms: Sequence[Term]) -> int:
    return sum(sum(term.numbers) for term in terms)


def _comes_to(terms: Sequence[Term], formula: Dice | None) -> set[int]:
    """What a roller might show on the way from the faces to the total."""
    faces = tuple((number,) for term in terms if not term.may_be_modifier for number in term.numbers)
    if not faces:
        return set()
    dice = formula or Dice()
    modifiers = (0, dice.plus, _added([term for term in terms if term.may_be_modifier]))
    return {_added(terms), *(dice.total(faces) - dice.plus + modifier for modifier in modifiers)}

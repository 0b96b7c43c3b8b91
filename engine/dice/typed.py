"""Dice that were rolled at the table and typed in."""

import re
from contextlib import suppress
from itertools import chain

from tussle.engine.dice.faces import MisreadError, check_faces
from tussle.engine.dice.readings import Reading
from tussle.engine.dice.text import read_text, written_in
from tussle.engine.validation.field_types import Line, Number
from tussle.events.dice import Dice, Faces
from tussle.events.engines import ENGINES, NEWEST_ENGINE, Engine

Typed = Number | Line | list[Number | list[Number]]
"""A final result, dice as people write them, or the faces."""
_NEWEST = ENGINES[NEWEST_ENGINE]


def is_final(typed: Typed) -> bool:
    """It means the same whichever dice are due."""
    return isinstance(typed, int) or (
        isinstance(typed, str) and bool(re.fullmatch(r"\s*[-+]?[0-9]{1,6}\s*", typed))
    )


def check_form(typed: Typed) -> None:
    """What can be said against a roll before it is known which dice are due, if any are."""
    if isinstance(typed, list) and (least := min(chain(*_as_faces(typed)), default=1)) < 1:
        raise MisreadError(f"A die cannot show {least}.")
    if isinstance(typed, str) and not is_final(typed):
        written_in(typed, _NEWEST)


def read_typed(typed: Typed, dice: Dice, bonus: int, engine: Engine = _NEWEST) -> Reading:
    if isinstance(typed, list):
        return Reading(faces=check_faces(_as_faces(typed), dice))
    if isinstance(typed, int) or is_final(typed):
        return Reading(result=int(str(typed).strip()))
    return read_text(typed, dice, bonus, engine)


def read_spare(typed: Typed, due: Dice, bonus: int, engine: Engine) -> Reading:
    """A roll that was typed for other dice than those now `due`. What fell still counts."""
    if isinstance(typed, list):
        if faces := _first_d20s(_as_faces(typed), due, engine):
            return Reading(faces=faces)
        return Reading(result=sum(chain(*_as_faces(typed))) + bonus)
    plain, *others = written_in(str(typed), engine)
    written = next((each for each in others if len(each.numbers) > 1), plain)
    shown = tuple((face,) for term in written.terms if not term.may_be_modifier for face in term.numbers)
    if faces := _first_d20s(shown, due, engine):
        return Reading(faces=faces)
    if written.total is not None:
        return Reading(result=written.total)
    return Reading(result=written.sum - sum(written.struck) + bonus * written.faces_only)


def _first_d20s(faces: Faces, due: Dice, engine: Engine) -> Faces | None:
    """Two d20s that were typed for Advantage must not be added up when it is lost."""
    counts_one_d20 = due.groups == ((due.count if due.keep else 1, 20),) and not due.explodes
    if counts_one_d20 and len(faces) > 1 and not engine.keeps_dice_no_longer_due:
        with suppress(MisreadError):
            return check_faces(faces[: due.count], due)
    return None


def _as_faces(typed: list[int | list[int]]) -> Faces:
    return tuple(tuple(die) if isinstance(die, list) else (die,) for die in typed)

"""Dice that were rolled at the table and typed in."""

import re
from contextlib import suppress
from itertools import chain

from tussle.engine.dice.faces import MisreadError, check_faces
from tussle.engine.dice.notation import parse
from tussle.engine.dice.readings import Reading, read_written
from tussle.engine.validation.field_types import Line, Number
from tussle.events.dice import Dice, Faces

Typed = Number | Line | list[Number | list[Number]]
"""A final result, dice as people write them, or the faces."""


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
        parse(typed)


def read_typed(typed: Typed, dice: Dice, bonus: int) -> Reading:
    if isinstance(typed, list):
        return Reading(faces=check_faces(_as_faces(typed), dice))
    if isinstance(typed, int) or is_final(typed):
        return Reading(result=int(str(typed).strip()))
    return read_written(parse(typed), dice, bonus)


def read_spare(typed: Typed, bonus: int, due: Dice | None = None) -> Reading:
    """A roll that was typed for other dice than those now `due`. What fell still counts."""
    if isinstance(typed, list):
        if due and (faces := _first_d20s(_as_faces(typed), due)):
            return Reading(faces=faces)
        return Reading(result=sum(chain(*_as_faces(typed))) + bonus)
    written = parse(str(typed))
    return Reading(
        result=written.total if written.total is not None else written.sum + bonus * written.faces_only
    )


def _first_d20s(faces: Faces, due: Dice) -> Faces | None:
    """Two d20s that were typed for Advantage must not be added up when it is lost."""
    if due.groups == ((1, 20),) and not due.explodes:
        with suppress(MisreadError):
            return check_faces(faces[:1], due)
    return None


def _as_faces(typed: list[int | list[int]]) -> Faces:
    return tuple(tuple(die) if isinstance(die, list) else (die,) for die in typed)

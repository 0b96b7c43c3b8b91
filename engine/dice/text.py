"""Reads typed text as plain dice notation, or as a roller's line. Where it is both, the two must not differ."""

from contextlib import suppress

from tussle.engine.dice.faces import MisreadError
from tussle.engine.dice.notation import Written, parse
from tussle.engine.dice.readings import Reading, read_written
from tussle.engine.dice.roller_lines import find_in_line
from tussle.events.dice import Dice
from tussle.events.engines import Engine


def written_in(text: str, engine: Engine) -> list[Written]:
    """The ways to take it apart: plainly, as a roller's line, or both in that order."""
    try:
        plain = parse(text)
    except MisreadError as misread:
        try:
            return [find_in_line(text)]
        except MisreadError:
            if any(letter.isalpha() and letter not in "dD" for letter in text):
                raise
            raise misread from None
    if not engine.takes_totals_for_dice:
        with suppress(MisreadError):
            if (line := find_in_line(text)).numbers != plain.numbers:
                return [plain, line]
    return [plain]


def read_text(text: str, dice: Dice, bonus: int, engine: Engine) -> Reading:
    plain, *others = written_in(text, engine)
    if not others:
        return read_written(plain, dice, bonus)
    [line] = others
    as_plain, as_line = (_read(each, dice, bonus) for each in (plain, line))
    if as_plain and plain.total is not None:  # Its own total bears it out.
        return as_plain
    if as_line and (not as_plain or (as_line.faces and len(line.numbers) > 1)):
        return as_line
    if not as_plain:
        return read_written(plain, dice, bonus)  # For its complaint.
    first = plain.numbers[0]
    if as_line:
        other = _result(as_line, dice, bonus)
    else:
        other = first if _explodes_into_brackets(plain, as_plain) else _result(as_plain, dice, bonus)
    if other != _result(as_plain, dice, bonus):
        raise MisreadError(
            f"{text!r} could come to {other} (with {first} as a total) or {_result(as_plain, dice, bonus)} "
            f"(with {first} as a die). Give the final result alone, or only the faces, in brackets."
        )
    return as_plain


def _read(written: Written, dice: Dice, bonus: int) -> Reading | None:
    try:
        return read_written(written, dice, bonus)
    except MisreadError:
        return None


def _result(reading: Reading, dice: Dice, bonus: int) -> int:
    return dice.total(reading.faces) + bonus if reading.faces else reading.result or 0


def _explodes_into_brackets(plain: Written, reading: Reading) -> bool:
    """As `6 (4+1)` does on 2d6. It is likelier a total with some other modifier."""
    in_brackets = len(plain.terms) > 1 and len(plain.terms[0].numbers) == 1 < len(plain.terms[1].numbers)
    return in_brackets and reading.faces is not None and len(reading.faces[0]) > 1

"""Takes a written roll apart: perhaps a formula, then the numbers that fell, then perhaps a total."""

import re
import unicodedata
from typing import NamedTuple

from tussle.engine.dice.faces import MisreadError
from tussle.engine.validation.field_types import LARGEST
from tussle.events.dice import Dice

_EQUALS = re.compile(r"=>|->|[=⇒→⟹⟶＞:]")
_DASHES = str.maketrans("−–—", "---")
_LABEL = re.compile(r"^(?:[^\W\d]|[ '*`()-])++:(?=[\s*`]*+[0-9]*+d[0-9])")
_BETWEEN_DIGITS = re.compile(r"[0-9](?:[*_]| \* )[0-9]")
_DECORATION = re.compile(r"[*`_!]|\b(?:result|total|rolled|rolls?)\b")
_MARKS_THAT_PART = re.compile(r"(?<=[0-9])[*`_!]++(?=[0-9])")
_DICE_WITH_FACES = re.compile(r"([0-9]*d[0-9]+(?:k[hl]1?)?)\s*([(\[][^d()\[\]]*[)\]])")
_TERM = re.compile(r"\s*(?P<sign>[-+,;]?)\s*(?:(?P<number>[0-9]+)|[(\[{](?P<group>[0-9\s+,;]+)[)\]}])\s*")
_WRAPPED = re.compile(r"\s*[(\[](.*[(\[].*)[)\]]\s*")
EXAMPLES = "Write it like 17, 8+3, [8,3] [5] or 1d20+6 = 17."


class Term(NamedTuple):
    numbers: tuple[int, ...]
    """Several only in brackets."""
    may_be_modifier: bool
    """It is bare, and follows a plus or a minus."""


class Written(NamedTuple):
    text: str
    formula: Dice | None
    terms: tuple[Term, ...]
    total: int | None
    struck: tuple[int, ...] = ()
    """Faces that a roller marked as not counting."""

    @property
    def numbers(self) -> list[int]:
        return [number for term in self.terms for number in term.numbers]

    @property
    def sum(self) -> int:
        return sum(self.numbers)

    @property
    def faces_only(self) -> bool:
        return not any(term.may_be_modifier for term in self.terms)


def parse(text: str) -> Written:
    plain = unicodedata.normalize("NFKC", text).translate(_DASHES).lower()
    if _BETWEEN_DIGITS.search(plain):
        raise MisreadError(f"{text!r} cannot be read as dice. {EXAMPLES}")
    # A mark between two numbers parts them: 6!3 is a die and its bonus die, not 63.
    plain = _DECORATION.sub("", _MARKS_THAT_PART.sub(" ", _LABEL.sub("", plain)))
    parts = [part.strip() for part in _EQUALS.split(plain) if part.strip()]
    formula = None
    if parts and "d" in parts[0]:
        formula, faces = _formula(parts.pop(0), text)
        parts = [*faces, *parts]
    sums = [_terms(part, text) for part in parts]
    if not sums:
        raise MisreadError(f"{text!r} does not say what fell. {EXAMPLES}")
    bare_number = re.fullmatch(r"-?\s*[0-9]+", parts[-1])
    total = sums.pop()[0].numbers[0] if bare_number else None
    written = Written(text, formula, sums[0] if sums else (), total)
    if any(Written(text, None, each, None).sum != written.sum for each in sums[1:]):
        raise MisreadError(f"{text!r} does not add up.")
    return written


def _formula(part: str, text: str) -> tuple[Dice, list[str]]:
    """Some bots put the faces inside the formula: `1d20 (11) + 6`."""
    try:
        formula = Dice.parse(_DICE_WITH_FACES.sub(r"\1", part))
    except ValueError:
        raise MisreadError(f"{text!r} cannot be read as dice. {EXAMPLES}") from None
    return formula, [_DICE_WITH_FACES.sub(r"\2", part)] if _DICE_WITH_FACES.search(part) else []


def _terms(part: str, text: str) -> tuple[Term, ...]:
    if (wrapped := _WRAPPED.fullmatch(part)) and _all_terms(wrapped[1]):
        part = wrapped[1]
    found = _all_terms(part)
    if not found:
        raise MisreadError(f"{text!r} cannot be read as dice. {EXAMPLES}")
    terms: list[Term] = []
    for match in found:
        numbers = [int(digits) for digits in re.findall("[0-9]+", match["number"] or match["group"])]
        if not numbers or max(numbers) > LARGEST:
            raise MisreadError(f"{text!r} needs numbers from 0 to {LARGEST:,}. {EXAMPLES}")
        signed = tuple(-number if match["sign"] == "-" else number for number in numbers)
        terms.append(Term(signed, bool(terms and match["number"] and match["sign"] in ("+", "-"))))
    return tuple(terms)


def _all_terms(part: str) -> list[re.Match[str]]:
    """Empty unless the whole of it is terms."""
    found: list[re.Match[str]] = []
    while (at := found[-1].end() if found else 0) < len(part):
        if not (match := _TERM.match(part, at)):
            return []
        found.append(match)
    return found

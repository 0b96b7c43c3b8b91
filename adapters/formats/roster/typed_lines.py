"""Combatants who are typed on a line each, as in `Valeros: AC 18, hp 34, CMB +6, CMD 18`."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from tussle.adapters.formats.roster.attacks import STAT
from tussle.adapters.formats.roster.blocks import find_block
from tussle.adapters.formats.roster.grid import MOST_ROWS, Row, Sheet
from tussle.adapters.formats.roster.headings import Headings
from tussle.adapters.formats.roster.report import Report
from tussle.adapters.formats.roster.rows import find_row
from tussle.engine.validation.refusals import InvalidError

_LONGEST_LINE = 400
_FEWEST_STATS = 3
"""In a game that requires none. A stat block's own line may have two."""
_WORD = r"[^\W\d][\w'’-]*+"
_FIGURE = re.compile(
    rf"(?P<label>{_WORD}(?: {_WORD}){{0,5}}+) ?[:=]? ?(?P<figure>[-+−–]?\d++)(?: ?(?:ft|feet)\b\.?)?"
    r"(?P<brackets> ?\([^()]*+\))?(?:\.?$| ?[,;|] ?| )"
)
_NAME = re.compile(rf"{_WORD}(?: {_WORD}){{0,3}}")
_AFTER_A_NAME = re.compile(r"(?:[:,]| [-–—]) ?(?=[^\W\d])")
_DICE = re.compile(r"\dd\d")
_PART_OF_A_BLOCK = re.compile(
    r"\b(?:base|offen[cs]e|defen[cs]es?|statistics|stats|combat|melee|abilities|attributes|scores|skills|saves|throws)\b",
    re.IGNORECASE,
)


class TypedLine(NamedTuple):
    numbers: range
    """Its own, after that of the line above if the name stands there."""
    name: str
    text: str
    cells: list[tuple[str, str]] | None
    """Each under its heading. None if it has more than these can hold, and is a stat block on one line."""


def typed_lines_in(lines: Sequence[str], headings: Headings) -> list[TypedLine]:
    """Those that have the form. Whether one is part of a stat block depends on what follows it."""
    found: list[TypedLine] = []
    tidy = ["", "", *(" ".join(line.split()).lstrip("-*• ") for line in lines)]
    for number, text in enumerate(tidy[2:], 1):
        if len(text) > _LONGEST_LINE:
            continue
        above = tidy[number].removesuffix(":") if not tidy[number - 1] else ""
        name, figures = _name_apart(text, headings)
        first = number if name else number - 1
        if _is_a_name(name := name or above) and _are_a_combatants(figures, headings):
            cells = _cells(figures, headings)
            if cells or name.istitle():
                found.append(TypedLine(range(first, number + 1), name, figures, cells))
        if len(found) > MOST_ROWS:
            raise InvalidError(f"Line {number}: A roster may have {MOST_ROWS:,} combatants.")
    # One alone, straight under what may be a name, is the second line of that creature's block.
    beside = {each.numbers[0] + step for each in found for step in (-1, 1)}
    return [each for each in found if each.numbers[0] in beside or not _is_a_name(tidy[each.numbers[0]])]


def find_typed(line: TypedLine, headings: Headings, report: Report) -> None:
    number = line.numbers[0]
    place = f"Line {number}"
    if line.cells:
        labels, figures = zip(("name", line.name), *line.cells, strict=True)
        header, row = Row(number, [*labels]), Row(number, [*figures])
        columns = headings.columns(Sheet([header, row], typed=True), header, [row], report)
        find_row(row, place, columns, headings, report)
        return
    # On its own line's number, so that a fault names that.
    alone = "\n" * (number - 1) + f"{line.name}\n{line.text}"
    match list(headings.names.stat_blocks(alone)) if headings.names.stat_blocks else []:
        case [block] if not block.fault:
            find_block(block._replace(name=line.name, line=number), place, report)
        case _:
            raise InvalidError(
                f"{place} ({line.name}) cannot be read. Give each stat one plain figure, "
                "and part them with commas, or use a table or a whole stat block."
            )


def is_a_title(line: str) -> bool:
    return bool(_NAME.fullmatch(line.strip(" #*:\r")))


def _are_a_combatants(figures: str, headings: Headings) -> bool:
    """They open with a stat, and have all that the game requires."""
    if not ((first := _FIGURE.match(figures)) and headings.stats_under(first["label"])):
        return False
    stats = {stat for each in _FIGURE.finditer(figures) for stat in headings.stats_under(each["label"])}
    return stats >= set(headings.required) and (bool(headings.required) or len(stats) >= _FEWEST_STATS)


def _splits(words: str) -> Iterator[tuple[str, str]]:
    parts = words.split(" ")
    return ((" ".join(parts[:at]), " ".join(parts[at:])) for at in range(len(parts)))


def _name_apart(text: str, headings: Headings) -> tuple[str, str]:
    if (name := _NAME.match(text)) and (mark := _AFTER_A_NAME.match(text, name.end())):
        return name[0], text[mark.end() :]
    first = _FIGURE.match(text)
    before = (words for words, end in _splits(first["label"] if first else "") if headings.stats_under(end))
    words = next(before, "")
    return words, text[len(words) :].lstrip()


def _is_a_name(words: str) -> bool:
    return bool(_NAME.fullmatch(words)) and not _PART_OF_A_BLOCK.search(words)


def _cells(figures: str, headings: Headings) -> list[tuple[str, str]] | None:
    found = list(_FIGURE.finditer(figures))
    plain = [(each["label"], each["figure"]) for each in found if not each["brackets"]]
    attacks = [each[0].strip(" ,;|.") for each in found if _is_an_attack(each, headings)]
    is_whole = sum(len(each[0]) for each in found) == len(figures) and len(plain) + len(attacks) == len(found)
    # Semicolons and attacks together are a book's way, of which a game's own reader makes more.
    if not is_whole or (attacks and ";" in figures):
        return None
    return [*plain, (STAT, "; ".join(attacks))] if attacks else plain


def _is_an_attack(figure: re.Match[str], headings: Headings) -> bool:
    return bool(_DICE.search(figure["brackets"] or "")) and not headings.stats_under(figure["label"])

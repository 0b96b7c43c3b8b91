"""Combatants who are typed on a line each, as in `Valeros: AC 18, hp 34, CMB +6, CMD 18`."""

import re
from collections.abc import Collection, Sequence
from typing import NamedTuple

from tussle.adapters.formats.roster.attacks import STAT
from tussle.adapters.formats.roster.grid import MOST_ROWS, Row, Sheet
from tussle.adapters.formats.roster.headings import Headings
from tussle.adapters.formats.roster.report import Report
from tussle.adapters.formats.roster.rows import find_row
from tussle.adapters.formats.roster.typed_cells import Cell, cells_in, opens_with_a_stat
from tussle.engine.validation.refusals import InvalidError

_LONGEST_LINE = 400
_WORD = r"[^\W\d][\w\u0300-\u036f'’-]*+"
_BULLET = re.compile(r"^(?:[-•]|\d{1,2}[.)]) ")
_NAME = re.compile(rf"{_WORD}(?: {_WORD}){{0,3}}")
_BEFORE_A_COLON = re.compile(
    r"([^:;| ]++|(?![a-z])[^:;| ]++(?: [^:;| ]++){1,4}?)(?: ?: ?| [-–—] )(?=(?:[-+]?\d++ )?[^\W\d])"
)
_NUMBER = re.compile(r"[-+−–]?\d++(?!d)")
# A heading within a stat block, or a row's first cells.
_NO_NAME = re.compile(
    r",\S|\d\D+\d|\b(?:base|offen[cs]e|defen[cs]es?|stat(?:istic)?s|combat|melee|abilit(?:y|ies)"
    r"|attributes|scores|skills?|saves|throws|maneuvers)\b",
    re.IGNORECASE,
)


class TypedLine(NamedTuple):
    name: str
    first: int
    """The number of the line with the name, which may be the one above."""
    number: int
    cells: list[Cell]


def typed_lines_in(lines: Sequence[str], headings: Headings) -> list[TypedLine]:
    """Those that have the form, some of which may be a stat block's own."""
    found: list[TypedLine] = []
    tidy = {at: _BULLET.sub("", " ".join(line.replace("*", "").split())) for at, line in enumerate(lines, 1)}
    for number, text in tidy.items():
        if len(text) > _LONGEST_LINE:
            continue
        last = found[-1].number if found else 0
        name, figures, is_marked = _name_apart(text, headings)
        is_marked |= name[:1].isupper() and (not tidy.get(number - 1) or number - 1 == last)
        first = number if name else number - 1
        begins_anew = not tidy.get(first - 1) or first - 1 == last
        if not name and begins_anew and _NAME.fullmatch(above := tidy.get(first, "").rstrip(":")):
            name = above
        if name and not _NO_NAME.search(name):
            cells = cells_in(figures, headings)
            found += [TypedLine(name, first, number, cells)] * _has_enough(cells, headings, is_marked)
        if len(found) > MOST_ROWS:
            raise InvalidError(f"Line {number}: A roster may have {MOST_ROWS:,} combatants.")
    return found


def find_typed(line: TypedLine, headings: Headings, report: Report) -> None:
    labels, figures = zip(("name", line.name), *line.cells, strict=True)
    header, row = Row(line.number, [*labels]), Row(line.number, [*figures])
    columns = headings.columns(Sheet([header, row], typed=True), header, [row], report)
    find_row(row, f"Line {line.number}", columns, headings, report)


def is_all_in(stats: Collection[str], line: TypedLine, headings: Headings) -> bool:
    """Whether these have something for each stat that the line gives."""
    meant = (headings.stats_under(label) for label, _ in line.cells)
    return not any(each and each.isdisjoint(stats) for each in meant)


def _name_apart(text: str, headings: Headings) -> tuple[str, str, bool]:
    """The name, the rest, and whether a capital and a colon or dash mark the name as one."""
    if (found := _BEFORE_A_COLON.match(text)) and not _stats_in(cells_in(found[1], headings), headings):
        return found[1], text[found.end() :], not found[1].islower()
    if name := _NAME.match(text):
        words = name[0].split(" ")
        for count in range(len(words) + 1):
            before = " ".join(words[:count])
            rest = text[len(before) :].lstrip(", ")
            if opens_with_a_stat(rest, headings):
                return before, rest, False
    return "", "", False


def _has_enough(cells: list[Cell], headings: Headings, is_marked: bool) -> bool:
    """A stat block's own lines have a stat or two as well."""
    stats = _stats_in([cell for cell in cells if _NUMBER.match(cell[1])], headings)
    required = set(headings.required)
    if is_marked:
        return len(stats) >= 2 or bool(required and stats >= required)
    return stats >= required and len(stats) >= (2 if required else 3)


def _stats_in(cells: list[Cell], headings: Headings) -> set[str]:
    return {stat for label, _ in cells for stat in headings.stats_under(label)} - {STAT}

"""Combatants who are typed on a line each, as in `Valeros: AC 18, hp 34, CMB +6, CMD 18`."""

import re
from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple

from tussle.adapters.formats.roster.attacks import STAT
from tussle.adapters.formats.roster.grid import MOST_COLUMNS, MOST_ROWS, Row, Sheet
from tussle.adapters.formats.roster.headings import Headings
from tussle.adapters.formats.roster.report import Report
from tussle.adapters.formats.roster.rows import find_row
from tussle.engine.validation.refusals import InvalidError

_LONGEST_LINE = 2 * MOST_COLUMNS
_WORD = r"[^\W\d][\w'’-]*+"
_FIGURE = re.compile(
    rf"(?P<label>{_WORD}(?: {_WORD}){{0,5}}+) ?[:=]? ?(?P<figure>[-+−–]?\d++)(?: ?(?:ft|feet)\b\.?)?(?: |$)"
)
_PIECE = re.compile(r"(?:[^,;|()]|\([^()]*+\))++")
_BULLET = re.compile(r"^(?:[-•]|\d{1,2}[.)]) ")
_NAME = re.compile(rf"{_WORD}(?: {_WORD}){{0,3}}")
_BEFORE_A_COLON = re.compile(r"([^:;| ]++|(?![a-z])[^:;| ]++(?: [^:;| ]++){1,4}?)(?: ?:| [-–—]) ?(?=[^\W\d])")
_NUMBER = re.compile(r"[-+−–]?\d++(?!d)")
_DICE = re.compile(r"\dd\d")
_PART_OF_A_BLOCK = re.compile(
    r"\b(?:base|offen[cs]e|defen[cs]es?|stat(?:istic)?s|combat|melee|abilit(?:y|ies)|attributes|scores|skills?"
    r"|saves|throws|maneuvers)\b",
    re.IGNORECASE,
)

Cell = tuple[str, str]
"""A heading, and what stands under it."""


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
        name, figures, is_marked = _name_apart(text, headings)
        first = number if name else number - 1
        begins_anew = not tidy.get(first - 1) or (found and found[-1].number == first - 1)
        if not name and begins_anew and _NAME.fullmatch(above := tidy.get(first, "").rstrip(":")):
            name = above
        if name and not _PART_OF_A_BLOCK.search(name):
            cells = _cells(figures, headings)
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
    if (found := _BEFORE_A_COLON.match(text)) and not _stats_in(_cells(found[1], headings), headings):
        return found[1], text[found.end() :], not found[1].islower()
    if name := _NAME.match(text):
        words = name[0].split(" ")
        for count in range(len(words) + 1):
            before = " ".join(words[:count])
            rest = text[len(before) :].lstrip(", ")
            if (piece := _PIECE.match(rest)) and _stats_in(_figures(piece[0])[:1], headings):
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


def _cells(text: str, headings: Headings) -> list[Cell]:
    pieces = [each.strip(" .") for each in _PIECE.findall(text) if each.strip(" .")]
    cells = [cell for piece in pieces for cell in _figures(piece) or _in_words(piece, headings)]
    attacks = "; ".join(figure for label, figure in cells if label == STAT)
    return [cell for cell in cells if cell[0] != STAT] + [(STAT, attacks)] * bool(attacks)


def _figures(piece: str) -> list[Cell]:
    """If it has nothing else, as in `CMB 6 CMD 18`."""
    found, at = [], 0
    while figure := _FIGURE.match(piece, at):
        found.append((figure["label"], figure["figure"]))
        at = figure.end()
    return found if at == len(piece) else []


def _in_words(piece: str, headings: Headings) -> Iterator[Cell]:
    """Such as `size Small`, `Improved Grapple` or an attack. Anything else is its own heading, and so is named."""
    words = piece.split(" ")
    if headings.stats_under(piece):
        yield piece, "yes"
        return
    for count in range(min(3, len(words) - 1), 0, -1):
        label = " ".join(words[:count]).rstrip(":")
        if stats := headings.stats_under(label):
            if _DICE.search(piece) and "(" in piece and STAT not in stats:
                break
            yield STAT if STAT in stats else label, " ".join(words[count:])
            return
    yield (STAT, piece) if _DICE.search(piece) else (piece, piece)

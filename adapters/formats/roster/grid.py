"""Rows of text, whichever kind of file they came from."""

import re
from dataclasses import dataclass, replace
from itertools import zip_longest
from typing import NamedTuple

from tussle.engine.validation.refusals import InvalidError

MOST_BYTES = 2 << 20
MOST_ROWS = 2000
MOST_COLUMNS = 200
MOST_CELLS = 20_000

_UNSEEN = re.compile("[\u200b\u2060\ufeff\xad]")
_KEPT_AS_TEXT = re.compile(r"""="([^"]*)"|'([-+]?\d+)""")


class Row(NamedTuple):
    number: int
    cells: list[str]

    def cell(self, index: int) -> str:
        return self.cells[index] if index < len(self.cells) else ""


@dataclass(frozen=True)
class Sheet:
    rows: list[Row]
    """Those that hold anything."""
    title: str = ""
    hidden: bool = False
    separator: str = ""
    """In text, where a stray one shifts the cells after it."""
    sideways: bool = False
    keyed: bool = False
    """Its headings are the keys of JSON objects."""
    typed: bool = False
    """It is one line, with a heading before each figure."""

    def turned(self) -> "Sheet":
        """For a sheet that gives each combatant a column."""
        by_number = {row.number: row.cells for row in self.rows[:MOST_COLUMNS] if row.number <= MOST_COLUMNS}
        if len(by_number) < len(self.rows):
            return replace(self, rows=[])
        rows = [by_number.get(number, []) for number in range(1, max(by_number, default=0) + 1)]
        columns = enumerate(zip_longest(*rows, fillvalue=""), 1)
        return replace(self, rows=[Row(n, list(cells)) for n, cells in columns if any(cells)], sideways=True)

    def place(self, row: Row) -> str:
        if self.keyed:
            return "The entries"
        if self.typed:
            return f"Line {row.number}"
        where = f"column {_letters(row.number - 1)}" if self.sideways else f"row {row.number}"
        return f"Sheet {self.title!r}, {where}" if self.title else where[0].upper() + where[1:]

    def across(self, index: int) -> str:
        if self.keyed:
            return f"key {index + 1}"
        if self.typed:
            return f"part {index}"
        return f"row {index + 1}" if self.sideways else f"column {_letters(index)}"


class Rows:
    """Gathers a file's rows, and refuses it as soon as there are too many."""

    def __init__(self) -> None:
        self._rows = self._cells = 0

    def row(self, number: int, cells: list[str]) -> Row | None:
        if not any(cell.strip() for cell in cells):
            return None
        self._rows += 1
        self._cells += sum(map(bool, cells))
        if self._rows > MOST_ROWS or self._cells > MOST_CELLS or any(cells[MOST_COLUMNS:]):
            raise InvalidError(
                f"Row {number}: A roster may have {MOST_ROWS:,} rows, {MOST_COLUMNS} columns and "
                f"{MOST_CELLS:,} filled cells. Copy the combatants into a file of their own."
            )
        return Row(number, [_tidied(cell) for cell in cells[:MOST_COLUMNS]])


def _tidied(cell: str) -> str:
    cell = _UNSEEN.sub("", cell).replace("\xa0", " ").strip()
    kept = _KEPT_AS_TEXT.fullmatch(cell)
    return kept[1] or kept[2] or "" if kept else cell


def _letters(index: int) -> str:
    return (_letters(index // 26 - 1) if index >= 26 else "") + chr(ord("A") + index % 26)

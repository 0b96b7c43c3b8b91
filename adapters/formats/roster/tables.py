"""The combatants in a sheet, which may hold several tables, with titles, totals and notes round them."""

import re

from tussle.adapters.formats.roster.cells import is_blank
from tussle.adapters.formats.roster.grid import Row, Sheet
from tussle.adapters.formats.roster.headings import Headings, is_figure
from tussle.adapters.formats.roster.report import Choice, Report
from tussle.adapters.formats.roster.rows import find_row
from tussle.engine.validation.refusals import InvalidError

_TOTAL = re.compile(
    r"(?:(?:grand |sub-?)?totals?|sum|summe|gesamt|average|avg|mean|median)\W*(?:\(.*\)|\d+ \w+)?",
    re.IGNORECASE,
)
_NOTE = re.compile(r"^(?:[#*(]|//|notes?\b|end of\b|page \d)|:|[.!]$|(?:\S+\s+){4}", re.IGNORECASE)
_MEANT_AS_FIGURE = re.compile(r"#[A-Z]|(?:step\s*)?[-+−~(]?\d", re.IGNORECASE)
_LONE_CELL = [Choice("combatant", "a combatant"), Choice("ignore", "a title or a note: leave it out")]


def read_sheet(sheet: Sheet, headings: Headings, report: Report) -> None:
    tables: list[tuple[Row, list[Row]]] = []
    for row in sheet.rows:
        if headings.count(row.cells) and not (tables and _is_of_the_table(row, tables[-1][0])):
            if tables and tables[-1][1] and sum(map(bool, tables[-1][1][-1].cells)) == 1:
                _leave_out(sheet, tables[-1][1].pop(), "a title", report)
            tables.append((row, []))
        elif tables:
            tables[-1][1].append(row)
        else:
            _leave_out(sheet, row, "a title", report)
    for header, body in tables:
        if rows := _combatants(sheet, header, body, report):
            columns = headings.columns(sheet, header, rows, report)
            for row in () if report.open else rows:
                _check_width(sheet, header, row, report)
                find_row(row, sheet.place(row), columns, headings, report)


def _is_of_the_table(row: Row, header: Row) -> bool:
    """A combatant may be called Monster, and carry Armor."""
    return row.cells != header.cells and any(map(is_figure, row.cells))


def _combatants(sheet: Sheet, header: Row, body: list[Row], report: Report) -> list[Row]:
    kept = []
    last = max((row.number for row in body if any(map(is_figure, row.cells))), default=0)
    below = False
    for above, row in zip([header, *body], body, strict=False):
        filled = [cell for cell in row.cells if not is_blank(cell)]
        below = below or (0 < last < row.number and row.number > above.number + 1)
        if not filled:
            continue
        is_prose = not any(map(is_figure, filled[1:])) and (below or _NOTE.search(filled[0][:200]))
        is_plainly_prose = is_prose and not any(map(_MEANT_AS_FIGURE.match, filled[1:]))
        if _TOTAL.fullmatch(filled[0]):
            _leave_out(sheet, row, "a total", report)
        elif is_plainly_prose or (
            (is_prose or len(filled) == 1) and _is_left_out(sheet, row, filled, report)
        ):
            _leave_out(sheet, row, "a note", report)
        else:
            kept.append(row)
    return kept


def _is_left_out(sheet: Sheet, row: Row, filled: list[str], report: Report) -> bool:
    name = "_".join(re.findall(r"\w+", sheet.place(row).lower()))
    question = f"{sheet.place(row)} has only {' '.join(filled)[:60]!r}. What is it?"
    return report.ask(name, question, _LONE_CELL) == "ignore"


def _leave_out(sheet: Sheet, row: Row, what: str, report: Report) -> None:
    text = " ".join(filter(None, row.cells))
    report.assumed.append(f"{sheet.place(row)} is left out as {what}: {text[:60]!r}.")


def _check_width(sheet: Sheet, header: Row, row: Row, report: Report) -> None:
    """In text, a separator too many or too few puts figures under the wrong headings."""
    if not sheet.separator or sheet.sideways:
        return
    width = max(at for at, heading in enumerate(header.cells, 1) if heading)
    spaced = sheet.separator.startswith(" ")
    if any(row.cells[len(header.cells) :]) or (spaced and len(row.cells) < width):
        fix = (
            "Put - in an empty cell, or part the cells with tabs"
            if spaced
            else f"Put quotes round a cell that has {sheet.separator!r} in it, or add a heading"
        )
        raise InvalidError(f"{sheet.place(row)} has {len(row.cells)} cells under {width} headings. {fix}.")
    if len(row.cells) < width:
        report.assumed.append(f"{sheet.place(row)} is short of cells, so its last are taken to be empty.")

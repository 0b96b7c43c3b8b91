"""Combatants from people's own files: spreadsheets, pasted tables, stat blocks and JSON."""

from collections.abc import Mapping
from types import MappingProxyType

from tussle.adapters.formats.roster import delimited, other_formats, records
from tussle.adapters.formats.roster.blocks import find_block
from tussle.adapters.formats.roster.grid import MOST_BYTES, Sheet
from tussle.adapters.formats.roster.headings import Headings
from tussle.adapters.formats.roster.parts import parts_of
from tussle.adapters.formats.roster.picking import enter_picked
from tussle.adapters.formats.roster.report import Choice, Question, Report, Roster
from tussle.adapters.formats.roster.tables import read_sheet
from tussle.adapters.formats.roster.typed_lines import find_typed
from tussle.engine.rules.ruleset import Ruleset
from tussle.engine.validation.refusals import InvalidError
from tussle.projections.wording import listed

__all__ = ["MOST_BYTES", "Choice", "Question", "Roster", "read_roster"]


def read_roster(
    data: bytes,
    rules: Ruleset,
    *,
    filename: str | None = None,
    answers: Mapping[str, str] = MappingProxyType({}),
) -> Roster:
    """Every combatant, or the questions to answer first, or InvalidError. `filename` is for messages."""
    report = Report(rules, answers)
    try:
        _read(data, Headings(rules), report)
        enter_picked(report)
        return report.roster()
    except InvalidError as fault:
        raise (fault.reworded(f"{filename[:200]}: ") if filename else fault) from None


def _read(data: bytes, headings: Headings, report: Report) -> None:
    if len(data) > MOST_BYTES:
        raise InvalidError(f"The file is too big. A roster may take {MOST_BYTES >> 20} MB.")
    other_formats.refuse_file(data)
    if data.startswith(b"PK\x03\x04"):
        from tussle.adapters.formats.roster.workbook import sheets_of

        _read_sheets(sheets_of(data), headings, report)
        return
    text = delimited.text_of(data, report)
    if records.is_structured(text):
        records.find_records(text, headings, report)
        return
    delimited.check_size(text)
    typed, table, blocks = parts_of(text, headings, report)
    for line in typed:
        find_typed(line, headings, report)
    if table.strip():
        sheet = delimited.sheet_of(table, headings)
        if not sheet.rows:
            other_formats.refuse_text(text)
        _read_sheets([sheet], headings, report)
    for block in blocks:
        find_block(block, f"Line {block.line}", report)
    report.found.sort(key=lambda each: each.line)


def _read_sheets(sheets: list[Sheet], headings: Headings, report: Report) -> None:
    upright = [sheet if headings.head(sheet) else sheet.turned() for sheet in sheets if not sheet.hidden]
    usable = [sheet for sheet in upright if headings.head(sheet)]
    if not usable:
        raise InvalidError(_no_headings(headings))
    if len(usable) > 1:
        choices = [Choice(str(number), sheet.title) for number, sheet in enumerate(usable, 1)]
        answer = report.ask("sheet", "Which sheet holds the combatants?", [*choices, Choice("all", "all")])
        if answer is None:
            return
        usable = usable if answer == "all" else [usable[int(answer) - 1]]
    read = {sheet.title for sheet in usable}
    if left_out := [repr(sheet.title) for sheet in sheets if sheet.title not in read and sheet.rows]:
        report.assumed.append(f"Sheets left out: {listed(left_out)}.")
    for sheet in usable:
        read_sheet(sheet, headings, report)


def _no_headings(headings: Headings) -> str:
    blocks = ", and no stat block" if headings.names.stat_blocks else ""
    return (
        f"There is no row of headings{blocks}. Above the combatants, put a row such as: "
        f"{', '.join(['name', *(headings.required or headings.kinds)])}."
    )

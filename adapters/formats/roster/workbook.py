"""The sheets of an .xlsx workbook, with each formula as its last result."""

import warnings
from collections.abc import Iterator
from contextlib import closing
from io import BytesIO
from typing import Any
from zipfile import ZipFile

from openpyxl import load_workbook

from tussle.adapters.formats.roster.grid import Row, Rows, Sheet
from tussle.engine.validation.refusals import InvalidError

_MOST_UNPACKED = 8 << 20
_MOST_SHEETS = 50
_LAST_ROW = 1 << 20
_MOST_CELLS_PASSED = 2_000_000
_NO_RESULT = "#a formula with no saved result: open the workbook and save it again"


def sheets_of(data: bytes) -> list[Sheet]:
    try:
        _check_archive(data)
        with (
            warnings.catch_warnings(action="ignore"),
            closing(
                load_workbook(BytesIO(data), read_only=True, data_only=True, keep_links=False)
            ) as results,
            closing(load_workbook(BytesIO(data), read_only=True, keep_links=False)) as formulas,
        ):
            if len(results.worksheets) > _MOST_SHEETS:
                raise InvalidError(f"A workbook may have {_MOST_SHEETS} sheets.")
            reader = _Reader()
            return [
                Sheet(list(reader.rows(sheet, written)), sheet.title, hidden=sheet.sheet_state != "visible")
                for sheet, written in zip(results.worksheets, formulas.worksheets, strict=True)
            ]
    except InvalidError:
        raise
    except Exception:  # noqa: BLE001 - openpyxl lets through whatever a damaged part happens to raise.
        raise InvalidError("The workbook is damaged. Save it again, as .xlsx or CSV.") from None


def _check_archive(data: bytes) -> None:
    with ZipFile(BytesIO(data)) as archive:
        parts = archive.infolist()
    if not any(part.filename.startswith("xl/") and part.filename.endswith("workbook.xml") for part in parts):
        raise InvalidError("This is not an .xlsx workbook. Save .ods, .numbers or .xlsb as .xlsx or CSV.")
    # zipfile never unpacks more of a part than the size that it declares.
    if sum(part.file_size for part in parts) > _MOST_UNPACKED:
        raise InvalidError(
            f"Unpacked, the workbook is over {_MOST_UNPACKED >> 20} MB. Copy the combatants into a new one."
        )


class _Reader:
    def __init__(self) -> None:
        self._rows = Rows()
        self._passed = 0

    def rows(self, results: Any, formulas: Any) -> Iterator[Row]:
        for sheet in (results, formulas):
            sheet.reset_dimensions()  # Some programs declare a size that leaves rows out.
        for number, (cells, written) in enumerate(zip(results.rows, formulas.rows, strict=True), 1):
            self._passed += len(cells) + 1
            if number > _LAST_ROW or self._passed > _MOST_CELLS_PASSED:
                raise InvalidError(f"Sheet {results.title!r} is too big. Copy the combatants into a new one.")
            if cells and (row := self._rows.row(number, list(map(_text, cells, written)))):
                yield row


def _text(cell: Any, written: Any) -> str:
    if cell.value is None:
        return _NO_RESULT if written.data_type == "f" and cell.data_type != "str" else ""
    return f"{cell.value:.15g}" if isinstance(cell.value, float) else str(cell.value)

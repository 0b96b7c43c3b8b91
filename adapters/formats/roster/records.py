"""Combatants in JSON, or in a scenario: as a scenario gives them, as a game's own creatures, or as flat rows."""

import json
import re
from collections.abc import Callable
from functools import partial
from typing import Any

from tussle.adapters.formats.roster.blocks import find_block
from tussle.adapters.formats.roster.grid import MOST_ROWS, Rows, Sheet
from tussle.adapters.formats.roster.headings import Headings
from tussle.adapters.formats.roster.report import Found, Report
from tussle.adapters.formats.roster.rows import find_row
from tussle.adapters.formats.scenario import json_format, toml_format, yaml_format
from tussle.adapters.formats.scenario.document import ReadingError
from tussle.adapters.formats.scenario.fitting import Fitter, SameKeyError, as_typed, fields_of
from tussle.adapters.formats.scenario.words import squashed
from tussle.engine.play.set_up import Entrant
from tussle.engine.validation.checking import read
from tussle.engine.validation.refusals import InvalidError
from tussle.events.state import Fields
from tussle.projections.wording import listed

_FORMATS: dict[re.Pattern[str], Callable[[str], Any]] = {
    re.compile(r'\A\s*+(?:\[\s*+)?\{\s*+["}]|\A\s*+\[\s*+\]'): json_format.parse,
    re.compile(r"^\[\[combatants\]\]", re.MULTILINE): toml_format.parse,
    re.compile(r"^combatants: *+(?:\[|(?:#.*+)?\n\s*+[-#])", re.MULTILINE): partial(
        yaml_format.parse, keep_spelling=True
    ),
}
_LISTS = ("combatants", "members", "creatures", "monsters", "monster", "results")


def is_structured(text: str) -> bool:
    return any(opening.search(text) for opening in _FORMATS)


def find_records(text: str, headings: Headings, report: Report) -> None:
    parse = next(parse for opening, parse in _FORMATS.items() if opening.search(text))
    try:
        records = _records(parse(text), report)
    except ReadingError as fault:
        raise InvalidError(f"Line {fault.line}: {fault}" if fault.line else str(fault)) from None
    if not 0 < len(records) <= MOST_ROWS:
        raise InvalidError(
            f"It lists {len(records):,} combatants. A roster may have from 1 to {MOST_ROWS:,}."
        )
    flat = {}
    read_creature = headings.names.json_creature
    for number, record in enumerate(records, 1):
        place = f"Entry {number}"
        if not isinstance(record, dict):
            raise InvalidError(f"{place} is no combatant. Give each as a map, with a name and stats.")
        if _is_an_entrant(record):
            _find_entrant(record, number, report)
        elif read_creature and (block := read_creature(as_typed(record))):
            find_block(block._replace(line=number), place, report)
        else:
            flat[number] = as_typed(record)
    if flat:
        _find_rows(flat, headings, report)
    report.found.sort(key=lambda each: each.line)


def _records(document: Any, report: Report) -> list[Any]:
    if not isinstance(document, dict):
        return document if isinstance(document, list) else []
    keys = {squashed(key): key for key in document}
    if listing := next((keys[key] for key in _LISTS if isinstance(document.get(keys.get(key)), list)), None):
        game = squashed(str(document.get(keys.get("ruleset")) or report.rules.name))
        if game not in (squashed(report.rules.name), squashed(report.rules.title)):
            raise InvalidError(f"These combatants are for {game[:60]!r}, not for {report.rules.name}.")
        if others := [key[:60] for key in document if key not in (listing, keys.get("ruleset"))]:
            report.assumed.append(f"Not used: {listed(others[:20])}.")
        return list(document[listing])
    if document and "stats" not in keys and all(isinstance(each, dict) for each in document.values()):
        return [{"name": name} | each for name, each in document.items()]
    return [document]


def _is_an_entrant(record: Fields) -> bool:
    keys = set(map(squashed, record))
    return keys <= fields_of(Entrant).keys() or ("stats" in keys and isinstance(record.get("stats"), dict))


def _find_entrant(record: Fields, number: int, report: Report) -> None:
    def enter(_: str) -> None:
        try:
            entrant = Fitter().fit(record, {**fields_of(Entrant), "stats": fields_of(report.rules.stats)}, ())
            read(entrant, Entrant)
        except SameKeyError as same:
            raise InvalidError(f"Entry {number}: {str(same.path[-1])[:60]!r} is given twice.") from None
        except InvalidError as fault:
            raise fault.reworded(f"Entry {number}: ") from None
        given = {field: value for field, value in entrant.items() if value is not None}
        report.enter({"stats": {}} | given, f"Entry {number}")

    names = {squashed(key): as_typed(value) for key, value in record.items()}
    report.found.append(
        Found(str(names.get("name") or names.get("id") or names.get("creature") or number), number, enter)
    )


def _find_rows(records: dict[int, Fields], headings: Headings, report: Report) -> None:
    """Their keys are read as a table's headings."""
    keys = list(dict.fromkeys(key for record in records.values() for key in record))
    rows = Rows()
    header = rows.row(0, keys)
    if not header or not headings.count(header.cells):
        raise InvalidError(
            f"This is JSON of a shape that {report.rules.name} does not read. "
            'Give a list such as [{"name": "Mica", "stats": {...}}], a table, or the text of a stat block.'
        )
    filled = (rows.row(number, [_cell(each.get(key)) for key in keys]) for number, each in records.items())
    body = [row for row in filled if row]
    columns = headings.columns(Sheet([header, *body], keyed=True), header, body, report)
    for row in body:
        find_row(row, f"Entry {row.number}", columns, headings, report)


def _cell(value: Any) -> str:
    if isinstance(value, list) and all(isinstance(each, str) for each in value):
        return "".join(f"{each};" for each in value) or "none"
    return value if isinstance(value, str) else "" if value is None else json.dumps(value, ensure_ascii=False)

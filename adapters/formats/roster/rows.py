"""One row of a table as a combatant."""

import re
from collections.abc import Sequence
from typing import Any

from msgspec import inspect

from tussle.adapters.formats.roster.attacks import STAT
from tussle.adapters.formats.roster.cells import CellError, NoFigureError, is_blank, value_of
from tussle.adapters.formats.roster.grid import Row
from tussle.adapters.formats.roster.headings import Column, Headings
from tussle.adapters.formats.roster.report import Choice, Found, Report
from tussle.adapters.formats.scenario.words import whole_number
from tussle.engine.reading.stat_names import words_of
from tussle.engine.validation.refusals import InvalidError
from tussle.events.state import Fields

_TWO_FIGURES = re.compile(r"([-+−–]?\d++) ?\(([-+−–]?\d++)\)")
_WITH_UNIT = re.compile(r"(\d++) ?([^\W\d]++)\.?")
_WHICH = [Choice("first", "the first"), Choice("second", "the one in brackets")]


def find_row(row: Row, place: str, columns: Sequence[Column], headings: Headings, report: Report) -> None:
    own = {each.meaning.stat: row.cell(each.at) for each in columns if not each.is_stat}
    name = own.get("name") or own.get("id") or place
    report.found.append(Found(name, row.number, lambda _: _enter(row, place, columns, headings, report)))


def _enter(row: Row, place: str, columns: Sequence[Column], headings: Headings, report: Report) -> None:
    own: Fields = {}
    stats: Fields = {}
    for column in columns:
        text, field = row.cell(column.at), column.meaning.stat
        if not text or (is_blank(text) and (column.is_stat or field != "name")):
            if column.is_stat and not column.attacks:
                report.assumed.append(f"Where {column.place} is empty, the default applies.")
            continue
        try:
            if not column.is_stat:
                own[field] = value_of(text, inspect.BoolType() if field == "hidden" else inspect.StrType())
            elif column.attacks:
                _add_attacks(row, place, column, stats.setdefault(field, []), headings, report)
            elif (value := _stat(text, column, headings, report)) is not None:
                stats[field] = value
        except CellError as wanted:
            holds = f"{place}, {column.place} holds {text[:80]!r}"
            if not isinstance(wanted, NoFigureError) or field in headings.required or column.attacks:
                raise InvalidError(f"{holds}. Give {wanted}.") from None
            report.assumed.append(f"{holds}, which is no figure, so the default applies.")
    if stats.get(STAT) == []:
        del stats[STAT]
    if "name" not in own and "id" not in own:
        raise InvalidError(f"{place} has no name. Give it one, or delete it.")
    if not report.open:
        report.enter(own | {"stats": stats}, place, {each.meaning.stat: each.place for each in columns})


def _add_attacks(
    row: Row, place: str, column: Column, saved: list[Any], headings: Headings, report: Report
) -> None:
    assert column.attacks
    text = row.cell(column.at)
    found = (
        [headings.attacks.across(row, column.attacks)]
        if column.attacks.parts
        else headings.attacks.in_cell(text)
    )
    if found is None:
        report.assumed.append(
            f"{place}, {column.place} is left out, as it cannot be read as attacks: {text[:60]!r}."
        )
    # A full attack lists the single attack again.
    above = {_named(each) for each in saved}
    saved += [each for each in found or () if column.attacks.parts or _named(each) not in above]


def _named(attack: Any) -> str:
    return str(attack.get("name") if isinstance(attack, dict) else attack).casefold().removesuffix("s")


def _stat(text: str, column: Column, headings: Headings, report: Report) -> Any:
    stat, convert = column.meaning.stat, column.meaning.convert
    read = headings.names.cells.get(stat)
    if read and whole_number(text) is None and (value := read(text)) is not None:
        if value == []:
            report.assumed.append(f"{text[:60]!r} in {column.place} has nothing that the rules use.")
        return None if value == [] else value
    if (measure := _WITH_UNIT.fullmatch(text)) and measure[2].lower() in headings.units:
        text = measure[1]
    elif two := _TWO_FIGURES.fullmatch(text):
        question = f"There are two figures in {column.place}. Which is the {stat.replace('_', ' ')}?"
        if not (which := report.ask("_".join(words_of(column.place)), question, _WHICH)):
            return None
        text = two[1 if which == "first" else 2]
    value = value_of(text, headings.kinds[stat])
    return convert(value) if convert and value is not None else value

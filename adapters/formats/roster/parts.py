"""Telling apart the tables, stat blocks and typed lines of one paste."""

from bisect import bisect
from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

from tussle.adapters.formats.roster import delimited
from tussle.adapters.formats.roster.headings import Headings
from tussle.adapters.formats.roster.report import Report
from tussle.adapters.formats.roster.typed_lines import TypedLine, is_a_title, typed_lines_in
from tussle.engine.reading.stat_names import StatBlock
from tussle.engine.validation.refusals import InvalidError

_TRIES = 3


class Parts(NamedTuple):
    typed: list[TypedLine]
    table: str
    blocks: Sequence[StatBlock]


def parts_of(text: str, headings: Headings, report: Report) -> Parts:
    lines = text.split("\n")
    # Headings make only so many guesses, and prose must not use up a table's.
    likely = typed_lines_in(lines, Headings(report.rules))
    parts = _with_typed(likely, lines, headings) or Parts([], *_table_and_blocks(text, headings))
    read = {block.line for block in parts.blocks} | {each.numbers[0] for each in parts.typed}
    report.assumed += [
        f"Line {each.numbers[-1]} is not taken for a combatant called {each.name}. If it is one, put it last."
        for each in likely
        if read.isdisjoint(each.numbers)
    ]
    return parts


def _with_typed(typed: list[TypedLine], lines: list[str], headings: Headings) -> Parts | None:
    """A line is a combatant of its own only if the rest reads without it. Each try has fewer of them."""
    for _ in range(_TRIES):
        if not typed:
            break
        rest = _without(typed, lines)
        if not (parts := _beside(typed, rest, headings)):
            # A stat block's own line is likeliest to be one that has only what the game requires.
            typed = [each for each in typed if len(each.cells or ()) > len(headings.required)]
        elif (typed := _standing_apart(parts, rest, headings)) == parts.typed:
            return parts
    return None


def _beside(typed: list[TypedLine], rest: list[str], headings: Headings) -> Parts | None:
    if all(is_a_title(line) for line in rest if line.strip()):
        return Parts(typed, "", ())
    try:
        table, blocks = _table_and_blocks(text := "\n".join(rest), headings)
    except InvalidError:
        return None
    is_unread = not (blocks or delimited.tables_apart(text, headings)[0].strip())
    return None if is_unread or any(block.fault for block in blocks) else Parts(typed, table, blocks)


def _without(typed: list[TypedLine], lines: list[str]) -> list[str]:
    """A title straight above them goes too. The other lines keep their numbers."""
    taken = {number for each in typed for number in each.numbers}
    return [
        "" if number in taken or (number + 1 in taken and is_a_title(line)) else line
        for number, line in enumerate(lines, 1)
    ]


def _standing_apart(parts: Parts, rest: list[str], headings: Headings) -> list[TypedLine]:
    """Those that are followed by nothing that could be their own."""
    in_tables = delimited.tables_apart("\n".join(rest), headings)[0].split("\n")
    opening = {block.line for block in parts.blocks} | {at for at, line in enumerate(in_tables, 1) if line}
    filled = [
        at for at, line in enumerate(rest, 1) if at in opening or (line.strip() and not is_a_title(line))
    ]
    return [
        each
        for each in parts.typed
        if (at := bisect(filled, each.numbers[-1])) == len(filled) or filled[at] in opening
    ]


def _table_and_blocks(text: str, headings: Headings) -> tuple[str, Sequence[StatBlock]]:
    if not (find_blocks := headings.names.stat_blocks) or delimited.is_sideways(text, headings):
        return text, ()
    tables, rest = delimited.tables_apart(text, headings)
    if not tables.strip():
        blocks = find_blocks(text)
        return "" if blocks else text, blocks
    # A note under a table may begin with a label, and is not a faulty stat block for that.
    with suppress(InvalidError):
        if blocks := [block for block in find_blocks(rest) if len(block.stats) > 1]:
            return tables, blocks
    return text, ()

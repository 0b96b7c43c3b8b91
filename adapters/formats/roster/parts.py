"""Telling apart the tables, stat blocks and typed lines of one paste."""

from bisect import bisect
from collections import Counter, deque
from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

from tussle.adapters.formats.roster import delimited
from tussle.adapters.formats.roster.headings import Headings
from tussle.adapters.formats.roster.report import Choice, Report
from tussle.adapters.formats.roster.typed_lines import TypedLine, is_all_in, typed_lines_in
from tussle.engine.reading.stat_names import StatBlock
from tussle.engine.validation.refusals import InvalidError

_WHAT = [Choice("combatant", "a combatant"), Choice("block", "part of the stat block above it")]
_HEAD_LINES = 3
"""So many lines above the one from which a block is counted may have its name and kind."""

Lines = dict[int, str]
"""By their numbers."""


class Parts(NamedTuple):
    typed: list[TypedLine]
    table: str
    blocks: Sequence[StatBlock]


def parts_of(text: str, headings: Headings, report: Report) -> Parts:
    # Headings make only so many guesses, and prose must not use up a table's.
    typed = typed_lines_in(text.split("\n"), Headings(report.rules))
    lines = dict(enumerate(text.split("\n"), 1))
    if typed:
        own = _of_their_own(typed, lines, headings)
        typed = _confirmed(own, lines, headings, report)
        if typed and typed != own:  # A line that is given back to its block may make that whole.
            typed = _of_their_own(typed, lines, headings)
    if report.open:
        return Parts([], "", ())
    if not typed:
        return Parts([], *_table_and_blocks(text, headings))
    rest = _without(lines, _numbers_of(typed))
    tables = _in_tables(rest, headings)
    left_out = _after(typed, rest, tables | {each.line for each in _blocks_in(rest, headings)})
    report.assumed += [f"Line {at} is left out: {lines[at].strip()[:60]!r}." for at in sorted(left_out)]
    table, blocks = _table_and_blocks(_joined(_without(rest, left_out)), headings)
    return Parts(typed, table if tables else "", blocks)


def _of_their_own(typed: list[TypedLine], lines: Lines, headings: Headings) -> list[TypedLine]:
    """Those that are neither a table's rows nor the beginning of a stat block."""
    rows, numbers = _in_tables(lines, headings), _numbers_of(typed)
    typed = [each for each in typed if each.number not in rows]
    going_on = {at - 1 for at, line in lines.items() if _has_figures(line) and at not in numbers}
    typed = _not_blocks(typed, lines, going_on, headings)
    # A short block may have been hidden by a whole line above it.
    whole = [each for each in typed if each.number not in going_on]
    longer = [each for each in typed if each.number in going_on]
    if whole and longer:
        longer = _not_blocks(longer, _without(lines, _numbers_of(whole)), going_on, headings)
    return sorted([*whole, *longer], key=lambda each: each.number)


def _not_blocks(
    typed: list[TypedLine], lines: Lines, going_on: set[int], headings: Headings
) -> list[TypedLine]:
    """A line with which the game's own reader begins a block is left to it, unless it loses more.

    `going_on` are the lines that have more figures straight under them.
    """
    blocks = _blocks_in(lines, headings)
    starts = [each.line for each in blocks]
    within = {each.number: bisect(starts, each.number) - 1 for each in typed}
    sharing = Counter(within.values())
    ends = [*starts[1:], len(lines) + 1]

    def begins_a_block(line: TypedLine) -> bool:
        at = within[line.number]
        if (
            at < 0
            or sharing[at] > 1
            or any(_has_figures(lines[each]) for each in range(starts[at] + 1, line.first))
        ):
            return False
        block, is_under_its_name = blocks[at], line.first < line.number
        goes_on = line.number in going_on and line.number + 1 < ends[at]
        if block.fault:  # If more of it follows, the fault says best what it lacks.
            return is_under_its_name and goes_on
        is_named = is_under_its_name or block.name.casefold() == line.name.casefold()
        if goes_on:
            return is_named or block.line < line.first
        return is_named and is_all_in(block.stats, line, headings)

    return [each for each in typed if not begins_a_block(each)]


def _confirmed(typed: list[TypedLine], lines: Lines, headings: Headings, report: Report) -> list[TypedLine]:
    """Under a stat block, `Raging: AC 14, CMB +9, CMD 19` has the form of a hero."""
    rest = _without(lines, _numbers_of(typed))
    rest = _without(rest, _in_tables(rest, headings))
    first_figures = next((at for at, line in rest.items() if _has_figures(line)), len(lines))

    def is_a_combatant(line: TypedLine) -> bool:
        question = f"Line {line.number} gives figures for {line.name!r}. What is that?"
        return (
            line.number <= first_figures or report.ask(f"line_{line.number}", question, _WHAT) == "combatant"
        )

    return [each for each in typed if is_a_combatant(each)]


def _after(typed: list[TypedLine], rest: Lines, openings: set[int]) -> set[int]:
    """The lines under a typed one, which must not be taken for those of the stat block above it."""
    numbers = {each.number for each in typed}
    found: set[int] = set()
    latest: deque[int] = deque(maxlen=_HEAD_LINES)
    is_after = True
    for at, line in rest.items():
        if at in openings:
            found -= {each for each in latest if not _has_figures(rest[each])}
        if at in openings or at in numbers:
            is_after = at in numbers
            latest.clear()
        elif is_after and line.strip():
            found.add(at)
            latest.append(at)
    return found


def _blocks_in(lines: Lines, headings: Headings) -> list[StatBlock]:
    """Empty if they cannot be read, which is told when they are read for good."""
    with suppress(InvalidError):
        return sorted(_table_and_blocks(_joined(lines), headings)[1], key=lambda each: each.line)
    return []


def _in_tables(lines: Lines, headings: Headings) -> set[int]:
    tables, _ = delimited.tables_apart(_joined(lines), headings)
    return {at for at, line in enumerate(tables.split("\n"), 1) if line}


def _numbers_of(typed: list[TypedLine]) -> set[int]:
    return {number for each in typed for number in (each.first, each.number)}


def _without(lines: Lines, numbers: set[int]) -> Lines:
    return lines | dict.fromkeys(numbers, "")


def _joined(lines: Lines) -> str:
    return "\n".join(lines.values())


def _has_figures(line: str) -> bool:
    return any(map(str.isdigit, line))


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

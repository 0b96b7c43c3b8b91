"""Creatures as the books and blogs print them, each found under its name."""

import re
from collections.abc import Iterable, Iterator
from itertools import groupby

from tussle.engine.api import StatBlock
from tussle.engine.rulesets.earthdawn.headings import ATTRIBUTES
from tussle.engine.rulesets.earthdawn.printed_attacks import ATTACK, powers_in
from tussle.engine.rulesets.earthdawn.stat_entries import Block
from tussle.engine.rulesets.earthdawn.stat_lines import Entry, Line, lines_of

_OPENERS = {"challenge", "dexterity", "physical_defense", "mystic_defense", *ATTRIBUTES.values()}
_DESCRIPTION = re.compile(r"(?:An?|The|This|These|It) [a-z]")
_NO_NAME = re.compile(r":|\.$|\(\d+\)|\bCircle\b|^(?:Attributes|Statistics|Stats|Game Statistics)$|^[\W_]+$")
_WRAPPED = 35
"""A line of prose this long that ends with no stop goes on in the next."""


def read_stat_blocks(text: str) -> list[StatBlock]:
    return [block.finished() for block in _blocks(text) if block.figures or block.attacks or block.fault]


def _blocks(text: str) -> Iterator[Block]:
    block = Block("", 1)
    prose: list[Line] = []
    for has_stats, group in groupby(_with_attacks_marked(lines_of(text)), lambda line: bool(line.entries)):
        lines = list(group)
        if not has_stats:
            prose = lines
            continue
        awaits_stats = "name" in block.labels and not _OPENERS & block.labels.keys()
        heading = _heading(prose)
        if heading and not awaits_stats and any(_keys(line) & _OPENERS for line in lines):
            at = prose.index(heading)
            block.take_prose(prose[:at])
            yield block
            block, prose = Block(heading.text, lines[0].number), prose[at + 1 :]
        block.take_prose(prose)
        prose = []
        for line in lines:
            if "name" in _keys(line) and block.labels.keys() & {"name", *_OPENERS}:
                yield block
                block = Block("", line.number)
            for entry in line.entries:
                block.take(entry, line.number)
    block.take_prose(prose)
    yield block


def _with_attacks_marked(lines: Iterable[Line]) -> Iterator[Line]:
    """Attacks may run on below the Actions line."""
    go_on = False
    for line in lines:
        if go_on and _keys(line) <= {None, "unarmed_step"} and _is_attacks(line.text):
            yield line._replace(entries=[Entry("Attacks", "attacks", line.text)])
        else:
            go_on = bool(_keys(line) & {"actions", "attacks"})
            yield line


def _keys(line: Line) -> set[str | None]:
    return {entry.key for entry in line.entries}


def _is_attacks(text: str) -> bool:
    has_damage = any(each["damage"] or each["bare_damage"] for each in ATTACK.finditer(text))
    return has_damage and not ATTACK.sub("", text).strip(" ,;.")


def _heading(prose: list[Line]) -> Line | None:
    """The nearest line that could be a name, and is no description if another is not."""
    names = [line for at, line in enumerate(prose) if _is_a_name(line) and not _is_wrapped(prose, at)][::-1]
    return next((line for line in names if not _DESCRIPTION.match(line.text)), names[0] if names else None)


def _is_a_name(line: Line) -> bool:
    return len(line.text.split()) <= 8 and not _NO_NAME.search(line.text) and not powers_in(line.text)


def _is_wrapped(prose: list[Line], at: int) -> bool:
    """Whether a line is a piece of a paragraph."""
    text, above = prose[at].text, prose[at - 1].text if at else ""
    runs_on = len(text) >= _WRAPPED and any(line.text[0].islower() for line in prose[at + 1 : at + 2])
    return runs_on or (text[0].islower() and len(above) >= _WRAPPED and above[-1] not in ".!?")

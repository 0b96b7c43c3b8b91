"""The name that stands above a block, or in a heading further up."""

import re
from collections.abc import Mapping
from typing import NamedTuple

from tussle.engine.rulesets.d20.stat_text.names import ANY_BLOCKS_HEADING, is_a_title, name_from, name_in
from tussle.engine.rulesets.dnd5e.stat_blocks.entries import (
    KIND,
    LABEL,
    SIZE,
)
from tussle.engine.rulesets.dnd5e.stat_blocks.markup import BOLD, Emphasis
from tussle.engine.rulesets.dnd5e.stat_blocks.paragraphs import SECTION

_DETAIL = re.compile(
    rf"(?:{SIZE}) (?:\w+.*,|[a-z])|{SECTION}$|(?:Legacy|Source)\b|(?:Size|Type|Alignment|Role|Level)\b:?(?:\s|$)|"
    r"(?i:(?:(?:Typically|Any|Lawful|Neutral|Chaotic|Good|Evil|Unaligned|Alignment) ?)++$)|"
    r"Str(?:ength)?[:.]?\s++(?:[-+\d(]|(?i:Dex))|STR\b"
)
_DETAIL_UNLESS_A_HEADING = re.compile(rf"{KIND}\w{{0,3}}(?: \(.*)?$|(?:{SIZE}|\w+ of)$|[\w ]{{1,20}}: ")
_LINE = re.compile(r"^.+", re.MULTILINE)
_NAME_REACH = 2000
_HEADING_REACH = 12_000


class Opening(NamedTuple):
    name: str
    start: int
    """Of the name, or of whatever first belongs to the block."""
    figures: int
    is_sure: bool = True
    """Otherwise the name is a heading's, some way above."""


def named_opening(text: str, above: int, figures: int, emphases: Mapping[int, Emphasis]) -> Opening:
    """Looks upward from `figures`, past lines of detail, as far as the block before it, at `above`."""
    lines = list(_LINE.finditer(text, max(above, figures - _NAME_REACH), figures))
    passed = 0
    for line in reversed(lines):
        words, emphasis = line[0].strip(" \t,:-—(|"), emphases.get(line.start())
        is_heading = emphasis is not None and (emphasis.level < BOLD or emphasis.words == words)
        name = _plain_name(words)
        if words and not name and (is_heading or not LABEL.match(words)):
            return _under_a_heading(text, above, line.start(), figures, emphases)
        if not name or "\t" in line[0].lstrip() or _is_a_detail(name, is_heading):
            continue
        if is_heading or is_a_title(name) or (not passed and _is_a_short_phrase(name)):
            return Opening(name_from(name), line.start(), figures)
        if (passed := passed + 1) == 4:
            break
    return _under_a_heading(text, above, figures, figures, emphases)


def _under_a_heading(
    text: str, above: int, start: int, figures: int, emphases: Mapping[int, Emphasis]
) -> Opening:
    """A copy from a browser has lost its headings' marks, but the page's own is still its first line."""
    name, first = _heading_over(start, above, emphases), _plain_name(text[:200].partition("\n")[0])
    if (
        not (name or above)
        and 0 < start < _NAME_REACH
        and is_a_title(first)
        and not _is_a_detail(first, False)
    ):
        return Opening(name_from(first), 0, figures, is_sure=False)
    return Opening(name, start, figures, is_sure=False)


def _plain_name(words: str) -> str:
    """Without its number, its Challenge, or words that could head any block."""
    return ANY_BLOCKS_HEADING.sub("", name_in(words)).strip(" :")


def _is_a_detail(line: str, is_heading: bool) -> bool:
    if re.match(rf"(?:{LABEL.pattern})(?:(?<=:)|\s*+[-+\d]|$)", line):
        return True
    return bool(_DETAIL.match(line) or (not is_heading and _DETAIL_UNLESS_A_HEADING.match(line)))


def _is_a_short_phrase(line: str) -> bool:
    return name_from(line)[:1].isupper() and line[-1] not in '.!?;"”' and len(line.split()) <= 6


def _heading_over(at: int, above: int, emphases: Mapping[int, Emphasis]) -> str:
    """A page of notes has the name at its top, and a description between that and the block."""
    level = emphases[at].level if at in emphases else BOLD
    headings = [emphases[each] for each in range(max(above, at - _HEADING_REACH), at) if each in emphases]
    named = [each for each in headings if each.level < BOLD and not _is_a_detail(each.words, True)]
    named = [each for each in named if _plain_name(each.words)]
    higher = [each for each in named if each.level < level] or ([] if above else named[:1])
    if not higher:
        return ""
    heading = higher[-1] if level < BOLD else min(reversed(higher), key=lambda each: each.level)
    return name_from(_plain_name(heading.words))

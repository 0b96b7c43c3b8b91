"""A creature's stat block as its labels and what follows each, before any figure is read."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from tussle.engine.rulesets.d20.stat_text import ANY_SIZE, flat

_TYPES = (
    r"aberration|animal|construct|deathless|dragon|elemental|fey|giant|humanoid|magical\sbeast|beast|"
    r"monstrous\shumanoid|ooze|outsider|plant|shapechanger|undead|vermin"
)
KIND = re.compile(rf"\b({ANY_SIZE})(?:-size)?\s((?:{_TYPES})s?\b(?:\s?\([^()]{{0,200}}\))?)", re.IGNORECASE)
"""A size, and a type with its subtypes."""

_BRACKET = re.compile(r"[()]")
_LONGEST_ASIDE = 400
_ABILITY = re.compile(
    r"(?:^|(?<=\. ))([A-Z][\w'’/ -]{1,40})\s?\((?:Ex|Su|Sp|Ps)(?: or S[up])?\):?", re.MULTILINE
)
_OTHER_TITLE = re.compile(
    r"(?<=\. )(?:Skills|Feats|Spells|Spell-? ?Like Abilities|\w+ Traits|Carrying Capacity):"
)


class Printed(NamedTuple):
    name: str
    line: int
    size: str
    kind: str
    """Its type and subtypes, in lower case."""
    entries: dict[str, str]
    """By a label's usual spelling, each on one line."""
    paragraphs: tuple[tuple[str, str], ...] = ()
    """The title and the text of each special ability under the block."""
    fault: str = ""
    columns: int = 1
    """How many creatures share the paragraphs."""

    def paragraph(self, title: str) -> str:
        """The one special ability of this title."""
        found = [
            text
            for each, text in self.paragraphs
            if title in each.lower().removeprefix("combat ").replace("improved grab", "grab").split("/")
        ]
        return found[0] if len(found) == 1 else ""


def paragraphs_in(prose: str) -> tuple[tuple[str, str], ...]:
    titles = list(_ABILITY.finditer(prose))
    ends = [*(each.start() for each in titles[1:]), len(prose)]
    return tuple(
        (
            each[1].strip(),
            _OTHER_TITLE.split(flat(prose[each.end() : min(end, each.end() + 2000)]))[0].strip(),
        )
        for each, end in zip(titles, ends, strict=False)
    )


def sentences_of(paragraph: str) -> list[str]:
    return re.split(r"(?<=\.) (?=[A-Z])", paragraph)


def outside_brackets(pattern: re.Pattern[str], text: str) -> Iterator[re.Match[str]]:
    """A bracket that is never closed hides nothing."""
    hidden = bytearray(len(text) + 1)
    opened: list[int] = []
    for bracket in _BRACKET.finditer(text):
        if bracket[0] == "(":
            opened.append(bracket.end())
        elif opened and bracket.start() - (start := opened.pop()) <= _LONGEST_ASIDE:
            hidden[start : bracket.start()] = b"\1" * (bracket.start() - start)
    return (found for found in pattern.finditer(text) if not hidden[found.start()])


def items_of(text: str) -> list[str]:
    """What a line lists, parted at commas and semicolons."""
    cuts = [found.start() for found in outside_brackets(re.compile("[,;]"), text)]
    items = (
        text[start + 1 : end].strip(" .") for start, end in zip([-1, *cuts], [*cuts, len(text)], strict=True)
    )
    return [item for item in items if re.search(r"\w", item)]

"""The name above a block whose labels run into their lines."""

import re
from typing import NamedTuple

from tussle.engine.rulesets.d20.stat_text.figures import ANY_SIZE
from tussle.engine.rulesets.d20.stat_text.names import is_a_title, name_from
from tussle.engine.rulesets.d20.third_edition.stat_text.names import (
    may_be_a_name,
    names_ending,
    names_wrapped,
)
from tussle.engine.rulesets.d20.third_edition.stat_text.printed import KIND
from tussle.engine.rulesets.d20.third_edition.stat_text.run_in_labels import HEADINGS, LABEL

ALIGNMENT_AND_SIZE = rf"\b(?:[LNC][GNE]|N|Good|Evil|Neutral)\s({ANY_SIZE})\b"
ALIGNED_SIZE = re.compile(rf"{ALIGNMENT_AND_SIZE}(.*+)", re.IGNORECASE)

_CHALLENGE = re.compile(r"(?:\b|(?<=[a-z)]))CR:?\s?(?:\d[\d/]*+|[-—])(?![^\n(]{0,60}\tCR\b)")
_NO_NAME = re.compile(rf"(?:Source|XP|HP|Male|Female|CR|MR|{HEADINGS})\b", re.IGNORECASE)
_PLACEHOLDER = re.compile(r"^(?:creature|monster|name|npc)$", re.IGNORECASE)
_EXPERIENCE = re.compile(r"XP:? [\d,]++$")
_SOURCE = re.compile(r"Source .*\b(?:pg\.|Pathfinder #)")
_CLASS_LEVELS = re.compile(r"[A-Za-z][\w -]{0,40} [a-z]{3,20} \d{1,2}(?:/[a-z ]{3,30} \d{1,2}){0,4}")
_UNDER_A_NAME = re.compile(rf"{LABEL.pattern}|\d{{1,4}}$")
"""A figure, or the page's number."""
_REACH, _MOST_LINES_UNDER_XP, _MOST_LINES_OF_A_SOURCE = 1500, 6, 4


class _Name(NamedTuple):
    words: str
    line: int


def head_of(text: str, above: int, below: int) -> tuple[list[str], int]:
    """What the block whose figures begin at `below` may be called, and where the name is."""
    above = max(above, below - _REACH)
    found = list(re.finditer(r".+", text[above:below]))
    found = found[1:] if above and text[above - 1] != "\n" else found
    lines, starts = [each[0] for each in found], [above + each.start() for each in found]
    name = _by_its_challenge(lines) or _run_into_its_kind(lines)
    if not name and (run_together := _after_other_words(text, above, below)):
        return run_together
    if name := name or _on_a_line_of_its_own(lines):
        start = starts[name.line]
        return names_wrapped(lines[: name.line], name.words, text[start : below + _REACH]), start
    return [], max(
        (start for line, start in zip(lines, starts, strict=True) if KIND.search(line)), default=below
    )


def _by_its_challenge(lines: list[str]) -> _Name | None:
    """Beside it, or on a line above it."""
    for at, line in reversed(list(enumerate(lines))):
        if (challenge := _CHALLENGE.search(line)) and not line[: challenge.start()].endswith("("):
            name = _PLACEHOLDER.sub("", line[: challenge.start()].strip(" \t,:;-—"))
            if at and _is_a_caption_of(lines[at - 1], name):
                return _Name(lines[at - 1].removesuffix(":"), at - 1)
            if name and is_a_title(name[0].upper() + name[1:].title()):
                return _Name(name, at)
            over = next((n for n in reversed(range(at)) if not _UNDER_A_NAME.match(lines[n])), None)
            if not name and over is not None and is_a_title(lines[over].title()):
                return _Name(lines[over], over)
    return None


def _is_a_caption_of(line: str, below: str) -> bool:
    """As `Ogre Chief:` is of `Ogre barbarian 4`, and `Creatures:` is not."""
    is_caption = line.endswith(":") and may_be_a_name(line[:-1])
    return is_caption and bool(_CLASS_LEVELS.fullmatch(below)) and below.split()[0] in line[:-1].split()


def _run_into_its_kind(lines: list[str]) -> _Name | None:
    """An adventure may begin `Reed Crab: Small vermin; HD 2d8; hp 9`."""
    name, _, rest = "".join(lines[-1:]).partition(": ")
    is_so = KIND.match(rest) and rest.count(";") > 1 and may_be_a_name(name)
    return _Name(name, len(lines) - 1) if is_so else None


def _after_other_words(text: str, above: int, below: int) -> tuple[list[str], int] | None:
    """A copy may have put the name on one line with what stands before it."""
    for challenge in [*_CHALLENGE.finditer(text, above, below)][-1:]:
        before = text[above : challenge.start()].rpartition("\n")[2].rstrip()
        if "\n" not in text[challenge.end() : below].strip() and (names := names_ending(before)):
            return names, text.rfind(names[-1].split()[0], above, challenge.start())
    return None


def _on_a_line_of_its_own(lines: list[str]) -> _Name | None:
    """Under the name come its source and XP, and then a race and classes that may look like a name."""
    lines = _above(_SOURCE, _above(_EXPERIENCE, lines, _MOST_LINES_UNDER_XP), _MOST_LINES_OF_A_SOURCE)
    for at, line in reversed(list(enumerate(lines))):
        name = line.strip(" \t,:;-—")
        is_other = _NO_NAME.match(name) or ALIGNED_SIZE.search(name) or LABEL.match(name)
        if may_be_a_name(_PLACEHOLDER.sub("", name_from(name))) and not is_other:
            return _Name(name, at)
    return None


def _above(kind: re.Pattern[str], lines: list[str], among_the_last: int) -> list[str]:
    near = range(len(lines))[-among_the_last:]
    return lines[: max((at for at in near if kind.match(lines[at])), default=len(lines))]

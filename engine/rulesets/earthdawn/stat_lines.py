"""The lines of a pasted stat block, each as its labels and what follows them."""

import re
from collections.abc import Callable, Iterator
from typing import NamedTuple

from tussle.engine.api import pasted_lines
from tussle.engine.rulesets.earthdawn.headings import HEADINGS, without_dice
from tussle.engine.rulesets.earthdawn.stats import Stats

NOTHING = r"(?:N/?A|None|Immune|Special|[-–—]+(?!\d))"

_LABEL = re.compile(
    rf"(?<![A-Za-z])(?:{NOTHING}\s++)?(?P<label>[A-Za-z][A-Za-z._]{{0,20}}+(?: [A-Za-z.]{{1,20}}+){{0,3}}+)"
    r"\s*+(?:\(\d{1,3}\)\s*+)?[:=]",
    re.IGNORECASE,
)
_WITHOUT_COLON = re.compile(r"([A-Za-z][A-Za-z. ]{1,30}?)\s++(\d++(?: ?\(\d++\))?)[\s,;]*+")
_DESCRIBED = re.compile(r"[^:(]{1,40}\(\d{1,3}\): (?!Step )[A-Z][a-z]* [a-z]|Death: [A-Z][a-z]* [a-z]")
"""A power, and what it does."""
_NAME_THEN_STATS = re.compile(r"([^:=]{1,80}?)[\s:,–—-]++((?:DEX|STR|Challenge)\s*+:.*)")
_OWN_LABELS = {
    **dict.fromkeys(("dex", "dexterity", "dexteritystep"), "dexterity"),
    **{label: label for label in ("name", "side", "hidden", "actions", "attacks", "challenge")},
    "wound": "wound_threshold",
}
_StatFinder = Callable[[str], str | None]


class Entry(NamedTuple):
    label: str
    key: str | None
    """The stat, or one of a block's own labels. Empty if a grapple has no use for it, None if unknown."""
    value: str


class Line(NamedTuple):
    number: int
    text: str
    entries: list[Entry]
    """None of them in a line of prose."""


def lines_of(text: str) -> Iterator[Line]:
    stat_of = HEADINGS.finder(Stats)
    for number, words in _rejoined(text):
        named = _NAME_THEN_STATS.fullmatch(words)
        if named and not _entries(named[1], stat_of) and _key(named[1], stat_of) is None:
            yield Line(number, named[1], [])
            yield Line(number, named[2], _entries(named[2], stat_of))
        else:
            yield Line(number, words, _entries(words, stat_of))


def _rejoined(text: str) -> list[tuple[int, str]]:
    """A table that is copied from a web page may come with each figure on the line below its label."""
    lines: list[tuple[int, str]] = []
    for number, pasted in pasted_lines(text):
        words = without_dice(pasted.strip())
        if lines and lines[-1][1].endswith(":") and re.match(rf"\d|{NOTHING}$", words):
            lines[-1] = (lines[-1][0], f"{lines[-1][1]} {words}")
        elif words.casefold() in ("actions", "attacks"):
            lines.append((number, f"{words}:"))
        else:
            lines.append((number, words))
    return lines


def _entries(words: str, stat_of: _StatFinder) -> list[Entry]:
    if ":" not in words and len(words) < 200 and not _WITHOUT_COLON.sub("", words):
        words = _WITHOUT_COLON.sub(r"\1: \2  ", words)
    labels = list(_LABEL.finditer(words))
    ends = [*(label.start("label") for label in labels[1:]), len(words)]
    entries = []
    for label, end in zip(labels, ends, strict=False):
        key = _key(label["label"], stat_of)
        if key in ("actions", "attacks", "items", "powers"):
            entries.append(Entry(label["label"], key, words[label.end() :].strip()))
            break
        entries.append(Entry(label["label"], key, words[label.end() : end].strip(" \t,;")))
    if entries and _DESCRIBED.match(words):
        return []
    known = [entry for entry in entries if entry.key is not None]
    leads = bool(known) and entries[0].key is not None and labels[0].start("label") == 0
    in_columns = any(entry.value.isdecimal() for entry in known) and len(entries) > 1
    return entries if leads or (in_columns and len(entries[0].value) < 12) else []


def _key(label: str, stat_of: _StatFinder) -> str | None:
    return _OWN_LABELS.get(re.sub(r"[\W_]", "", label.casefold())) or stat_of(label)

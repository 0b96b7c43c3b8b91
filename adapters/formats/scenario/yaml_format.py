"""YAML by the 1.2 core schema, built from PyYAML's events, since its own loaders follow 1.1."""

import re
from collections.abc import Iterator
from typing import Any, NamedTuple

import yaml

from tussle.adapters.formats.scenario.document import (
    MOST_BYTES,
    MOST_DEPTH,
    TOO_DEEP,
    TOO_LARGE,
    KeyPath,
    Place,
    ReadingError,
    Spelt,
    fits,
    repeated,
)

_WORDS = {
    spelling: value
    for word, value in (("true", True), ("false", False), ("null", None), ("~", None), ("", None))
    for spelling in (word, word.title(), word.upper())
}
_NUMBER = re.compile(
    r"(?P<decimal>[-+]?[0-9]++)|(?P<based>0o[0-7]++|0x[0-9a-fA-F]++)"
    r"|[-+]?(?:\.[0-9]++|[0-9]++(?:\.[0-9]*+)?)(?:[eE][-+]?[0-9]++)?"
    r"|(?P<endless>[-+]?\.(?:inf|Inf|INF)|\.(?:nan|NaN|NAN))"
)
_CORE = "tag:yaml.org,2002:"
_TAGS = {None, "!", *(_CORE + name for name in ("str", "int", "float", "bool", "null", "seq", "map"))}
_MERGE = "<<"
_NAMING = {"name", "actor", "target", "targets", "title", "item", "items"}
_NUMBERED = re.compile(r" #[0-9]+")
_COLON = re.compile(r"\s*:")
_LINE_END = re.compile("\r\n|[\r\n\x85\u2028\u2029]")
_WRITTEN_DICE = re.compile(r"[0-9]\s*\]\s*[-+=\[]|d[0-9][-+0-9 ]*: ")


def parse(text: str, *, keep_spelling: bool = False) -> Any:
    try:
        return _Builder(text, keep_spelling=keep_spelling).document()
    except yaml.MarkedYAMLError as error:
        raise _syntax_fault(error, text) from None
    except (yaml.YAMLError, ValueError) as error:
        if isinstance(error, ReadingError):
            raise
        raise ReadingError(f"This is not YAML: {str(error).splitlines()[0]}.") from None


def places(text: str) -> Iterator[Place]:
    found: list[Place] = []
    _Builder(text, found).document()
    yield from found


def scalar(text: str, line: int | None = None) -> Any:
    """What unquoted text stands for."""
    if text in _WORDS:
        return _WORDS[text]
    if not (written := _NUMBER.fullmatch(text)):
        return text
    if not written["endless"] and len(text) < 100:
        number = int(text) if written["decimal"] else int(text, 0) if written["based"] else float(text)
        if fits(number):
            return number
    raise ReadingError(f"{TOO_LARGE} If it is text, put it in quotes.", line)


class _Anchored(NamedTuple):
    value: Any
    size: int
    height: int


class _Builder:
    def __init__(self, text: str, places: list[Place] | None = None, *, keep_spelling: bool = False) -> None:
        self._keep_spelling = keep_spelling
        self._events: Iterator[Any] = yaml.parse(text, getattr(yaml, "CSafeLoader", yaml.SafeLoader))
        self._lines = _LINE_END.split(text)
        self._places = places
        self._anchors: dict[str, _Anchored] = {}
        self._size = 0  # About how long the text would be with every alias written out.
        self._deepest = 0

    def document(self) -> Any:
        document = None
        for event in self._events:
            if isinstance(event, yaml.NodeEvent):
                value = self._value(event, ())
                if document is not None and value is not None:
                    raise ReadingError("A second document begins. A file holds one scenario.", _line(event))
                document = document if value is None else value
        return document

    def _value(self, event: Any, path: KeyPath) -> Any:
        if isinstance(event, yaml.AliasEvent):
            return self._alias(event, len(path))
        if event.tag not in _TAGS:
            raise ReadingError(
                f"The tag {event.tag} is not known. If it is text, put it in quotes.", _line(event)
            )
        if len(path) > MOST_DEPTH:
            raise ReadingError(TOO_DEEP, _line(event))
        size, deepest = self._size, self._deepest
        self._deepest = len(path)
        if isinstance(event, yaml.ScalarEvent):
            self._size += len(event.value)
            is_text = event.tag in ("!", _CORE + "str") if event.tag else event.style
            value = event.value if is_text else self._unquoted(event, path)
        else:
            value = self._list(path) if isinstance(event, yaml.SequenceStartEvent) else self._map(path)
        self._size += 1
        if event.anchor:
            self._anchors[event.anchor] = _Anchored(value, self._size - size, self._deepest - len(path))
        self._deepest = max(deepest, self._deepest)
        return value

    def _unquoted(self, event: Any, path: KeyPath) -> Any:
        value = scalar(event.value, _line(event))
        if event.value and any(str(key).lower() in _NAMING for key in path[-2:]):
            self._check_name(event)
        is_plain = (
            value is None or isinstance(value, str) or (type(value) is int and str(value) == event.value)
        )
        return Spelt(value, event.value) if self._keep_spelling and not is_plain else value

    def _check_name(self, event: Any) -> None:
        """YAML takes `Ghoul #2` for Ghoul, who may well be another combatant."""
        end = event.end_mark
        if isinstance(scalar(event.value), str) and (
            number := _NUMBERED.match(self._lines[end.line], end.column)
        ):
            raise ReadingError(
                f"YAML takes{number[0]} for a comment. If it is part of the text, put {event.value[:60] + number[0]!r} "
                "in quotes. If it is a comment, put a space after the #.",
                _line(event),
            )

    def _check_colon(self, key: Any, value: Any) -> None:
        """YAML takes `{attack: 8, 3}` for an attack of 8, and a key called 3."""
        end = key.end_mark
        is_empty = isinstance(value, yaml.ScalarEvent) and not value.value and not value.style
        if is_empty and not _COLON.match(self._lines[end.line], end.column):
            raise ReadingError(
                f"{key.value[:60]!r} has no colon and space after it. "
                "If it belongs with what is before the comma, put the two in quotes.",
                _line(key),
            )

    def _alias(self, event: Any, depth: int) -> Any:
        if (anchored := self._anchors.get(event.anchor)) is None:
            advice = "If it is text, put it in quotes."
            raise ReadingError(
                f"*{event.anchor} has no whole &{event.anchor} before it. {advice}", _line(event)
            )
        self._size += anchored.size
        self._deepest = max(self._deepest, depth + anchored.height)
        if self._size > MOST_BYTES:
            raise ReadingError(
                f"With its aliases written out, this is over {MOST_BYTES >> 20} MB.", _line(event)
            )
        if self._deepest > MOST_DEPTH:
            raise ReadingError(TOO_DEEP, _line(event))
        return anchored.value

    def _list(self, path: KeyPath) -> list[Any]:
        items: list[Any] = []
        while not isinstance(event := next(self._events), yaml.SequenceEndEvent):
            items.append(self._value(event, self._placed((*path, len(items)), event)))
        return items

    def _map(self, path: KeyPath) -> dict[str, Any]:
        entries: dict[str, Any] = {}
        merged: dict[str, Any] = {}
        while not isinstance(key := next(self._events), yaml.MappingEndEvent):
            if not isinstance(key, yaml.ScalarEvent):
                raise ReadingError("A key must be text, not a list, a map or an alias.", _line(key))
            if key.value in entries:
                raise repeated(key.value, _line(key))
            self._size += len(key.value)
            value = next(self._events)
            if entries:
                self._check_colon(key, value)
            entries[key.value] = self._value(value, self._placed((*path, key.value), key))
            if key.value == _MERGE:
                merged = _merged(entries[_MERGE], _line(key))
        return merged | entries if entries.pop(_MERGE, None) else entries

    def _placed(self, path: KeyPath, event: Any) -> KeyPath:
        if self._places is not None:
            self._places.append((path, _line(event)))
        return path


def _merged(sources: Any, line: int) -> dict[str, Any]:
    """`<<: *ghoul` is from YAML 1.1, but it is how people write a second ghoul."""
    maps = sources if isinstance(sources, list) else [sources]
    if not all(isinstance(each, dict) for each in maps):
        raise ReadingError("<< takes a map, or a list of maps.", line)
    return {key: value for each in reversed(maps) for key, value in each.items()}


def _line(event: Any) -> int:
    return int(event.start_mark.line) + 1


def _syntax_fault(error: yaml.MarkedYAMLError, text: str) -> ReadingError:
    lines = text.rstrip().split("\n")
    line = min(error.problem_mark.line + 1, len(lines)) if error.problem_mark else 1
    if lines[line - 1].lstrip(" ").startswith("\t"):
        return ReadingError("This line is indented with a tab. YAML takes only spaces.", line)
    begun = (
        f", {error.context} that begins on line {error.context_mark.line + 1}" if error.context_mark else ""
    )
    advice = (
        ' Put written dice in quotes, as in "[8,3] [5]".'
        if _WRITTEN_DICE.search(lines[line - 1][:1000])
        else ""
    )
    return ReadingError(f"This is not YAML: {error.problem}{begun}.{advice}", line)

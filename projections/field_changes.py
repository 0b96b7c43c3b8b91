"""Changes to a game's own fields in words, with no knowledge of what they mean."""

from collections import Counter
from collections.abc import Iterator, Mapping
from typing import Any

from tussle.events.state import Fields
from tussle.projections.wording import listed, spaced, value_in_words

Names = Mapping[str, str]


def changes_in_words(subject: str, was: Fields, now: Fields, names: Names) -> Iterator[str]:
    """A line for each list, and one for all the rest. A field that either side lacks is hidden, or new."""
    figures = []
    for field in sorted(was.keys() & now.keys()):  # Unsealing changes their order.
        for path, old, new in _differing([field], was[field], now[field]):
            what = " ".join([spaced(path[0]), *(_in_words(part, names) for part in path[1:])])
            if turns := _gained_and_lost(old, new, names):
                yield f"{subject} {turns} ({what})."
            else:
                figures.append(f"{what} {_or_nothing(new, old, names)} (was {_or_nothing(old, new, names)})")
    if figures:
        yield f"{subject} now has {listed(figures)}."


def _differing(path: list[str], was: Any, now: Any) -> Iterator[tuple[list[str], Any, Any]]:
    if was == now or not (was or now):
        return
    if isinstance(was or {}, dict) and isinstance(now or {}, dict):
        was, now = was or {}, now or {}
        for name in was | now:
            yield from _differing([*path, name], was.get(name), now.get(name))
    else:
        yield path, was, now


def _gained_and_lost(was: Any, now: Any, names: Names) -> str:
    """Empty unless they are lists that differ in more than their order."""
    if not isinstance(was or [], list) or not isinstance(now or [], list):
        return ""
    old, new = (Counter(_in_words(each, names) for each in items or ()) for items in (was, now))
    turns = {"gains": new - old, "loses": old - new}
    return ", and ".join(f"{verb} {listed(some.elements())}" for verb, some in turns.items() if some)


def _or_nothing(value: Any, other: Any, names: Names) -> str:
    """A figure that is left out of a table is 0."""
    return "0" if value is None and type(other) is int else _in_words(value, names)


def _in_words(value: Any, names: Names) -> str:
    match value:
        case str() if value:
            return names.get(value, spaced(value))
        case {"name": str(name)} | {"line": str(name)}:
            return name
        case dict() if value and all(isinstance(each, str) for each in value.values()):
            return " ".join(_in_words(each, names) for each in value.values())
        case list() if value:
            return listed(_in_words(each, names) for each in value)
    return value_in_words(value)

"""A change to the list of standing commands, and finding the rulings that it names."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field

from tussle.engine.play.set_up import SetUp
from tussle.engine.rules.secrecy import Aside
from tussle.engine.validation.refusals import IllegalError, InvalidError
from tussle.events.state import Fields
from tussle.projections.history import Entry, History


@dataclass(frozen=True, kw_only=True)
class Edit:
    line: str
    place: int
    """Of the earliest ruling that it touches."""
    aside: Aside | None = None
    strike: Collection[int] = ()
    restore: Collection[int] = ()
    commands: Mapping[int, Fields] = field(default_factory=dict)
    """New commands for rulings that exist."""
    amended: int | None = None
    retyped: Collection[str] = ()
    rerolled: Collection[str] = ()
    inserted: Fields | None = None
    set_up: SetUp | None = None


def entry_of(history: History, number: int, parameter: str = "ruling") -> Entry:
    if number not in history.entries:
        last = history.next_number - 1
        known = f"Choose 1 to {last}." if last else "There are none yet."
        raise InvalidError(f"There is no ruling {number}. {known}", field=parameter)
    return history.entries[number]


def unstruck(history: History, number: int) -> Entry:
    entry = entry_of(history, number)
    if entry.status == "struck":
        raise IllegalError(f"Ruling {number} is already struck. Redo would restore it.")
    return entry

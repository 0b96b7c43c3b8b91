"""Messages and forms as plain values, and the limits that Discord sets them."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Literal

from tussle.adapters.discord_text import LONGEST_MESSAGE, escaped, length

MOST_CHOICES = 25
BUTTONS_IN_A_ROW = 5
LONGEST_CHOICE = 100
LONGEST_INPUT = 4000
LONGEST_NAME = 60
"""Not Discord's limit, but it lets one line hold several names."""
_ROOM_TO_SAY_MORE = 40


@dataclass(frozen=True)
class Button:
    label: str
    id: str
    style: Literal["primary", "secondary", "danger"] = "secondary"


@dataclass(frozen=True)
class Choice:
    label: str
    value: str
    description: str = ""
    chosen: bool = False


@dataclass(frozen=True)
class Menu:
    prompt: str
    id: str
    choices: Sequence[Choice]
    least: int = 1
    most: int = 1


Row = Menu | Sequence[Button]


@dataclass(frozen=True)
class Message:
    text: str
    """Already escaped."""
    rows: Sequence[Row] = ()
    pings: Sequence[int] = ()
    """The only users whom it may notify."""
    file: str = ""
    """Text that is too long for a message."""
    public: bool = False
    """It answers someone, but in the channel."""


@dataclass(frozen=True)
class Field:
    name: str
    label: str
    hint: str = ""
    value: str = ""
    required: bool = True
    long: bool = False
    choices: Sequence[Choice] = ()


@dataclass(frozen=True)
class Form:
    title: str
    id: str
    fields: Sequence[Field]


def fitted(lines: Sequence[str], ending: Sequence[str] = (), *, what: str = "line") -> str:
    """As many whole lines as fit in a message, before a short ending that is always kept."""
    room = LONGEST_MESSAGE - _ROOM_TO_SAY_MORE - length("\n".join(ending))
    kept = []
    for number, line in enumerate(lines):
        if (room := room - length(line) - 1) < 0:
            left = len(lines) - number
            kept.append(f"… and {left} more {what}{'s' * (left != 1)}.")
            break
        kept.append(line)
    return "\n".join([*kept, *ending])


def said(*lines: str) -> Message:
    """Lines that may hold users' text."""
    return Message(fitted([escaped(line) for line in lines if line.strip()]) or "Done.")


def in_rows(buttons: Sequence[Button]) -> list[Row]:
    return [buttons[at : at + BUTTONS_IN_A_ROW] for at in range(0, len(buttons), BUTTONS_IN_A_ROW)]


def bold(name: str) -> str:
    return f"**{escaped(name, LONGEST_NAME)}**"


def mentions(users: Iterable[int]) -> str:
    return " ".join(f"<@{user}>" for user in users)


def spaced(name: str) -> str:
    return name.replace("_", " ")

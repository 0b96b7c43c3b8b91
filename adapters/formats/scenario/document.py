"""What the formats share: limits, faults, and paths into a document."""

import math
from dataclasses import dataclass
from datetime import date, time
from typing import Any

MOST_BYTES = 8 << 20
MOST_DEPTH = 32
TOO_DEEP = f"Lists and maps are nested more than {MOST_DEPTH} deep."
TOO_LARGE = "A number is too large, or is not a number at all."

KeyPath = tuple[str | int, ...]
Place = tuple[KeyPath, int]
"""A path and the line that it begins on."""


@dataclass(frozen=True)
class Spelt:
    """An unquoted value that would not be the same written out again, such as 007: it may be meant as text."""

    value: float
    text: str


class ReadingError(ValueError):
    def __init__(self, message: str, line: int | None = None) -> None:
        super().__init__(message)
        self.line = line


def repeated(key: object, line: int | None) -> ReadingError:
    return ReadingError(f"The key {str(key)[:60]!r} is repeated. Keep one of the two.", line)


def written(path: KeyPath) -> str:
    """As a refusal's `field` has it."""
    return "".join(f"[{part}]" if isinstance(part, int) else f".{part}" for part in path).removeprefix(".")


def fits(number: float) -> bool:
    return abs(number) < 2**63 if isinstance(number, int) else math.isfinite(number)


def plain(value: Any, path: KeyPath = ()) -> Any:
    """The value with dates as text, refusing whatever else JSON cannot carry."""
    if len(path) > MOST_DEPTH:
        raise ReadingError(TOO_DEEP)
    match value:
        case dict():
            return {plain(key, path): plain(inner, (*path, key)) for key, inner in value.items()}
        case list():
            return [plain(inner, (*path, index)) for index, inner in enumerate(value)]
        case int() | float() if not fits(value):
            raise ReadingError(f"{written(path)}: {TOO_LARGE}")
        case str() if not value.isascii() and any("\ud800" <= each <= "\udfff" for each in value):
            raise ReadingError(f"{written(path)}: A \\u escape stands for only half of a character.")
        case date() | time():
            return value.isoformat()
    return value

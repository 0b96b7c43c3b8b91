"""What a request says in its query and headers. Each description serves both OpenAPI and refusals."""

import re
import reprlib
from collections.abc import Iterable, Sequence
from typing import NamedTuple, TypeVar

from tussle.engine.referee.queries import PAGE
from tussle.engine.validation.refusals import InvalidError, unknown
from tussle.projections.wording import listed

T = TypeVar("T")
_DIGITS = "[0-9]{1,15}"


class Parameter(NamedTuple):
    name: str
    description: str
    pattern: str
    schema: dict[str, object] | None = None
    """For OpenAPI, if it is more than text that fits the pattern."""
    in_header: bool = False
    required: bool = False
    repeats: bool = False


def count(name: str, description: str, least: int = 0) -> Parameter:
    schema: dict[str, object] = {"type": "integer", "minimum": least, "exclusiveMaximum": 10**15}
    pattern = ("(?=.*[1-9])" if least else "") + _DIGITS
    return Parameter(name, f"a whole number from {least}: {description}", pattern, schema)


def choice(name: str, choices: Sequence[str], description: str) -> Parameter:
    schema: dict[str, object] = {"type": "string", "enum": list(choices)}
    return Parameter(name, f"one of {listed(choices, 'or')}: {description}", "|".join(choices), schema)


AFTER = count("after", "how many items to pass over, as in the last page's `next`")
AFTER_HASH = Parameter(
    "after_hash", "the `hash` of the event to resume after, which must still have it", "[0-9a-f]{64}"
)
LIMIT = count("limit", f"the most items wanted, of which a page holds up to {PAGE}", least=1)
VERSION = count("version", "the version at which to show the state", least=1)
HEAD = Parameter("head", "a hash that was noted earlier, which the record must hold", ".{1,200}")
COMBATANT = Parameter("combatant", "a combatant's id or name", ".{1,1000}", required=True)
IF_MATCH = Parameter(
    "If-Match",
    'the version that the command was decided on, in quotes as in the ETag: "12"',
    rf'(W/)?"{_DIGITS}"|{_DIGITS}|\*',
    in_header=True,
)
IDEMPOTENCY_KEY = Parameter(
    "Idempotency-Key",
    "1 to 255 characters, the same only for a repeat of the same command",
    ".{1,255}",
    in_header=True,
)
TYPES = Parameter("types", "types of event, parted by commas", ".{0,2000}")
# Whatever it is given fits, since a refusal would quote it.
TOKEN = Parameter("token", "for a stream only: the token, as an EventSource can send no header", r"[\s\S]*")
LAST_EVENT_ID = Parameter(
    "Last-Event-ID", "the `seq` of the last event that was received", f"({_DIGITS})?", in_header=True
)


class Given:
    """The values of a route's parameters, each checked."""

    def __init__(
        self,
        parameters: Sequence[Parameter],
        query: Iterable[tuple[str, str]],
        headers: Iterable[tuple[str, str]],
    ) -> None:
        self._values: dict[str, list[str]] = {}
        in_query = {each.name: each for each in parameters if not each.in_header}
        in_headers = {each.name.lower(): each for each in parameters if each.in_header}
        for name, value in query:
            if name not in in_query:
                raise unknown("query parameter", name, in_query, field=name[:60])
            self._take(in_query[name], value)
        for name, value in headers:
            if name in in_headers:
                self._take(in_headers[name], value)
        for each in parameters:
            if each.required and each.name not in self._values:
                raise InvalidError(f"{each.name} is missing. Give {each.description}.", field=each.name)

    def text(self, parameter: Parameter) -> str:
        return self._values.get(parameter.name, [""])[0]

    def every(self, parameter: Parameter) -> list[str]:
        return self._values.get(parameter.name, [])

    def names(self, parameter: Parameter) -> list[str]:
        return self.text(parameter).replace(",", " ").split()

    def flag(self, parameter: Parameter) -> bool:
        return self.text(parameter).lower() in ("true", "1")

    def number(self, parameter: Parameter, default: T) -> int | T:
        digits = re.search(_DIGITS, self.text(parameter))
        return int(digits[0]) if digits else default

    def limit(self, default: int = PAGE) -> int:
        return min(self.number(LIMIT, default), PAGE)

    def _take(self, parameter: Parameter, value: str) -> None:
        name = parameter.name
        if name in self._values and not parameter.repeats:
            raise InvalidError(f"{name} is given twice. Keep one.", field=name)
        if not re.fullmatch(parameter.pattern, value):
            shown = reprlib.repr(value)
            raise InvalidError(f"{name} cannot be {shown}. Give {parameter.description}.", field=name)
        self._values.setdefault(name, []).append(value)

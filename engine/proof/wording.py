"""Whether a fact with the right figures is told as it should be: in which words, and to whom."""

import re
from collections.abc import Sequence
from itertools import zip_longest
from typing import Any, NamedTuple, Self

import msgspec

from tussle.events.record import Record
from tussle.events.sealing import Draft, Part, take_out

_NUMBER = re.compile(r"(?:(?<!\w)[-\u2212])?\d+(?:[.,]\d+)*")
_MOST_QUOTED = 200


class Rewording(NamedTuple):
    seq: int
    recorded: str
    expected: str

    @property
    def changes_a_number(self) -> bool:
        return _NUMBER.findall(self.recorded) != _NUMBER.findall(self.expected)

    def __str__(self) -> str:
        """Long lines are quoted from just before they part, so that padding cannot hide where."""
        lines = [self.recorded, self.expected]
        differing = (at for at, (one, other) in enumerate(zip_longest(*lines)) if one != other)
        start = max(next(differing, 0) - 40, 0) if max(map(len, lines)) > _MOST_QUOTED else 0
        recorded, expected = (
            "..." * bool(start) + line[start:][:_MOST_QUOTED] + "..." * (len(line) > start + _MOST_QUOTED)
            for line in lines
        )
        return f'reads "{recorded}" where this Tussle writes "{expected}"'


class Wording(NamedTuple):
    public: dict[str, Any]
    parts: Sequence[Part] = ()

    @classmethod
    def recorded(cls, record: Record) -> Self:
        return cls(msgspec.json.decode(record.public), [seal.open() for seal in record.sealed if seal.part])

    @classmethod
    def due(cls, draft: Draft) -> Self:
        public = msgspec.json.decode(msgspec.json.encode(draft.fact))
        return cls(public, [take_out(public, secret, "") for secret in reversed(draft.secrets)][::-1])

    @property
    def sealing(self) -> list[object]:
        return [(set(part.audience), part.nested, {path for path, _ in part.values}) for part in self.parts]

    @property
    def sealing_in_words(self) -> str:
        sealed = "; ".join(
            f"{', '.join('.'.join(path) for path, _ in part.values) or 'words'} "
            f"for {', '.join(part.audience) or 'nobody'}"
            for part in self.parts
        )
        return sealed[:_MOST_QUOTED] or "nothing"

    def rewordings(self, due: "Wording", seq: int) -> list[Rewording]:
        """Piece by piece, since no reader need have them all. The two must be sealed alike."""
        pairs = zip(self._lines, due._lines, strict=True)
        return [Rewording(seq, recorded, expected) for recorded, expected in pairs if recorded != expected]

    @property
    def _lines(self) -> list[str]:
        nested = (
            self.public["facts"] if self.public["type"] == "ruling_revised" and "facts" in self.public else ()
        )
        return [
            *(each.get("line", "") for each in (self.public, *nested)),
            *(part.line for part in self.parts),
        ]

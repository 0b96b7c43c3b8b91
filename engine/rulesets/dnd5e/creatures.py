"""The figures of the SRD 5.1 monsters, which `python -m scripts.creatures` makes."""

import json
from collections.abc import Iterator, Mapping
from functools import cached_property
from pathlib import Path

from tussle.engine.api import Fields

FILE = Path(__file__).with_name("creatures.json")


class Creatures(Mapping[str, Fields]):
    """By name. The file is read when one is first wanted."""

    @cached_property
    def _by_name(self) -> dict[str, Fields]:
        return dict(json.loads(FILE.read_bytes()))

    def __getitem__(self, name: str) -> Fields:
        return self._by_name[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self._by_name)

    def __len__(self) -> int:
        return len(self._by_name)

"""A combatant as a ruleset's maneuvers see them, for the length of one ruling."""

from functools import cached_property
from typing import Any, Generic, Protocol, TypeVar, cast

import msgspec

from tussle.engine.rules.ruleset import Ruleset
from tussle.events.state import FREE, Combatant, Fields, State

StatsT = TypeVar("StatsT", bound=msgspec.Struct)
SheetT = TypeVar("SheetT", bound=msgspec.Struct)


class Penalty(msgspec.Struct, frozen=True):
    """An entry of a sheet's `penalties`, which every view knows how to show."""

    reason: str
    effects: dict[str, int]


class _InPlay(Protocol):
    """All that a fighter needs of their ruling."""

    rules: Ruleset
    state: State


class Fighter(Generic[StatsT, SheetT]):
    """Maneuvers change `sheet` in place, and everything else through the ruling."""

    def __init__(self, ruling: _InPlay, who: str) -> None:
        combatant = ruling.state.combatants[who]
        self._ruling = ruling
        self.id = who
        self.name = combatant.name
        self.side = combatant.side
        self.stats: StatsT = ruling.rules.stats_of(combatant)
        self._recorded = combatant
        self.sheet = self._recorded_sheet()

    def __str__(self) -> str:
        return self.name

    @cached_property
    def sheet_before(self) -> SheetT:
        """The sheet as it stood when the ruling began, to be read only."""
        return self._recorded_sheet()

    @property
    def hidden(self) -> bool:
        return self._now.hidden

    @property
    def position(self) -> str:
        return self._now.position

    @property
    def conditions(self) -> tuple[str, ...]:
        return self._now.conditions

    @property
    def damage(self) -> int:
        return self._now.damage

    @property
    def is_out(self) -> bool:
        """Unconscious or dead, say."""
        return any(each in self._ruling.rules.out_of_the_fight for each in self.conditions)

    @property
    def given_stats(self) -> Fields:
        return self._now.stats

    def position_against(self, opponent: "AnyFighter") -> str:
        return self._now.positions.get(opponent.id, FREE)

    def _recorded_sheet(self) -> SheetT:
        return cast(SheetT, self._ruling.rules.read_fields(self._recorded, self._ruling.rules.sheet))

    @property
    def _now(self) -> Combatant:
        return self._ruling.state.combatants[self.id]


AnyFighter = Fighter[Any, Any]

"""Plays a maneuver down each branch of its dice, and adds up where the branches end.

Trying every total of every roll would take millions of plays. But rules go by thresholds: when two totals
lead to the same chances, so do those between them. So totals are searched by halves.
"""

from collections import defaultdict
from collections.abc import Generator, Sequence
from typing import NamedTuple

from tussle.engine.dice.fair import Throw, Thrown
from tussle.engine.dice.source import DiceSource, NoDice
from tussle.engine.odds.falls import TAIL, Fall, TooManyFallsError, falls, highest, is_small, lowest
from tussle.engine.play.legality import admitted
from tussle.engine.rules.commands import Command
from tussle.engine.rules.ruleset import Ruleset
from tussle.engine.rules.ruling import AnyRuling, Ruling
from tussle.events.dice import Dice, Faces
from tussle.events.facts import Outcome
from tussle.events.state import State

MOST_PLAYS = 12_000


class Ending(NamedTuple):
    outcome: Outcome
    positions: tuple[str, ...]
    """Of every combatant, in the state's order."""


Chances = dict[Ending, float]
Work = Generator[None, None, Chances]
"""It yields after each play, so that whoever runs it can do other things meanwhile."""


class _UnscriptedError(Exception):
    def __init__(self, dice: Dice) -> None:
        self.dice = dice


class _Scripted(NoDice):
    def __init__(self, script: Sequence[Faces]) -> None:
        self._script = iter(script)

    def throw(self, throw: Throw) -> Thrown:
        if not throw.decisive or not throw.dice.count:
            return Thrown(lowest(throw.dice))
        if (faces := next(self._script, None)) is None:
            raise _UnscriptedError(throw.dice)
        return Thrown(faces)


class Tree:
    def __init__(self, rules: Ruleset, state: State, command: Command) -> None:
        self._rules, self._state, self._command = rules, state, command
        self._plays = 0
        self.error = 0.0
        """How far any chance can be from the truth, since exploding dice are not followed for ever."""

    def chances(self, script: tuple[Faces, ...] = (), exploded: int = 0) -> Work:
        yield
        try:
            return {self._play(script): 1.0}
        except _UnscriptedError as unscripted:
            dice = unscripted.dice
        exploded += dice.explodes
        self.error = max(self.error, exploded * TAIL)
        low = yield from self.chances((*script, lowest(dice)), exploded)
        high = yield from self.chances((*script, highest(dice)), exploded)
        if _alike(low, high):
            return low
        ways = falls(dice)
        found: dict[int, Chances] = {}
        if is_small(dice):
            for index, way in enumerate(ways):
                found[index] = yield from self.chances((*script, way.faces), exploded)
            return _weighted(ways, found)
        found = {0: low, len(ways) - 1: high}
        spans = [(0, len(ways) - 1)]
        while spans:
            first, last = spans.pop()
            if last - first > 1 and not _alike(found[first], found[last]):
                middle = (first + last) // 2
                found[middle] = yield from self.chances((*script, ways[middle].faces), exploded)
                spans += [(first, middle), (middle, last)]
        return _weighted(ways, found)

    def _play(self, script: Sequence[Faces]) -> Ending:
        self._plays += 1
        if self._plays > MOST_PLAYS:
            raise TooManyFallsError
        command = self._command
        dice_source = DiceSource(_Scripted(script), typed=command.rolls, just_typed=command.rolls)
        ruling: AnyRuling = Ruling(self._rules, self._state, dice_source, command.modifiers, silent=True)
        outcome = self._rules.play(admitted(command, ruling), ruling)
        return Ending(outcome, tuple(each.position for each in ruling.state.combatants.values()))


def _alike(one: Chances, other: Chances) -> bool:
    return one.keys() == other.keys() and all(abs(one[ending] - other[ending]) < 1e-12 for ending in one)


def _weighted(ways: Sequence[Fall], found: dict[int, Chances]) -> Chances:
    """A way that was not tried leads where the last one that was tried does."""
    total: Chances = defaultdict(float)
    chances = found[0]
    for index, way in enumerate(ways):
        chances = found.get(index, chances)
        for ending, chance in chances.items():
            total[ending] += way.chance * chance
    return total

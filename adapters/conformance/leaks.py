"""Finds a hidden stat in a public line: change the stat alone, and see whether a spectator reads another number.

When the change also alters what happens, the two are not compared. Outcomes are public, and may say something.
"""

import re
from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

import msgspec
from msgspec.structs import replace

from tussle.adapters.conformance.breach import require
from tussle.adapters.conformance.table import AT
from tussle.engine.dice.fair import FairDice
from tussle.engine.dice.source import DiceSource
from tussle.engine.encounter.aggregate import Encounter
from tussle.engine.play.decide import decide
from tussle.engine.play.decision import Decision
from tussle.engine.rules.ruleset import Ruleset
from tussle.engine.validation.field_types import OPEN, marked
from tussle.engine.validation.refusals import RefusalError
from tussle.events.roles import GM, SPECTATOR
from tussle.events.state import Fields, State
from tussle.projections.visibility import visible_record

_NUMBER = re.compile(r"[+-]?\d+")


class _Seen(NamedTuple):
    lines: list[str]
    effects: object = None

    @property
    def but_for_numbers(self) -> object:
        return [_NUMBER.sub("#", line) for line in self.lines], self.effects


def check_no_stat_leaks(rules: Ruleset, state: State, command: Fields) -> None:
    """The command gives its rolls as final results, so that they do not move with a stat."""
    for who in filter(None, (command.get("actor"), command.get("target"))):
        hiding = replace(
            state, combatants=state.combatants | {who: replace(state.combatants[who], hidden=True)}
        )
        seen = _seen(rules, hiding, command)
        for stat, changed in _with_one_stat_changed(rules, hiding, who):
            other = _seen(rules, changed, command)
            if other.but_for_numbers == seen.but_for_numbers:
                for line, other_line in zip(seen.lines, other.lines, strict=True):
                    require(
                        line == other_line,
                        f"With {who} hidden, a spectator reads {line!r}, or with another {stat} {other_line!r}. "
                        "Put such words in an Aside, and give each Figure its owner.",
                    )


def _with_one_stat_changed(rules: Ruleset, state: State, who: str) -> Iterator[tuple[str, State]]:
    stats = msgspec.to_builtins(rules.read_stats(state.combatants[who].stats, "stats"))
    for stat in (stat for stat, value in stats.items() if type(value) is int):
        for value in (stats[stat] + 2, stats[stat] - 2):
            with suppress(RefusalError):
                change = {"do": "set_stats", "target": who, "stats": {stat: value}}
                changed = decide(rules, state, change, _dice_source()).after
                if _public(rules, changed) == _public(rules, state):
                    yield stat, changed
                break


def _seen(rules: Ruleset, state: State, command: Fields) -> _Seen:
    try:
        drafts, after = decide(rules, state, command, _dice_source())
    except RefusalError as refusal:
        return _Seen([refusal.as_told_to(SPECTATOR).message])
    written = Encounter("trial").write(Decision(drafts), by=GM, at=AT, salt=lambda: "0" * 32)
    told = [visible_record(each.record, SPECTATOR).open().fact for each in written]
    verdicts = [getattr(fact, name, None) for fact in told for name in ("outcome", "successes", "cost")]
    return _Seen([fact.line for fact in told], (verdicts, _public(rules, after)))


def _public(rules: Ruleset, state: State) -> object:
    open_fields = marked(rules.sheet, OPEN)
    return state.fields, [
        (
            each.positions,
            each.conditions,
            each.damage,
            each.moved,
            [each.fields.get(name) for name in open_fields],
        )
        for each in state.combatants.values()
    ]


def _dice_source() -> DiceSource:
    return DiceSource(FairDice(bytes(32), 1))

"""Seeded random play of any ruleset."""

import random
from collections.abc import Callable
from contextlib import suppress

from tussle.adapters.conformance import laws
from tussle.adapters.conformance.breach import during, shown
from tussle.adapters.conformance.table import Table
from tussle.engine.validation.refusals import IllegalError, InvalidError, RollsNeededError
from tussle.events.state import Fields


class RandomPlay:
    def __init__(self, table: Table, seed: int) -> None:
        self.table = table
        self.random = random.Random(seed)
        self.first_stats = [each["stats"] for each in table.state.combatants.values()]

    def ruling(self) -> None:
        command = self.command()
        with during(shown(command)), suppress(IllegalError):
            self.table.send(command)

    def revision(self) -> None:
        """A random one, which may well be refused, or need a roll again that was typed as a final result."""
        revision = self._revision()
        with during(shown(revision)), suppress(IllegalError, InvalidError, RollsNeededError):
            self.table.send(revision)

    def command(self) -> Fields:
        everyone = list(self.table.state.combatants)
        who = self.random.choice(everyone)
        legal = [option for option in self.table.options(who) if option.legal]
        if legal and self.random.random() < 0.88:
            # Weighted toward what changes positions, or play would rarely get far up a track.
            likely = [option for option in legal if option.target] if self.random.random() < 0.8 else legal
            return self.random.choice(likely or legal).command
        choices: list[Fields] = [{"do": "next_round"}] * 3
        if stats := self.changed_stat(who):
            choices.append({"do": "set_stats", "target": who, "stats": stats})
        if len(everyone) > 2:
            choices.append({"do": "remove", "target": who})
        if len(everyone) < 5:
            latecomer = {"name": "Late", "stats": self.random.choice(self.first_stats)}
            choices.append({"do": "add", "combatant": latecomer})
        return self.random.choice(choices)

    def changed_stat(self, who: str) -> Fields:
        """A new value for one stat, or nothing if the game does not allow the one that comes up."""
        given = self.table[who]["stats"]
        numbers = _numbers(given) or _numbers(*self.first_stats)
        if not numbers:
            return {}
        name = self.random.choice(sorted(numbers))
        change = {name: max(numbers[name] + self.random.choice([-3, -1, 2, 4]), 1)}
        try:
            self.table.rules.read_stats(given | change, "stats")
        except InvalidError:
            return {}
        return change

    def _revision(self) -> Fields:
        history = self.table.chronicle.history
        number = self.random.randrange(1, max(history.next_number, 2))
        rolls = sorted(history.entries[number].fallen) if number in history.entries else []
        who = self.random.choice(list(self.table.state.combatants))
        choices: list[Fields] = [
            {"do": "undo"},
            {"do": "undo", "ruling": number},
            {"do": "undo", "ruling": number},
            {"do": "redo"},
            {"do": "redo", "ruling": number},
            {"do": "rewind", "ruling": max(number, history.next_number - 4)},
            {"do": "insert", "before": number, "command": self.command()},
            {"do": "correct", "target": who, "stats": self.changed_stat(who)},
        ]
        if rolls:
            roll = self.random.choice(rolls)
            choices += [
                {"do": "amend", "ruling": number, "reroll": [roll]},
                {"do": "amend", "ruling": number, "set": {"modifiers": {roll: self.random.randint(-6, 6)}}},
                {"do": "amend", "ruling": number, "set": {"rolls": {roll: self.random.randint(1, 25)}}},
            ]
        return self.random.choice(choices)


def play_randomly(
    table: Table, seed: int, turns: int = 40, invariant: Callable[[Table], object] = lambda table: None
) -> None:
    """A ruleset's own test passes its `invariant`, which is checked after every turn."""
    play = RandomPlay(table, seed)
    for turn in range(turns):
        with during(f"turn {turn + 1} of random play with seed {seed}"):
            if play.random.random() < 0.25:
                play.revision()
                laws.check_revision_law(table)
            else:
                play.ruling()
            laws.check_positions_mirror(table)
            laws.check_nobody_was_passed_over(table)
            invariant(table)
            if turn % 5 == 4:
                laws.check_options_are_exact(table, play.random)
    laws.check_views_agree(table)


def _numbers(*stats: Fields) -> dict[str, int]:
    return {name: value for each in stats for name, value in each.items() if type(value) is int}

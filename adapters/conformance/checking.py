"""The conformance test: every law, over a game's example and seeded random play."""

import random
import warnings
from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from tussle.adapters.conformance.breach import BreachError, during, require, shown
from tussle.adapters.conformance.laws import check_export_verifies
from tussle.adapters.conformance.leaks import check_no_stat_leaks
from tussle.adapters.conformance.maneuvers import check_odds, check_play
from tussle.adapters.conformance.random_play import play_randomly
from tussle.adapters.conformance.table import Table, table_for
from tussle.adapters.formats.scenario import load_scenario
from tussle.adapters.plugins.loading import fault_in
from tussle.engine.catalog.description import describe
from tussle.engine.encounter.scenario import read_scenario
from tussle.engine.play.gm_commands import commands_of
from tussle.engine.rules.commands import Command, Maneuver, stated_needs
from tussle.engine.rules.ruleset import Ruleset
from tussle.engine.rulesets import example_of
from tussle.engine.validation.refusals import IllegalError
from tussle.events.state import Fields

_TRIALS_OF_EACH = 3


def check_ruleset(
    rules: Ruleset,
    *,
    scenario: Path | str | Fields | None = None,
    options: Fields | None = None,
    invariant: Callable[[Table], object] = lambda table: None,
    fights: int = 4,
) -> None:
    """Raise AssertionError, saying what is wrong and when, unless a ruleset keeps every law.

    The fights are among the combatants of `scenario`, by default the game's example, under its options and these.
    `invariant` is called with the table after every turn. A maneuver that never came up is warned of.
    """
    _check_declaration(rules)
    cast = _cast(rules, scenario)
    trials = _Trials(invariant)
    for seed in range(fights):
        with during(f"fight {seed + 1} of {rules.name}"):
            hidden = ("c1",) if seed % 2 else ()
            table = table_for(rules, cast, seed, hidden, (options or {}) | {"dice": "service"})
            trials.after_turn(table)
            play_randomly(table, seed, invariant=trials.after_turn)
            check_export_verifies(table)
    if missed := [
        each.do for each in describe(rules).commands if each.maneuver and not trials.tried[each.do, True]
    ]:
        warnings.warn(f"Never legal in these fights, so not checked: {', '.join(missed)}.", stacklevel=2)


def _check_declaration(rules: Ruleset) -> None:
    if fault := fault_in(rules):
        raise BreachError(f"Tussle would not load this ruleset: {fault}.")
    for kind in rules.maneuvers:
        require((kind.__doc__ or "").strip(), f"{kind.__name__} has no docstring, which would be its help.")
        require(
            kind.play is not Command.play or type(rules).play is not Ruleset.play,
            f"{kind.__name__} has no play method.",
        )
    _check_needs(rules)


def _check_needs(rules: Ruleset) -> None:
    table = rules.positions_with_needs
    # A game that has only `Need` rows has no way to say that a maneuver needs nothing.
    if any(map(stated_needs, rules.maneuvers)):
        for do, kind in rules.own_commands.items():
            require(
                not issubclass(kind, Maneuver) or stated_needs(kind) is not None or table.needs_of(do),
                f"{kind.__name__} states no needs. If any position will do, set needs = ANY_POSITION.",
            )
    for need in table.needs:
        for do in need.maneuvers:
            require(do in commands_of(rules), f"A Need is for {do!r}, but there is no such maneuver.")
            fields = commands_of(rules)[do].__struct_fields__
            for name in filter(None, (need.of, need.against)):
                require({name, f"{name}s"} & set(fields), f"A Need names {name!r}, which {do} does not take.")


def _cast(rules: Ruleset, scenario: Path | str | Fields | None) -> Fields:
    if scenario is None:
        scenario = example_of(rules)
        require(
            scenario.is_file(), f"There is no {scenario}. Write it, or pass scenario= with some combatants."
        )
    with during("the reading of the scenario"):
        given = scenario if isinstance(scenario, dict) else load_scenario(Path(scenario))
        combatants = read_scenario(given, {rules.name: rules}).combatants
    require(len(combatants) > 1, "The scenario needs at least two combatants.")
    return given


class _Trials:
    """Tries each maneuver the first few times that it is legal, and the first few that it is not."""

    def __init__(self, invariant: Callable[[Table], object]) -> None:
        self.tried: Counter[tuple[str, bool]] = Counter()
        self._weighed: set[str] = set()
        self._invariant = invariant
        self._random = random.Random(0)

    def after_turn(self, table: Table) -> None:
        who = self._random.choice(list(table.state.combatants))
        if table.rules.conditions and self._random.random() < 0.1:
            self._change_a_condition(table, who)
        self._invariant(table)
        with during(f"the listing of {who}'s options"):
            options = {(option.do, option.legal): option.command for option in table.options(who)}
        for (do, legal), command in options.items():
            if self.tried[do, legal] < _TRIALS_OF_EACH:
                self.tried[do, legal] += 1
                with during(shown(command)):
                    self._try(table, command, legal=legal)

    def _try(self, table: Table, command: Fields, *, legal: bool) -> None:
        rules, state = table.rules, table.chronicle.state
        rolls = check_play(rules, state, command, self._random) if legal else {}
        check_no_stat_leaks(rules, state, command | {"rolls": rolls})
        if rolls and command["do"] not in self._weighed:
            self._weighed.add(command["do"])
            check_odds(rules, state, command, self._random)

    def _change_a_condition(self, table: Table, who: str) -> None:
        """As a GM may, by hand."""
        has = table[who]["conditions"]
        change = {"remove": has[0]} if has else {"add": self._random.choice(table.rules.conditions)}
        command = {"do": "condition", "target": who, **change}
        with during(shown(command)), suppress(IllegalError):
            table.send(command)

"""Records the fights that freeze a version of a game."""

import gzip
import random
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from tussle.adapters.conformance.breach import during, require, shown
from tussle.adapters.conformance.frozen import SUFFIX, folder_of, what_differs
from tussle.adapters.conformance.laws import PURE
from tussle.adapters.conformance.random_values import RandomValues
from tussle.adapters.conformance.table import Table
from tussle.adapters.conformance.varied_play import maneuvers_of, play_variously
from tussle.adapters.formats.scenario import load_scenario
from tussle.engine.encounter.scenario import Scenario, command_of, expects_refusal, read_scenario
from tussle.engine.play.set_up import with_ids
from tussle.engine.proof import export_lines
from tussle.engine.rules.options import BaseOptions
from tussle.engine.rules.ruleset import Ruleset
from tussle.engine.rulesets import example_of
from tussle.engine.validation.refusals import InvalidError
from tussle.events.roles import GM
from tussle.events.state import Fields
from tussle.projections.wording import listed

Source = Path | str | Fields

_MORE_WHILE_ONE_IS_MISSING = 4


def freeze(
    rules: Ruleset, folder: Path | str, *, scenarios: Source | Sequence[Source] = (), fights: int = 8
) -> Path:
    """Record fights under this version of the rules in `folder/version-N`, for `check_frozen`, and give that path.

    The game's example and each of `scenarios` is played as written, and then its combatants have that many
    `fights` under random house rules. AssertionError is raised, and nothing is written, if the version is frozen
    already or a maneuver never came up.
    """
    frozen = folder_of(Path(folder), rules.version)
    require(
        not frozen.exists(),
        f"Version {rules.version} of {rules.name} is already frozen in {frozen}, and is never written again. "
        "Raise `version` to freeze changed rules.",
    )
    tables = _play(rules, _scenarios(rules, scenarios), fights)
    exports = [b"".join(export_lines(table.records, GM)) for table in tables]
    for number, export in enumerate(exports, 1):
        difference = what_differs(rules, export)
        require(not difference, f"Fight {number} does not verify, so nothing was frozen. {difference} {PURE}")
    _write_whole(frozen, exports)
    return frozen


def _scenarios(rules: Ruleset, given: Source | Sequence[Source]) -> dict[str, Scenario]:
    """By what a message calls each."""
    example = example_of(rules)
    sources = [given] if isinstance(given, Path | str | dict) else list(given)
    named = {
        f"scenario {number}" if isinstance(each, dict) else str(each): each
        for number, each in enumerate([*sources, *([example] if example.is_file() else [])], 1)
    }
    require(named, f"There is no {example}. Write it, or pass scenarios= with some combatants.")
    scenarios = {}
    for name, source in named.items():
        with during(f"the reading of {name}"):
            raw = source if isinstance(source, dict) else load_scenario(source)
            scenarios[name] = read_scenario(raw, {rules.name: rules})
    return scenarios


def _play(rules: Ruleset, scenarios: dict[str, Scenario], fights: int) -> list[Table]:
    tables: list[Table] = []
    played: Counter[str] = Counter()
    missing = maneuvers_of(rules)
    # Fight 0 is the scenario as written, and the others begin afresh.
    for fight in range(max(fights, 1) * _MORE_WHILE_ONE_IS_MISSING + 1):
        for name, scenario in scenarios.items():
            with during(f"fight {fight + 1} of {name}"):
                seed = len(tables)
                table = (
                    _afresh(rules, scenario, seed) if fight else _as_written(rules, scenario, seed, played)
                )
                if not table.chronicle.state.ended:
                    play_variously(table, seed, played)
                    table.gm("end")
            tables.append(table)
        missing = [do for do in missing if not played[do]]
        if fight >= max(fights, 1) and not missing:
            break
    require(
        not missing,
        f"Nothing was frozen, since these maneuvers never came up: {listed(missing)}. Write a scenario whose "
        'steps play each of them, and pass it as scenarios=["reaching.yaml"].',
    )
    return tables


def _as_written(rules: Ruleset, scenario: Scenario, seed: int, played: Counter[str]) -> Table:
    table = _table(rules, scenario, seed, scenario.options)
    for number, step in enumerate(scenario.steps, 1):
        if not expects_refusal(step):
            with during(f"step {number}, {shown(step)}"):
                table.send(command_of(step))
    played.update(entry.command["do"] for entry in table.chronicle.history.order if entry.command)
    return table


def _afresh(rules: Ruleset, scenario: Scenario, seed: int) -> Table:
    """With random house rules, if the game allows those that come up, and often with someone hidden."""
    source, options = random.Random(seed), scenario.options
    with suppress(InvalidError):
        varied = options | RandomValues(source).fields(rules.options, besides=BaseOptions.__struct_fields__)
        rules.read_options(varied)
        options = varied
    return _table(rules, scenario, seed, options, hidden=source.randrange(2 * len(scenario.combatants)))


def _table(rules: Ruleset, scenario: Scenario, seed: int, options: Fields, hidden: int = -1) -> Table:
    combatants = {
        each.id or "": (each.stats or {})
        | {"name": each.name, "side": each.side, "hidden": each.hidden or place == hidden}
        for place, each in enumerate(with_ids(scenario.combatants))
    }
    return Table(rules, seed=seed, options=options | {"dice": "service"}, **combatants)


def _write_whole(frozen: Path, exports: Sequence[bytes]) -> None:
    """A folder that was left half written would pass for a frozen version."""
    frozen.parent.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory(dir=frozen.parent) as scratch:
        staged = Path(scratch, frozen.name)
        staged.mkdir()
        for number, export in enumerate(exports, 1):
            (staged / f"fight-{number:02}{SUFFIX}").write_bytes(gzip.compress(export, mtime=0))
        staged.rename(frozen)

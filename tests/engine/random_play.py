"""Seeded random play of Tussle's own games, under the laws that plug-ins are held to."""

from tests.table import RULESETS
from tussle.adapters.conformance.random_play import RandomPlay, play_randomly
from tussle.adapters.conformance.table import table_for
from tussle.adapters.formats.scenario import load_scenario
from tussle.engine.rulesets import example_path

__all__ = ["RandomPlay", "example_table", "play_randomly"]


def example_table(ruleset, seed=0, hidden=(), **options):
    """The combatants of a ruleset's example, as c0, c1 and so on, before any ruling."""
    return table_for(RULESETS[ruleset], load_scenario(example_path(ruleset)), seed, hidden, options)

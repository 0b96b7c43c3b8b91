import pytest

from tests.engine.random_play import example_table, play_randomly
from tests.table import RULESETS
from tussle.engine.rules.ruling import Ruling


def derive_tells_no_fact(table):
    ruling = Ruling(table.rules, table.chronicle.state)
    table.rules.derive(ruling)
    assert ruling.decided.facts == ()


@pytest.mark.parametrize("name", RULESETS)
def test_deriving_changes_no_position_since_odds_are_worked_out_without_it(name):
    play_randomly(example_table(name, 7), 7, turns=20, invariant=derive_tells_no_fact)

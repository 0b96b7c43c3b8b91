"""A maneuver's own needs, alone and beside the rows of a position table."""

import pytest

from tests.table import RULESETS
from tussle.adapters.conformance import Table, check_ruleset
from tussle.engine import api
from tussle.engine.api import ANY_POSITION, FREE, SUCCESS, InPosition, Need, PositionTable, Shift
from tussle.engine.catalog.description import describe
from tussle.engine.rules.commands import stated_needs

SENTENCES = {"held": "{combatant} is held by {opponent}", FREE: "{combatant} is free of {opponent}"}
HOLDING = InPosition(["held"], "{of} held by {against}", of="target", against="actor")
PAIR = {"ruleset": "tag", "combatants": [{"name": "Ash"}, {"name": "Elm"}]}


class Seize(api.Aimed, tag="seize", kw_only=True):
    """Seize them."""

    needs = (InPosition([FREE], "{of} free"),)

    def play(self, ruling):
        ruling.shift("seize", ruling[self.target], ruling[self.actor])
        return SUCCESS


def game(stated, rows=(), others=(Seize,)):
    class Squeeze(api.Aimed, tag="squeeze", kw_only=True):
        """Squeeze them."""

        needs = stated

        def play(self, ruling):
            return SUCCESS

    class Tag(api.Ruleset):
        name, title, credit = "tag", "Tag", "Traditional."
        stats, sheet, maneuvers = api.BaseStats, api.NoScene, (Squeeze, *others)
        positions = PositionTable(SENTENCES, [Shift("seize", [FREE, "held"], "held"), *rows])

    return Tag()


def can_squeeze(table, who):
    return any(option.legal for option in table.options(who) if option.do == "squeeze")


@pytest.mark.parametrize("name", RULESETS)
def test_every_built_in_maneuver_states_its_needs(name):
    maneuvers = [kind for kind in RULESETS[name].maneuvers if issubclass(kind, api.Maneuver)]
    assert [kind for kind in maneuvers if stated_needs(kind) is None] == []


@pytest.mark.parametrize(
    "rules",
    [game((HOLDING,)), game(HOLDING), game(None, [HOLDING.as_row("squeeze")])],
    ids=["on its class", "with no comma", "as a row"],
)
def test_a_need_is_kept_and_described_wherever_it_is_stated(rules):
    table = Table(rules, ash={}, elm={})
    assert not can_squeeze(table, "ash")
    table.do("ash", "seize", "elm")
    assert (can_squeeze(table, "ash"), can_squeeze(table, "elm")) == (True, False)
    assert describe(rules).commands[0].needs == ["the target held by the actor"]
    check_ruleset(rules, scenario=PAIR, fights=1)


def test_a_maneuver_must_fit_both_its_own_needs_and_its_rows():
    table = Table(game((HOLDING,), [Need(["squeeze"], ["held"], "{of} held too")]), ash={}, elm={})
    table.do("ash", "seize", "elm")
    assert (can_squeeze(table, "ash"), can_squeeze(table, "elm")) == (False, False)


def test_a_forgotten_need_is_caught_unless_any_position_is_said_to_do():
    with pytest.raises(AssertionError, match="Squeeze states no needs"):
        check_ruleset(game(None), scenario=PAIR)
    check_ruleset(game(ANY_POSITION), scenario=PAIR, fights=1)


@pytest.mark.parametrize("its_own", [None, "a firm grip", ("rope",)])
def test_a_game_that_states_no_needs_may_use_the_name_for_something_else(its_own):
    check_ruleset(game(its_own, others=()), scenario=PAIR, fights=1)


@pytest.mark.parametrize(
    ("need", "told"),
    [(InPosition(["loose"], "room"), "'loose'"), (InPosition([FREE], "room", of="foe"), "'foe'")],
)
def test_a_need_of_an_unknown_position_or_parameter_is_caught(need, told):
    with pytest.raises(AssertionError, match=told):
        check_ruleset(game((need,)), scenario=PAIR)

"""The odds against a twin that tries every face of every die."""

from itertools import product

import pytest

from tests.engine.odds.test_odds import odds_of
from tests.twenty import TWENTY, Check, Twenty, d20
from tussle.adapters.conformance import Table
from tussle.engine.api import FAILURE, SUCCESS, Dice
from tussle.engine.dice.fair import Thrown
from tussle.engine.dice.source import DiceSource, NoDice
from tussle.engine.odds.chances import work_out
from tussle.engine.rules.ruling import Ruling


class NextDiceError(Exception):
    pass


class Script(NoDice):
    def __init__(self, script):
        self.script = list(script)

    def throw(self, throw):
        if not self.script:
            raise NextDiceError(throw.dice)
        return Thrown(self.script.pop(0))


def by_brute_force(table, command, script=()):
    ruling = Ruling(table.rules, table.chronicle.state, DiceSource(Script(script)), silent=True)
    try:
        return float(ruling.command(command["do"], **command).play(ruling) == SUCCESS)
    except NextDiceError as wanted:
        hands = list(product(*([(face,) for face in range(1, n + 1)] for n in wanted.args[0].sides())))
    return sum(by_brute_force(table, command, (*script, hand)) for hand in hands) / len(hands)


def check_against_the_twin(table, do, **parameters):
    command = {"do": do, "actor": "ash", "target": "bear", **parameters}
    twin = by_brute_force(table, command)
    assert odds_of(table, command).success == pytest.approx(twin, abs=1e-7)
    return twin


@pytest.mark.parametrize("keep", [None, "highest", "lowest"])
@pytest.mark.parametrize("defense", [-5, 6, 7, 8, 15, 24, 25, 26, 60])
def test_one_check(defense, keep):
    check_against_the_twin(Table(TWENTY, ash={}, bear={"defense": defense}), "check", keep=keep)


@pytest.mark.parametrize(
    ("ash", "bear"),
    [
        ({}, {"threat": 19, "damage": "d4"}),
        ({"defense": 40}, {"threat": 15, "damage": "d3+4"}),
        ({"defense": 2, "bonus": 16}, {"threat": 20, "damage": "2d2"}),
    ],
)
def test_a_strike_that_is_confirmed_and_comes_off_the_check(ash, bear):
    check_against_the_twin(Table(TWENTY, ash=ash, bear=bear), "seize")


def game_of(rule, dice=None):
    class Odd(Check, tag="check", kw_only=True):
        """Its end follows no threshold of the total."""

        def play(self, ruling):
            actor, target = ruling[self.actor], ruling[self.target]
            if dice:
                return SUCCESS if rule(ruling.roll("check", actor, dice)) else FAILURE
            return SUCCESS if rule(d20(ruling, "check", actor, target, keep=self.keep)) else FAILURE

    return Table(type("Game", (Twenty,), {"maneuvers": (Odd,)})(), ash={}, bear={})


@pytest.mark.parametrize("keep", [None, "highest", "lowest"])
@pytest.mark.parametrize(
    "rule",
    [
        lambda rolled: rolled.reached and rolled.natural != 20,
        lambda rolled: rolled.reached and rolled.natural < 18,
        lambda rolled: rolled.natural == 1 or rolled.reached,
        lambda rolled: rolled.natural in (7, 13),
        lambda rolled: rolled.natural in {7, 13},
        lambda rolled: rolled.natural in range(4, 9),
        lambda rolled: 3 < rolled.natural <= 11,
        lambda rolled: rolled.natural % 3 == 0,
        lambda rolled: rolled.faces[0][0] in (2, 3) and rolled.faces[-1][0] in (2, 3),
    ],
)
def test_a_rule_whose_lowest_and_highest_end_alike(rule, keep):
    assert 0 < check_against_the_twin(game_of(rule), "check", keep=keep) < 1


def test_a_rule_that_looks_for_doubles():
    table = game_of(lambda rolled: rolled.faces[0] == rolled.faces[1], Dice.of(2, 6))
    assert check_against_the_twin(table, "check") == pytest.approx(1 / 6)


def test_a_long_chain_takes_few_of_its_two_million_plays():
    table = Table(TWENTY, ash={"bonus": 12}, bear={"threat": 19, "damage": "2d6+3"})
    command = {"do": "seize", "actor": "ash", "target": "bear"}
    assert sum(1 for _ in work_out(table.rules, table.chronicle.state, command)) < 4000
    assert odds_of(table, command).withheld is None

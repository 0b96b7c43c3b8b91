import json
import re

import pytest

from tests.fights import cellar
from tests.twenty import TWENTY
from tussle.adapters.conformance import Table
from tussle.engine.dice.doubts import doubts_about
from tussle.engine.dice.typed import read_typed
from tussle.engine.encounter.dispatch import rule_on
from tussle.engine.encounter.typed_dice import doubts_for
from tussle.events.dice import Dice
from tussle.events.facts import DiceRolled


def doubts(formula, bonus, result):
    dice, explodes = formula.rstrip("!"), formula.endswith("!")
    roll = DiceRolled(
        line="", source="entered_result", dice=dice, explodes=explodes, bonus=bonus, result=result
    )
    return doubts_about([roll])


@pytest.mark.parametrize(
    ("formula", "bonus", "result"),
    [
        ("6d10", 32, 20),
        ("6d10", 32, 93),
        ("d20", 6, 20),
        ("d20", 6, 26),
        ("d20", 6, 3),
        ("2d20kh1", 5, 20),
        ("2d20kl1", 5, 30),
        ("d12!", 0, 12),
        ("d12!", 2, 12),
        ("d12!", 0, 24),
        ("2d6!", 0, 1),
    ],
)
def test_a_doubtful_result_is_warned_of_with_faces_that_would_be_accepted(formula, bonus, result):
    [warning] = doubts(formula, bonus, result)
    advice = json.loads(re.search(r"\[.*\]", warning)[0].replace("?", "3"))
    assert read_typed(advice, Dice.parse(formula.rstrip("!"), explodes=formula.endswith("!")), bonus).faces


@pytest.mark.parametrize(
    ("formula", "bonus", "result"),
    [("6d10", 32, 38), ("6d10", 32, 92), ("d20", 6, 17), ("d12!", 0, 13), ("2d6!", 0, 90), ("d4", -9, 0)],
)
def test_an_ordinary_result_is_not(formula, bonus, result):
    assert not doubts(formula, bonus, result)


def test_a_revision_warns_only_of_what_was_typed_with_it_and_stores_no_warning():
    table = cellar()
    table.do("mica", "test", step=7)
    [warning] = table.gm("amend", ruling=1, set={"rolls": {"test": 12}}).warnings
    assert not any(warning.encode() in record.encode() for record in table.records)
    assert not table.gm("amend", ruling=1, set={"note": "Hm"}).warnings


@pytest.mark.parametrize(
    ("hidden", "by", "warned"), [(False, "player:ash", 1), (True, "gm", 1), (True, "player:ash", 0)]
)
def test_a_ruling_warns_a_sender_who_may_see_the_dice(hidden, by, warned):
    table = Table(TWENTY, ash={}, bear={"hidden": hidden})
    command = {"do": "seize", "actor": "ash", "target": "bear", "rolls": {"strike": 20}}
    warnings = doubts_for(by, rule_on(table.encounter, table.rulesets, command, table.entropy))
    assert (len(warnings), len(table.send(command).warnings)) == (warned, 1)

"""A forger who uses a revision's added dice to swap a die is caught, even where the rules are not installed."""

import pytest

from tests.engine.proof.forgery import Forger, fault_in, gaps_in, nested_roll, report_on
from tests.twenty import TWENTY
from tussle.adapters.conformance import Table

WITH_AND_WITHOUT_RULES = pytest.mark.parametrize("rulesets", [{"twenty": TWENTY}, {}])


def fight(*keeps, ended=True, rolls=None):
    table = Table(TWENTY, ash={}, bear={})
    table.do("ash", "check", "bear")
    for keep in keeps:
        table.gm("amend", ruling=1, set={"keep": keep}, rolls=rolls)
    if ended:
        table.gm("end")
    return table


def other(die):
    return [die[0] % 20 + 1]


def add_up(roll):
    roll["result"] = max(roll["faces"])[0] + 5


def change_the_added_die(roll):
    roll["faces"][1] = roll["handfuls"][1]["faces"][0] = other(roll["faces"][1])
    add_up(roll)


def change_the_first_die(roll):
    roll["faces"][0] = roll["handfuls"][0]["faces"][0] = other(roll["faces"][0])
    add_up(roll)


def count_a_die_that_never_fell(roll):
    roll["faces"][1] = other(roll["faces"][1])
    add_up(roll)


def count_the_second_die_alone(roll):
    roll.update(dice="d20", faces=roll["faces"][1:])
    add_up(roll)


def type_the_roll_again(roll):
    typed = {"source": "entered_result", "dice": "2d20kh1", "first_use": {"result": 25, "level": 5}}
    roll["handfuls"][1] = typed
    roll.update(source="entered_result", result=25, faces=None, secret_number=None)


def draw_on_another_secret(roll):
    roll["handfuls"][1]["secret_number"] = 2


def call_it_inherited(roll):
    roll["handfuls"][1].update(source="inherited", secret_number=None)


def lower_the_result(roll):
    roll["result"] -= 1


def hide_the_handfuls(roll):
    del roll["handfuls"]


@WITH_AND_WITHOUT_RULES
@pytest.mark.parametrize(
    "forge",
    [
        change_the_added_die,
        change_the_first_die,
        count_a_die_that_never_fell,
        count_the_second_die_alone,
        type_the_roll_again,
        draw_on_another_secret,
        call_it_inherited,
        lower_the_result,
        hide_the_handfuls,
    ],
)
def test_a_forged_addition_is_caught(forge, rulesets):
    forger = Forger(fight("highest"))
    revised = forger.find("ruling_revised")
    forge(nested_roll(revised))
    assert fault_in(report_on(forger.records, rulesets=rulesets)) == ("die", revised["seq"])


@WITH_AND_WITHOUT_RULES
def test_a_die_that_was_dropped_cannot_be_forgotten(rulesets):
    forger = Forger(fight("highest", None))
    revised = forger.find("ruling_revised", 1)
    hide_the_handfuls(nested_roll(revised))
    assert fault_in(report_on(forger.records, rulesets=rulesets)) == ("die", revised["seq"])


def test_no_die_is_added_under_engine_1():
    forger = Forger(fight("highest"))
    del forger.find("encounter_opened")["engine"]
    seq = forger.find("ruling_revised")["seq"]
    assert fault_in(report_on(forger.records, rulesets={})) == ("die", seq)


def test_an_honest_addition_is_proven_once_the_secret_is_out():
    rulesets = {"twenty": TWENTY}
    assert not gaps_in(report_on(fight("highest", None, "lowest").records, rulesets=rulesets))
    assert "secret_not_out" in gaps_in(report_on(fight("highest", ended=False).records, rulesets=rulesets))


def test_an_added_die_that_was_typed_is_reported():
    table = fight("highest", rolls={"1.check": [20]})
    assert gaps_in(report_on(table.records, rulesets=table.rulesets)) == {"typed_dice"}

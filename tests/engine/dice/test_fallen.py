"""Dice that a revision adds or drops."""

import hmac
import random
from contextlib import suppress

import pytest

from tests.engine.proof.forgery import report_on
from tests.fights import GHOUL, MICA, cellar
from tests.first_engine import first_engine
from tests.table import Table
from tests.twenty import TWENTY
from tussle.adapters import conformance
from tussle.adapters.conformance import laws
from tussle.engine.dice.handfuls import MOST_HANDFULS
from tussle.engine.encounter.aggregate import Encounter
from tussle.engine.encounter.dispatch import rule_on
from tussle.engine.encounter.fork import ForkPoint, forking
from tussle.engine.validation.refusals import InvalidError, RefusalError, RollsNeededError


def amend(table, rolls=None, **changes):
    return table.gm("amend", ruling=1, set=changes, rolls=rolls)


def karma(table, *, on, rolls=None, **changes):
    return amend(table, rolls, karma=["test"] * on, **changes).rolls["test"]


def twenty(**settings):
    return conformance.Table(TWENTY, ash={}, bear={}, **settings)


def asked(revise):
    with pytest.raises(RollsNeededError) as refusal:
        revise()
    return refusal.value.needed.name, refusal.value.needed.dice, refusal.value.needed.bonus


@pytest.mark.parametrize("step", [1, 4, 8, 9, 15, 30])
def test_karma_is_added_dropped_and_brought_back(step):
    table = cellar()
    plain = table.do("mica", "test", step=step).rolls["test"]
    added = karma(table, on=True)
    assert added.faces[:-1] == plain.faces
    assert added.result == max(sum(map(sum, added.faces)) - 2 * (step == 1), 1)
    assert karma(table, on=False) == plain
    assert karma(table, on=True) == added
    laws.check_revision_law(table)
    laws.check_export_verifies(table)


def test_karma_that_was_typed_is_dropped_and_put_back_as_it_was():
    table = cellar()
    table.do("mica", "test", step=8, karma=["test"], rolls={"test": [2, 3, [6, 1]]})
    first = table.chronicle.history.entries[1].fallen["test"]
    assert karma(table, on=False).result == 5
    karma(table, on=True)
    assert table.chronicle.history.entries[1].fallen["test"] == first


@pytest.mark.parametrize("modifiers", ["step", "result"])
def test_a_changed_step_still_moves_the_result_and_keeps_its_dice(modifiers):
    table = Table("earthdawn", options={"dice": "manual", "modifiers": modifiers}, mica=MICA)
    table.do("mica", "test", step=9, rolls={"test": [7, 2]})
    assert amend(table, step=12, modifiers={"test": -1}).rolls["test"].result == 11
    added = karma(table, on=True, rolls={"1.test": [4]})
    assert (added.dice, added.result) == ("d8+d6+d6", 15)
    assert karma(table, on=False, step=9).result == 8
    laws.check_revision_law(table)
    laws.check_export_verifies(table)


def test_advantage_rolls_a_second_d20_and_losing_it_keeps_the_first():
    table = twenty()
    table.do("ash", "check", "bear", rolls={"check": [9]})
    (first,), (second,) = amend(table, keep="highest").rolls["check"].faces
    assert first == 9 != second
    results = [amend(table, keep=keep).rolls["check"].result for keep in ("lowest", None, "highest")]
    assert results == [min(9, second) + 5, 14, max(9, second) + 5]


def test_the_added_die_is_the_one_that_the_manual_gives():
    table = twenty()
    table.do("ash", "check", "bear")
    words = hmac.digest(table.encounter.dice.secret, b"1\ncheck\n1\nd20\n0", "sha256")
    assert amend(table, keep="highest").rolls["check"].faces[1] == (int.from_bytes(words[4:8]) % 20 + 1,)


def test_no_order_of_revisions_draws_other_dice():
    def damage_after(*formulas):
        table = twenty()
        table.do("ash", "seize", "bear", rolls={"strike": [15], "check": [1]})
        for formula in formulas:
            table.gm("correct", target="bear", stats={"damage": formula})
        laws.check_revision_law(table)
        return table.chronicle.history.entries[1].fallen["damage"].faces

    assert damage_after("9d6") == damage_after("d8", "3d6+d4", "d6", "9d6")


def test_a_preview_shows_the_die_that_will_be_added_and_no_other():
    table = twenty()
    table.do("ash", "check", "bear")
    preview = {"do": "amend", "ruling": 1, "set": {"keep": "lowest"}, "preview": True}
    drafts = rule_on(table.encounter, table.rulesets, preview, table.entropy).drafts
    [shown] = [fact.faces for fact in drafts[1].fact.facts if fact.type == "dice_rolled"]
    assert amend(table, keep="highest").rolls["check"].faces == shown


@pytest.mark.parametrize("typed", [17, "17", [17], "1d20 (17)"])
def test_manual_dice_ask_only_for_the_new_die(typed):
    table = twenty(options={"dice": "manual"})
    table.do("ash", "check", "bear", rolls={"check": [5]})
    assert asked(lambda: amend(table, keep="highest")) == ("1.check", "d20", 0)
    with pytest.raises(InvalidError):
        amend(table, {"1.check": 22}, keep="highest")
    assert amend(table, {"1.check": typed}, keep="highest").rolls["check"].faces == ((5,), (17,))
    laws.check_export_verifies(table)


def test_a_die_that_is_not_needed_is_refused():
    table = twenty()
    table.do("ash", "check", "bear")
    with pytest.raises(InvalidError) as refusal:
        amend(table, {"1.check": [17]}, modifiers={"check": 1})
    assert refusal.value.field == "rolls.1.check"


@pytest.mark.parametrize(("again", "result"), [(19, 19), ([3, 12], 17)])
def test_a_final_result_is_asked_for_again_and_each_is_remembered(again, result):
    table = twenty()
    table.do("ash", "check", "bear", rolls={"check": 8})
    assert asked(lambda: amend(table, keep="highest")) == ("1.check", "2d20kh1", 5)
    assert amend(table, {"1.check": again}, keep="highest").rolls["check"].result == result
    assert amend(table, keep=None, modifiers={"check": 1}).rolls["check"].result == 9
    assert amend(table, keep="highest").rolls["check"].result == result + 1
    laws.check_revision_law(table)
    laws.check_export_verifies(table)


@pytest.mark.parametrize("typed", [4, [4]])
def test_a_formulas_own_constant_moves_the_result(typed):
    table = twenty()
    table.do("ash", "seize", "bear", rolls={"strike": [15], "damage": typed})
    table.gm("correct", target="bear", stats={"damage": "d6+3"})
    assert table["ash"]["damage"] == 7
    laws.check_export_verifies(table)


def test_two_spare_d20s_are_not_added_up_when_one_is_due():
    table = twenty()
    table.do("ash", "seize", "bear", rolls={"strike": [15], "confirm": [5, 17]})
    assert table.gm("amend", ruling=1, set={"rolls": {"strike": [20]}}).rolls["confirm"].result == 10


def test_a_rolls_dice_can_be_added_to_only_so_often():
    table = twenty()
    table.do("ash", "seize", "bear", rolls={"strike": [15]})
    for count in range(2, MOST_HANDFULS + 1):
        table.gm("correct", target="bear", stats={"damage": f"{count}d6"})
    with pytest.raises(InvalidError):
        table.gm("correct", target="bear", stats={"damage": "99d6"})


def test_a_fork_inherits_the_die_that_was_dropped():
    table = cellar()
    table.do("mica", "test", step=9)
    added = karma(table, on=True)
    karma(table, on=False)
    decisions = list(forking(table.encounter, ForkPoint(), table.rulesets, table.entropy))
    table.encounter, table.records = Encounter("fork"), []
    for decision in decisions:
        table._store(decision, "gm")
    again = karma(table, on=True)
    assert (again.faces, again.source) == (added.faces, "inherited")
    table.gm("end")
    assert report_on(table.records).ok


def test_a_hidden_combatants_dropped_die_is_sealed():
    table = Table("earthdawn", mica=MICA, ghoul=GHOUL | {"hidden": True})
    table.do("ghoul", "test", step=9, karma=["test"])
    karma(table, on=False)
    assert table.chronicle.history.entries[1].fallen["test"].handfuls
    seen = table.encounter.seen_by("spectator").history.entries[1].fallen["test"]
    assert (seen.handfuls, seen.faces, "d6" in seen.line) == ((), None, False)


def test_under_engine_1_the_dice_stay_and_the_answer_warns():
    with first_engine():
        table = cellar()
    plain = table.do("mica", "test", step=9).rolls["test"]
    assert not amend(table, modifiers={"test": 2}).warnings
    answer = amend(table, karma=["test"])
    assert (answer.rolls["test"].faces, len(answer.warnings)) == (plain.faces, 1)
    assert not amend(table, karma=[]).warnings
    assert not any(answer.warnings[0].encode() in record.encode() for record in table.records)
    laws.check_export_verifies(table)


@pytest.mark.parametrize("seed", range(12))
def test_the_laws_hold_however_the_dice_are_changed(seed):
    choose = random.Random(seed).choice
    table = conformance.Table(TWENTY, seed=seed, ash={"hidden": seed % 3 == 0}, bear={"bonus": 12})
    typed = [{}, {}, {"check": 12}, {"damage": 3}, {"strike": [20], "confirm": [20]}]
    for _ in range(3):
        table.do("ash", "seize", "bear", rolls=choose(typed), secret=seed % 4 == 1)
    for _ in range(25):
        number = choose([1, 2, 3])
        revision = choose(
            [
                {"do": "amend", "ruling": number, "set": {"keep": choose(["highest", "lowest", None])}},
                {"do": "amend", "ruling": number, "set": {"secret": choose([True, False])}},
                {"do": "amend", "ruling": number, "reroll": ["check"]},
                {"do": "correct", "target": "bear", "stats": {"damage": choose(["d6", "2d6+1", "d8+d6"])}},
                {"do": "correct", "target": "ash", "stats": {"bonus": choose([1, 5])}},
                {"do": choose(["undo", "redo"]), "ruling": number},
            ]
        ) | {"dice": choose([None, None, "manual"]), "rolls": {}}
        with suppress(RefusalError):
            for _ in range(9):
                try:
                    table.send(revision)
                    break
                except RollsNeededError as refusal:
                    revision["rolls"][refusal.needed.name] = 2
        laws.check_revision_law(table)
        if choose(range(8)) == 0:
            table.gm("end")
            table.gm("undo")
    assert report_on(table.records, rulesets=table.rulesets).ok
    laws.check_export_verifies(table)
    assert report_on(table.records, rulesets={}).ok

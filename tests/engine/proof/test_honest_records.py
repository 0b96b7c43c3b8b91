import copy
from contextlib import nullcontext

import pytest

from tests.engine.proof.forgery import Forger, exported, fault_in, fight, gaps_in, nested_roll, report_on
from tests.engine.random_play import RandomPlay, example_table
from tests.fights import cellar, robbed_ghoul
from tests.first_engine import first_engine
from tests.table import RULESETS
from tussle.engine.dice.fair import FairDice
from tussle.engine.encounter.aggregate import Encounter
from tussle.engine.encounter.fork import ForkPoint, forking
from tussle.engine.play.decision import Decision
from tussle.engine.proof import acts, read_export, verify_records
from tussle.engine.proof.import_commitment import commitment_on_import
from tussle.engine.validation.refusals import InvalidError
from tussle.events.roles import GM, SPECTATOR, player


def play(table, seed, turns):
    at_random = RandomPlay(table, seed)
    for _ in range(turns):
        at_random.revision() if at_random.random.random() < 0.35 else at_random.ruling()
    return table


def fork_of(parent):
    fork = copy.copy(parent)
    fork.encounter, fork.records = Encounter("fork"), []
    for decision in forking(parent.encounter, ForkPoint(), RULESETS, parent.entropy):
        fork._store(decision, GM)
    return fork


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("ruleset", RULESETS)
def test_random_play_and_its_fork_verify_for_every_role(ruleset, seed):
    table = play(example_table(ruleset, seed, hidden=["c1"] if seed % 2 else []), seed, 30)
    assert gaps_in(report_on(table.records)) <= {"unfinished", "secret_not_out", "typed_dice"}
    table.gm("end")
    table.gm("undo")
    fork = play(fork_of(play(table, seed + 10, 10)), seed + 20, 10)
    for each, inherited in ((table, set()), (fork, {"inherited_dice", "fork_parent"})):
        each.gm("end")
        assert gaps_in(report_on(each.records)) <= {"typed_dice", *inherited}
        assert read_export(exported(each.records), RULESETS) == each.records
        for role in (SPECTATOR, player("c0"), player("c1")):
            report = report_on(each.records, role)
            assert report.ok, report.lines
            assert report.head == each.chronicle.head_hash


def test_a_finished_fight_with_tussles_dice_is_proven():
    table = fight()
    table.send({"do": "dispute", "ruling": 1, "reason": "Cover"}, by=player("ghoul"))
    table.gm("uphold", ruling=1)
    report = report_on(table.records)
    assert report.proven
    assert report == verify_records(table.records, RULESETS)
    assert (report.encounter, report.version) == ("table", len(table.records))
    checked = report.checked
    assert (checked.set_up, checked.rulings, checked.revisions, checked.disputes) == (1, 3, 2, 2)
    assert checked.rolls == len(table.chronicle.history.entries[1].fallen) + 1
    assert table.chronicle.head_hash in report.lines[-1]


def test_an_unfinished_export_holds_no_secret_and_its_dice_are_unchecked():
    table = fight(ended=False)
    assert table.encounter.dice.secret.hex().encode() not in exported(table.records)
    assert gaps_in(report_on(table.records)) == {"unfinished", "secret_not_out"}


def test_after_an_import_the_old_dice_stay_unchecked_and_the_new_are_checked():
    table = fight(ended=False)
    dice = FairDice.fresh(table.entropy, 2)
    table._store(Decision([commitment_on_import(dice)], new_dice=dice), "operator")
    table.gm("amend", ruling=1, reroll=["attack"])
    table.gm("end")
    report = report_on(table.records)
    assert gaps_in(report) == {"secret_lost"}
    assert report.checked.rolls >= 1
    forger = Forger(table)
    forger.find("secret_committed", 1)["line"] = dice.commitment().fact.line
    assert gaps_in(report_on(forger.records)) == {"secret_lost", "wording"}


def test_typed_and_inherited_dice_are_never_proven():
    assert gaps_in(report_on(robbed_ghoul().records)) == {"unfinished", "typed_dice"}
    assert gaps_in(report_on(fork_of(fight()).records)) == {"unfinished", "inherited_dice", "fork_parent"}


def test_a_player_checks_the_public_dice_of_a_fight_with_hidden_things():
    report = report_on(fight(hidden=True).records, player("mica"))
    assert gaps_in(report) >= {"sealed_parts", "sealed_rulings"}
    assert report.checked.rolls >= 2


def test_a_secret_roll_that_a_revision_shows_later_is_no_forgery():
    table = cellar()
    table.do("mica", "grapple", "ghoul", secret=True)
    table.gm("end")
    table.gm("undo")
    table.gm("amend", ruling=1, set={"secret": None})
    table.gm("end")
    assert report_on(table.records).proven
    report = report_on(table.records, SPECTATOR)
    assert "sealed_parts" in gaps_in(report)
    assert report.checked.rolls


def test_without_its_rules_a_fights_dice_are_still_checked():
    newer = copy.copy(RULESETS["earthdawn"])
    newer.version, newer.earlier = newer.version + 1, ()
    for rulesets, gap in (({}, "ruleset_missing"), ({"earthdawn": newer}, "rules_version")):
        report = report_on(fight().records, rulesets=rulesets)
        assert gaps_in(report) == {gap}
        assert report.checked.rolls
        assert not report.checked.rulings


def test_a_fight_that_went_on_under_newer_rules_is_checked_from_there():
    table, newer = fight(ended=False), copy.copy(RULESETS["earthdawn"])
    newer.version, newer.earlier = newer.version + 1, ()
    table.rulesets = {"earthdawn": newer}
    table.gm("undo", ruling=1)
    table.gm("end")
    report = report_on(table.records, rulesets=table.rulesets)
    assert gaps_in(report) == {"rules_version"}
    assert (report.checked.rulings, report.checked.revisions) == (1, 1)


def test_other_wording_is_neither_forgery_nor_proven_even_before_a_revision():
    table = fight(ended=False)
    table.gm("next_round")
    table.gm("undo", ruling=1)
    table.gm("end")
    forger = Forger(table)
    forger.find("round_began")["line"] = "On to round 2."
    report = report_on(forger.records)
    assert gaps_in(report) == {"wording"}
    assert report.unchecked[0].first_seq == forger.find("round_began")["seq"]


def test_facts_and_fields_from_a_later_tussle_are_unchecked():
    forger = Forger(fight())
    forger.find("dice_rolled")["colour"] = "red"
    assert gaps_in(report_on(forger.records)) == {"unknown_facts"}
    roll = forger.find("dice_rolled")
    forger.stored.insert(roll["seq"], {"public": roll | {"type": "crowd_cheered"}, "hash": ""})
    assert gaps_in(report_on(forger.records)) == {"unknown_facts", "unknown_rulings"}


def test_revisions_beyond_the_limit_on_work_are_unchecked(monkeypatch):
    monkeypatch.setattr(acts, "_REDECISIONS_AT_LEAST", 2)
    monkeypatch.setattr(acts, "_REDECISIONS_PER_EVENT", 0)
    report = report_on(fight().records)
    assert gaps_in(report) == {"too_costly"}
    assert report.checked.revisions == 1


def test_a_hash_noted_at_any_time_is_found_by_its_beginning():
    records = fight().records
    report = report_on(records, head=f" {records[8].hash[:8].upper()}... ")
    assert report.proven
    assert any("that of event 9" in line for line in report.lines)
    assert fault_in(report_on(records, head="0" * 64)) == ("head_not_found", None)
    with pytest.raises(InvalidError, match="first 8 characters"):
        report_on(records, head=records[8].hash[:7])


def test_a_fork_that_stops_before_what_it_inherits_is_cut_short():
    fork = fork_of(fight())
    version = fork.chronicle.acts[1].version
    assert fault_in(report_on(fork.records[:version])) == ("cut_short", version + 1)


@pytest.mark.parametrize("engine", [first_engine, nullcontext])
def test_a_modifier_that_a_house_rule_moves_from_the_step_to_the_result_is_no_forgery(engine):
    with engine():
        table = cellar()
    table.do("mica", "grapple", "ghoul", modifiers={"attack": 2})
    table.gm("correct", options={"modifiers": "result"})
    table.gm("end")
    assert report_on(table.records).proven
    forger = Forger(table)
    nested_roll(forger.find("ruling_revised", 1))["result"] += 1
    assert fault_in(report_on(forger.records))[0] == "die"

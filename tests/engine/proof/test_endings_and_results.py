import random

import pytest

from tests.engine.proof.forgery import Forger, exported, fault_in, fight, gaps_in, report_on
from tests.engine.proof.test_forgeries import _places
from tests.fights import cellar, robbed_ghoul
from tussle.adapters.client import Client
from tussle.engine.dice.source import Due
from tussle.engine.validation.refusals import InvalidError, RefusalError
from tussle.events.roles import player


@pytest.fixture
def client():
    with Client.in_process() as opened:
        yield opened


def under_other_rules(forger):
    for each in forger.stored:
        for fact in (each["public"], *each["public"].get("facts", ())):
            if "rules_version" in fact:
                fact["rules_version"] += 1
    return forger


def test_an_end_that_reveals_no_secret_is_a_fault_under_any_rules(client):
    forger = under_other_rules(Forger(fight()))
    del forger.stored[forger.find("secret_revealed")["seq"] - 1]
    assert fault_in(report_on(forger.records)) == ("secret", forger.find("encounter_ended")["seq"])
    with pytest.raises(InvalidError, match="no dice secret is revealed"):
        client.import_(exported(forger.records))


def test_a_revision_cannot_end_an_encounter_with_its_secret_kept():
    forger = under_other_rules(Forger(fight(ended=False)))
    (corrected := forger.find("state_corrected", -1))["state"]["ended"] = True
    assert fault_in(report_on(forger.records)) == ("secret", corrected["seq"])


def test_an_end_with_its_secret_told_twice_imports(client):
    forger = under_other_rules(Forger(fight()))
    seq = forger.find("secret_revealed")["seq"]
    forger.stored.insert(seq, {"public": dict(forger.find("secret_revealed")), "hash": ""})
    assert client.import_(exported(forger.records)).verify().ok


def test_whatever_is_forged_an_import_raises_only_refusals(client):
    source, table, refused = random.Random(2), fight(hidden=True), 0
    for number in range(100):
        forger = under_other_rules(Forger(table))
        for each in forger.stored:
            each["public"]["encounter"] = f"table{number}"
        place = source.randrange(len(forger.stored))
        if number % 3:
            public = forger.stored[place]["public"]
            holder, key = source.choice(list(_places(public))[8:])
            holder[key] = source.choice([None, -1, 10**30, True, "", "\0", "mica", [], {}])
        else:
            del forger.stored[place]
        try:
            client.import_(exported(forger.records))
        except RefusalError:
            refused += 1
    assert 30 < refused < 100


def test_an_import_says_so_in_the_audit_and_verifies(client):
    imported = client.import_(exported(fight(ended=False).records))
    assert "was imported" in imported.audit_as("text")
    assert gaps_in(imported.verify()) == {"unfinished", "secret_lost"}


def test_a_record_with_no_end_is_unfinished_and_never_proven():
    report = report_on(cellar().records)
    assert gaps_in(report) == {"unfinished"}
    assert "unfinished: later events may exist" in report.lines[0]


def test_a_time_that_runs_backwards_is_mentioned():
    table = fight()
    table.gm("dispute", ruling=1, reason="Cover")
    forger = Forger(table)
    assert not any("backwards" in line for line in report_on(forger.records).lines)
    forger.stored[-1]["public"]["at"] = "1999-01-01T00:00:00.000Z"
    report = report_on(forger.records)
    assert report.proven
    assert any(f"backwards at 1 event (from event {report.version})" in line for line in report.lines)


def test_a_secret_is_not_credited_with_no_rolls():
    table = robbed_ghoul()
    table.gm("end")
    assert any("no roll could be checked" in line for line in report_on(table.records).lines)


def test_a_games_own_minimum_is_proven_by_its_rules_and_unchecked_without(monkeypatch):
    monkeypatch.setattr(Due, "at_least_minimum", lambda _, result: max(result, 60))
    records = fight().records
    assert report_on(records).proven
    report = report_on(records, rulesets={})
    assert gaps_in(report) == {"ruleset_missing", "raised_results"}
    assert not report.checked.rolls


def test_a_forged_higher_result_is_a_fault_or_else_unchecked():
    table = fight(hidden=True)
    forger = Forger(table)
    (roll := forger.find("dice_rolled"))["result"] += 1
    assert fault_in(report_on(forger.records)) == ("die", roll["seq"])
    forged, true = (report_on(each.records, player("mica")) for each in (forger, table))
    assert gaps_in(forged) - gaps_in(true) == {"raised_results"}
    assert forged.checked.rolls == true.checked.rolls - 1

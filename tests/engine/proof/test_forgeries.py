import random

import pytest

from tests.engine.proof.forgery import Forger, change_die, exported, fault_in, fight, nested_roll, report_on
from tests.table import RULESETS
from tussle.engine.proof import read_export, verify, verify_records
from tussle.engine.validation.refusals import InvalidError
from tussle.events.roles import GM, player


@pytest.mark.parametrize(
    ("damage", "kind", "seq"),
    [
        (lambda lines: [*lines[:8], lines[8].replace(b'"line":"', b'"line":"x'), *lines[9:]], "edited", 9),
        (lambda lines: [*lines[:8], lines[8].replace(b'"seq":9', b'"seq":4'), *lines[9:]], "edited", 9),
        (lambda lines: [*lines[:8], lines[8].replace(b'"time":"2', b'"time":"1'), *lines[9:]], "edited", 9),
        (lambda lines: [*lines[:8], lines[8].replace(b'"tussle.', b'"tussle.x'), *lines[9:]], "edited", 9),
        (lambda lines: [*lines[:8], lines[8].replace(b'"by"', b'"by":1,"by"'), *lines[9:]], "unreadable", 9),
        (lambda lines: [*lines[:8], b"oops\n", *lines[9:]], "unreadable", 9),
        (lambda lines: lines[:8] + lines[9:], "dropped", 9),
        (lambda lines: lines[1:], "dropped", 1),
        (lambda lines: [*lines[:8], lines[9], lines[8], *lines[10:]], "moved", 9),
        (lambda lines: lines[:8] + lines[7:], "repeated", 9),
        (lambda lines: [*lines[:8], lines[8][:200]], "cut_short", 9),
    ],
)
def test_a_damaged_file_is_caught_at_its_first_bad_event_and_imports_nothing(damage, kind, seq):
    data = b"".join(damage(exported(fight().records).splitlines(keepends=True)))
    report = verify(data, RULESETS)
    assert (fault_in(report), report.fault.line, report.ok, report.proven) == ((kind, seq), seq, False, False)
    with pytest.raises(InvalidError, match=f"Line {seq}: "):
        read_export(data, RULESETS)


def test_a_record_that_stops_early_shows_it_even_at_a_rulings_end():
    table = fight()
    lines = exported(table.records).splitlines(keepends=True)
    for count in range(1, len(lines)):
        assert fault_in(verify(b"".join(lines[:count]), RULESETS)) == ("cut_short", count + 1)
    assert fault_in(verify_records(table.records[:-1], RULESETS)) == ("cut_short", len(lines))


def test_an_edited_sealed_part_is_caught():
    records = fight(hidden=True).records
    seq = next(seq for seq, record in enumerate(records, 1) if record.sealed)
    data = exported(records).replace(b'"strength_step":4', b'"strength_step":9', 1)
    assert fault_in(verify(data, RULESETS)) == ("edited", seq)


def test_a_sealed_part_cannot_show_the_gm_one_result_and_the_players_another():
    forger = Forger(fight(hidden=True))
    roll = forger.find("dice_rolled")
    forger.stored[roll["seq"] - 1]["sealed"][0]["part"]["values"].append([["result"], roll["result"]])
    roll["result"] += 5
    assert fault_in(report_on(forger.records)) == ("edited", roll["seq"])


def _relabel(roll, source):
    roll["source"] = source
    del roll["secret_number"]


OF_THE_DICE = {
    "a changed die": ("dice_rolled", 0, change_die),
    "a lowered result": ("dice_rolled", 0, lambda roll: roll.update(result=roll["result"] - 1)),
    "a die called inherited": ("dice_rolled", 0, lambda roll: _relabel(roll, "inherited")),
    "a die called restated": ("dice_rolled", 0, lambda roll: _relabel(roll, "restated")),
    "a second attempt unasked": ("dice_rolled", 0, lambda roll: roll.update(attempt=2)),
    "another secret": ("dice_rolled", 0, lambda roll: roll.update(secret_number=2)),
    "a changed reroll": ("ruling_revised", 0, lambda revised: change_die(nested_roll(revised))),
    "a die changed by a revision": ("ruling_revised", -1, lambda revised: change_die(nested_roll(revised))),
    "a die called typed later": (
        "ruling_revised",
        -1,
        lambda each: _relabel(nested_roll(each), "entered_faces"),
    ),
}


@pytest.mark.parametrize(
    ("role", "rulesets"),
    [(GM, RULESETS), (GM, {}), (player("mica"), RULESETS)],
    ids=["gm", "no rules", "player"],
)
@pytest.mark.parametrize("forgery", OF_THE_DICE)
def test_a_forged_roll_is_caught_though_every_hash_was_recomputed(forgery, role, rulesets):
    kind, index, change = OF_THE_DICE[forgery]
    forger = Forger(fight(hidden=role != GM))
    if index < 0:
        revised = [each["public"] for each in forger.stored if each["public"]["type"] == kind]
        index = max(place for place, each in enumerate(revised) if each["number"] == 1)
    change(event := forger.find(kind, index))
    assert fault_in(report_on(forger.records, role, rulesets)) == ("die", event["seq"])


def _flip(closed):
    closed["outcome"] = "failure" if closed["outcome"] == "success" else "success"


@pytest.mark.parametrize(
    ("kind", "change", "fault"),
    [
        ("ruling_closed", _flip, "rules"),
        ("dice_rolled", lambda roll: roll.update(against=2), "rules"),
        ("dice_rolled", lambda roll: _relabel(roll, "entered_faces"), "die"),
        ("maneuver_declared", lambda declared: declared["command"].update(do="cause_pain"), "rules"),
        ("round_began", lambda began: began.update(round=7), "rules"),
        ("fields_set", lambda fields: fields["values"].update(wounds=3), "rules"),
        ("revision_made", lambda made: made.update(void=[2]), "rules"),
        ("revision_made", lambda made: made.pop("command"), "rules"),
        ("ruling_revised", lambda revised: _flip(revised["facts"][-1]), "rules"),
        (
            "state_corrected",
            lambda corrected: corrected["state"]["combatants"]["mica"].update(damage=9),
            "rules",
        ),
        ("secret_revealed", lambda revealed: revealed.update(secret="ab" * 32), "secret"),
    ],
)
def test_a_forged_fact_is_caught_though_every_hash_was_recomputed(kind, change, fault):
    forger = Forger(fight())
    change(event := forger.find(kind))
    assert fault_in(report_on(forger.records)) == (fault, event["seq"])


def test_a_changed_outcome_is_caught_before_the_secret_is_out():
    forger = Forger(fight(ended=False))
    _flip(closed := forger.find("ruling_closed"))
    assert fault_in(report_on(forger.records)) == ("rules", closed["seq"])


def test_a_ruling_cut_out_of_a_renumbered_chain_is_missed():
    forger = Forger(fight())
    seq = forger.find("maneuver_declared")["seq"]
    forger.stored = [each for each in forger.stored if each["public"]["ruling"] != 1]
    assert fault_in(report_on(forger.records, rulesets={})) == ("rules", seq)


def test_a_revision_cannot_be_a_players():
    forger = Forger(fight())
    seq = forger.find("revision_made")["seq"]
    for each in forger.stored[seq - 1 :]:
        each["public"]["by"] = player("mica")
    assert fault_in(report_on(forger.records)) == ("rules", seq)


def test_only_a_noted_hash_shows_a_forgery_that_keeps_to_the_rules():
    table = fight()
    forger = Forger(table)
    for each in forger.stored:
        each["public"]["at"] = "2031-01-01T00:00:00.000Z"
    assert report_on(forger.records).proven
    assert fault_in(report_on(forger.records, head=table.records[9].hash)) == ("head_not_found", None)


def _places(value):
    for key in value if isinstance(value, dict) else range(len(value)) if isinstance(value, list) else ():
        yield value, key
        yield from _places(value[key])


@pytest.mark.parametrize("rulesets", [RULESETS, {}], ids=["rules", "no rules"])
def test_any_value_anywhere_gets_a_report_and_never_a_crash(rulesets):
    source, table = random.Random(1), fight(hidden=True)
    odd = [
        None,
        -1,
        0,
        10**30,
        1.5,
        True,
        "",
        "mica",
        "9999999d9999999",
        [],
        [[]],
        {},
        {"do": "end"},
        "\x1b[2J",
    ]
    faults = 0
    for _ in range(200):
        forger = Forger(table)
        stored = source.choice(forger.stored)
        parts = [stored["public"], *(seal["part"] for seal in stored.get("sealed", ()))]
        holder, key = source.choice(list(_places(source.choice(parts))))
        holder[key] = source.choice(odd)
        report = verify_records(forger.records, rulesets)
        assert all(line.isprintable() for line in report.lines)
        faults += not report.ok
    assert faults > 100


def test_an_inserted_ruling_cannot_take_another_attempts_dice():
    table = fight(ended=False)
    table.gm("insert", before=1, command={"do": "grapple", "actor": "ghoul", "target": "mica"})
    forger = Forger(table)
    assert report_on(forger.records).ok
    inserted = next(each["public"] for each in forger.stored if "before" in each["public"])
    nested_roll(inserted)["attempt"] = 1
    assert fault_in(report_on(forger.records, rulesets={})) == ("die", inserted["seq"])

"""Forgeries that leave the figures true, and change what readers are shown."""

import copy

import pytest

from tests.engine.proof.forgery import Forger, fault_in, fight, gaps_in, nested_roll, report_on
from tests.table import RULESETS
from tussle.events.roles import GM, player


def seal(forger, event, audience, *values, line="", **more):
    part = {"audience": audience, "salt": "00", "line": line, "values": list(values), **more}
    forger.stored[event["seq"] - 1].setdefault("sealed", []).append({"digest": "", "part": part})


@pytest.mark.parametrize("rulesets", [RULESETS, {}], ids=["rules", "no rules"])
def test_a_figure_cannot_be_sealed_twice_for_two_readers(rulesets):
    forger = Forger(fight())
    roll = forger.find("dice_rolled")
    seal(forger, roll, [player("mica")], [["against"], 99])
    seal(forger, roll, [GM], [["against"], roll.pop("against")])
    assert fault_in(report_on(forger.records, rulesets=rulesets)) == ("edited", roll["seq"])


def test_a_figure_cannot_be_sealed_within_another():
    forger = Forger(fight())
    declared = forger.find("maneuver_declared")
    seal(forger, declared, [player("mica")], [["command", "do"], "escape"])
    seal(forger, declared, [GM], [["command"], declared.pop("command")])
    assert fault_in(report_on(forger.records, rulesets={})) == ("edited", declared["seq"])


def test_a_nested_figure_cannot_be_sealed_twice_under_two_numbers():
    forger = Forger(fight())
    revised = forger.find("ruling_revised")
    roll = nested_roll(revised)
    index = revised["facts"].index(roll)
    seal(forger, revised, [player("mica")], [["against"], 99], nested=index - len(revised["facts"]))
    seal(forger, revised, [GM], [["against"], roll.pop("against")], nested=index)
    assert fault_in(report_on(forger.records, rulesets={})) == ("edited", revised["seq"])


def test_what_is_public_cannot_be_sealed():
    forger = Forger(fight())
    roll = forger.find("dice_rolled")
    seal(forger, roll, [GM], [["against"], roll.pop("against")])
    report = report_on(forger.records)
    assert fault_in(report) == ("rules", roll["seq"])
    assert "seals against for gm, where they seal nothing" in report.fault.message


def _widen(stored):
    stored["sealed"][0]["part"]["audience"].append(player("mica"))


def _unseal(stored):
    for each in stored.pop("sealed"):
        stored["public"] |= {path[0]: value for path, value in each["part"]["values"]}
        stored["public"]["line"] = f"{stored['public']['line']} {each['part']['line']}".strip()


@pytest.mark.parametrize("kind", ["dice_rolled", "revision_made"])
@pytest.mark.parametrize("change", [_widen, _unseal])
def test_what_is_sealed_is_sealed_for_its_own_readers(kind, change):
    forger = Forger(fight(hidden=True))
    seq = forger.find(kind)["seq"]
    change(forger.stored[seq - 1])
    assert fault_in(report_on(forger.records)) == ("rules", seq)


def test_a_public_line_cannot_move_into_a_sealed_part():
    forger = Forger(fight(hidden=True))
    roll = forger.find("dice_rolled")
    part = forger.stored[roll["seq"] - 1]["sealed"][0]["part"]
    roll["line"], rest = roll["line"].split(" ", 1)
    part["line"] = f"{rest} {part['line']}"
    assert fault_in(report_on(forger.records)) == ("rules", roll["seq"])


@pytest.mark.parametrize(
    ("kind", "rulesets"),
    [("revision_made", {}), ("ruling_revised", {}), ("dice_rolled", {}), ("round_began", RULESETS)],
)
def test_nothing_can_be_hushed_out_of_the_audit(kind, rulesets):
    forger = Forger(fight())
    (event := forger.find(kind))["quiet"] = True
    assert fault_in(report_on(forger.records, rulesets=rulesets)) == ("rules", event["seq"])


@pytest.mark.parametrize(
    ("kind", "inner"), [("dice_rolled", lambda roll: roll), ("ruling_revised", nested_roll)]
)
def test_a_line_with_other_numbers_is_a_fault_that_quotes_both(kind, inner):
    forger = Forger(fight())
    roll = inner(event := forger.find(kind))
    true, roll["line"] = roll["line"], "Mica rolls attack: 2, a fumble."
    report = report_on(forger.records)
    assert fault_in(report) == ("rules", event["seq"])
    assert roll["line"] in report.fault.message
    assert true[-30:] in report.fault.message


def test_a_needless_restatement_cannot_bring_in_other_numbers():
    table = fight(ended=False)
    table.gm("undo", ruling=2)
    forger = Forger(table)
    struck = forger.find("ruling_revised", -1)
    restated = copy.deepcopy(forger.find("ruling_revised", -2))
    assert restated["number"] == 1
    restated |= {"at": struck["at"], "verdict": "kept", "quiet": True, "line": "Ruling 1 is kept."}
    forger.stored.insert(struck["seq"] - 1, {"public": restated, "hash": ""})
    assert "wording" in gaps_in(report_on(forger.records))
    nested_roll(restated)["line"] += " Well done."
    assert "wording" in gaps_in(report_on(forger.records))
    nested_roll(restated)["line"] += " Make that 99."
    assert fault_in(report_on(forger.records)) == ("rules", restated["seq"])


def test_the_first_few_lines_in_other_words_are_shown_beside_the_expected():
    forger = Forger(fight())
    began = forger.find("round_began")
    true, began["line"] = began["line"], "On to\x1b round 2."
    shown = f'Event {began["seq"]} reads "On to\ufffd round 2." where this Tussle writes "{true}".'
    assert shown in report_on(forger.records).lines
    for each in forger.stored:
        each["public"]["line"] += " Indeed."
    lines = report_on(forger.records).lines
    assert sum("Indeed." in line for line in lines) == 5
    assert any(line.startswith("Not shown: ") for line in lines)

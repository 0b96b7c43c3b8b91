"""Each thing that version 1 does otherwise, beside what is done today."""

import pytest

from tests.engine.rulesets.naruto_world.dojo import EVERYTHING, NINJA, margin
from tests.table import RULESETS
from tussle.adapters.conformance import Table
from tussle.engine.validation.refusals import RefusalError


def fight(version, *locks, knows=EVERYTHING, options=None, **oda):
    ninja = {"oda": NINJA["oda"] | {"knows": knows} | oda, "yuki": NINJA["yuki"] | {"knows": knows}}
    table = Table(
        RULESETS["naruto_world"].versions[version], options={"fatigue": False} | (options or {}), **ninja
    )
    table.do("oda", "override", "yuki", locks=list(locks))
    return table


def outcome(table, *command):
    try:
        return table.do(*command).outcome
    except RefusalError as refusal:
        return refusal.code


@pytest.mark.parametrize(
    ("version", "accuracy", "reason"), [(1, 13, "immobilized by Full Nelson"), (2, 9, "Full Nelson")]
)
def test_immobilization(version, accuracy, reason):
    table = fight(version, "full_nelson")
    assert table["yuki"]["penalties"][-1]["reason"] == reason
    assert table.do("yuki", "attack").rolls["dodge"].against == accuracy


@pytest.mark.parametrize(("version", "ends", "left"), [(1, "illegal", 1), (2, "success", 0)])
@pytest.mark.parametrize("move", [("oda", "throw"), ("yuki", "shift_grapple"), ("oda", "crashing_garuda")])
def test_letting_go_while_a_move_waits(version, ends, left, move):
    table = fight(version, "head")
    table.do(*move)
    if move[1] == "crashing_garuda":
        table.do("yuki", "pass")
    table.refusal("oda", "release", lock="head")
    assert (outcome(table, "oda", "release"), len(table.state.scene["pending"])) == (ends, left)


@pytest.mark.parametrize(("version", "count", "warnings"), [(1, 12, 0), (2, 12, 1), (2, 19, 0)])
def test_landing_before_others_have_acted(version, count, warnings):
    table = fight(version, knows=["escape_grapple"])
    table.gm("adjust", target="oda", count=count)
    table.do("yuki", "escape_grapple", rolls=margin(19))
    assert len(table.do("yuki", "land").warnings) == warnings


@pytest.mark.parametrize(("version", "ends"), [(1, "rolls_needed"), (2, "pending")])
def test_a_pass_with_real_dice(version, ends):
    table = fight(version, options={"dice": "manual"})
    table.do("oda", "throw")
    assert outcome(table, "yuki", "pass") == ends


@pytest.mark.parametrize(
    ("version", "condition", "ends"), [(1, "unconscious", "success"), (2, "unconscious", "illegal")]
)
def test_a_pass_by_someone_who_is_out(version, condition, ends):
    table = fight(version)
    table.do("oda", "throw")
    table.gm("condition", target="yuki", add=condition)
    assert outcome(table, "yuki", "pass") == ends


@pytest.mark.parametrize(("version", "position"), [(1, "attacker"), (2, "free")])
def test_a_dead_attacker(version, position):
    table = fight(version)
    table.gm("condition", target="oda", add="dead")
    assert table["oda"]["position"] == position


@pytest.mark.parametrize(("version", "alike"), [(1, False), (2, True)])
def test_whether_an_export_hides_single_handed_seals(version, alike):
    def shape(single_handed_seals):
        table = fight(version, knows=[], hidden=True, single_handed_seals=single_handed_seals)
        for locks in (["head"], ["head", "neck"], ["neck"]):
            table.do("oda", "override", "yuki", locks=locks)
        for locks in ([], ["left_arm"], ["left_arm", "right_arm"]):
            table.do("yuki", "override", "oda", locks=locks)
        seen = [event.fact for act in table.encounter.seen_by("spectator").acts[1:] for event in act.events]
        return seen, [len(record.sealed) for record in table.records]

    assert (shape(True) == shape(False)) == alike

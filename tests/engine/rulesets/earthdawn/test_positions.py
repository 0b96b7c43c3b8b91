"""Every position, at both ends of a hold, against every maneuver."""

import pytest

from tests.engine.rulesets.earthdawn.crypt import CONTROL, crypt
from tests.table import RULESETS
from tussle.engine.validation.refusals import IllegalError

MANEUVERS = {
    **{do: {"target": "ghoul"} for do in ("grapple", "break_free", "escape", "drag", "cause_pain")},
    **{do: {"target": "ghoul"} for do in ("takedown", "attack", "grab_and_bite", "release")},
    "take_item": {"target": "ghoul", "item": "key"},
    "pry_loose": {"target": "wight", "ally": "brand"},
    "override": {"target": "ghoul", "control": 2},
    "test": {"step": 8},
    "act": {"name": "Taunt"},
    "teleport": {},
    "stand": {},
}
ALWAYS = {"test", "override"}
ABLE = ALWAYS | {"grapple", "attack", "grab_and_bite", "pry_loose", "stand", "act"}
HELD_MAY = {
    "free": ABLE,
    "grappled": ABLE | {"teleport", "break_free", "escape"},
    "clinched": ABLE | {"teleport", "break_free"},
    "pinned": ALWAYS | {"teleport", "break_free"},
    "immobilized": ALWAYS | {"teleport"},
}
HOLDER_MAY = {
    "free": set(),
    "grappled": {"teleport", "release", "takedown", "drag"},
    "clinched": {"teleport", "release", "takedown", "drag", "cause_pain"},
    "pinned": {"teleport", "release", "takedown", "cause_pain", "take_item"},
    "immobilized": {"teleport", "release", "takedown", "cause_pain", "take_item"},
}


def accepted(held, holding, version=None, **parameters):
    """What Mica, knocked down, can do. The wight holds Brand, for her to pry at."""
    holds = ("ghoul", "mica", CONTROL[held]), ("mica", "ghoul", CONTROL[holding]), ("wight", "brand", 1)
    table = crypt(*holds, version=version)
    table.gm("condition", target="mica", add="knocked_down")
    found = set()
    for do, its_own in MANEUVERS.items():
        try:
            table.do("mica", do, **its_own, **({} if do == "override" else parameters))
        except IllegalError:
            continue
        found.add(do)
        table.gm("undo")
    return found


def legal(held, holding):
    if held == "free":
        return ABLE | HOLDER_MAY[holding]
    kept = {"pinned": {"release"}, "immobilized": set()}.get(held, HOLDER_MAY[holding] - {"drag"})
    return HELD_MAY[held] | (HOLDER_MAY[holding] & kept)


def test_no_maneuver_is_left_out_of_these_tables():
    tags = {kind.__struct_config__.tag for kind in RULESETS["earthdawn"].maneuvers}
    assert tags == {*MANEUVERS, "initiative", "next_turn", "adjust"}


@pytest.mark.parametrize("holding", CONTROL)
@pytest.mark.parametrize("held", CONTROL)
def test_the_holds_on_and_by_a_combatant_decide_what_they_may_do(held, holding):
    assert accepted(held, holding) == legal(held, holding)


@pytest.mark.parametrize("holding", ["free", "pinned"])
@pytest.mark.parametrize("held", ["pinned", "immobilized"])
def test_those_allowed_to_act_may_do_whatever_the_clinched_may(held, holding):
    assert accepted(held, holding, allowed=True) == legal("clinched", holding)
    assert accepted(held, holding, version=1, allowed=True) == legal("pinned", holding)


@pytest.mark.parametrize(
    ("strength", "clinch", "ladder"),
    [
        (1, "half", "PI"),
        (2, "half", "CPI"),
        (2, "over_half", "GPI"),
        (6, "half", "GGCCCPI"),
        (6, "over_half", "GGGCCPI"),
        (7, "half", "GGGCCCPI"),
        (7, "over_half", "GGGCCCPI"),
    ],
)
def test_control_climbs_the_ladder_by_the_held_ones_strength(strength, clinch, ladder):
    table = crypt(ghoul={"strength_step": strength}, options={"clinch": clinch})
    for initial in ladder:
        table.do("mica", "grab_and_bite", "ghoul")
        assert table["ghoul"]["position"][0].upper() == initial


def test_holds_are_never_added_together():
    table = crypt(("ghoul", "mica", 3), ("wight", "mica", 3))
    assert table["mica"]["position"] == "grappled"
    assert table["mica"]["control_against"] == {"ghoul": 3, "wight": 3}


def test_the_worst_hold_decides_what_can_be_tried_against_a_lesser_holder():
    table = crypt(("ghoul", "mica", 1), ("wight", "mica", 4))
    assert "mica is Clinched" in table.refusal("mica", "escape", "ghoul")


def test_anothers_clinch_does_not_let_one_cause_pain():
    table = crypt(("mica", "ghoul", 3), ("brand", "ghoul", 8))
    assert "needs ghoul Clinched: 1 more Control." in table.refusal("mica", "cause_pain", "ghoul")


def test_a_change_of_strength_moves_the_position():
    table = crypt(("mica", "ghoul", 4))
    table.gm("set_stats", target="ghoul", stats={"strength_step": 3})
    assert table["ghoul"]["position"] == "immobilized"


def test_nobody_grapples_themselves():
    assert "other than mica" in crypt().refusal("mica", "grapple", "mica")

"""A move that waits asks its own maker for dice."""

import pytest

from tests.engine.rulesets.naruto_world.dojo import contest, margin, masters, scene
from tussle.adapters.conformance import laws
from tussle.engine.validation.refusals import RollsNeededError

REAL = {"dice": "manual", "fatigue": True}


def waits(table):
    return [(each["kind"], each["waits_for"]) for each in scene(table)["pending"]]


def asked(table, who, do, **given):
    with pytest.raises(RollsNeededError) as refusal:
        table.send({"actor": who, "do": do, **given}, f"player:{who}")
    return refusal.value.needed.roller, refusal.value.needed.name


@pytest.mark.parametrize(("options", "move"), [(REAL, {}), ({"fatigue": True}, {"dice": "manual"})])
def test_a_pass_hands_the_move_back_and_its_maker_is_asked(options, move):
    (table := masters(options=options)).do("oda", "suplex", **move)
    result = table.send({"actor": "yuki", "do": "pass"}, "player:yuki")
    assert (result.outcome, result.rolls, waits(table), table["oda"]["count"]) == (
        "pending",
        {},
        [("dice", "oda")],
        0,
    )
    assert asked(table, "oda", "land") == ("oda", "stamina")
    legal = {who: {each.do for each in table.options(who) if each.legal} for who in ("oda", "yuki")}
    assert legal == {"oda": {"land", "release"}, "yuki": set()}
    table.do("oda", "land", rolls={"stamina": 20, "damage": 50})
    assert (table["yuki"]["damage"], table["oda"]["count"], waits(table)) == (50, 15, [])
    laws.check_export_verifies(table)


def test_the_gm_can_give_all_the_rolls_at_once():
    (table := masters(options=REAL)).do("oda", "suplex", rolls={"stamina": 20})
    assert table.do("yuki", "pass", rolls={"damage": 50}).outcome == "success"


def test_half_of_a_move_is_never_made_and_the_rolls_given_are_kept():
    (table := masters(options=REAL)).do("oda", "throw", rolls={"stamina": 1})
    table.do("yuki", "pass", rolls={"damage": 90})
    assert (table["yuki"]["damage"], table["oda"]["fatigue"]) == (0, 0)
    assert asked(table, "oda", "land") == ("oda", "location")
    table.do("oda", "land", rolls={"location": 1})
    assert (table["yuki"]["damage"], table["oda"]["fatigue"]) == (90, 1)


def test_a_failed_interrupt_is_paid_for_and_lends_the_move_none_of_its_own_rolls():
    (table := masters(options=REAL)).do("oda", "suplex")
    result = table.do("yuki", "reversal", rolls=contest(0) | {"stamina": 20})
    assert (result.outcome, table["yuki"]["count"], waits(table)) == ("failure", 3, [("dice", "oda")])
    assert asked(table, "oda", "land") == ("oda", "stamina")


def test_a_move_that_is_handed_back_may_then_wait_for_its_delay():
    (table := masters()).do("yuki", "counter_throw", dice="manual")
    table.do("oda", "pass")
    table.do("yuki", "land", rolls=margin(3))
    assert waits(table) == [("delay", "yuki")]
    assert asked(table, "yuki", "land") == ("yuki", "damage")


def test_a_revision_asks_for_a_new_roll_and_does_not_hand_back_a_move_that_was_made():
    (table := masters(options={"dice": "manual"})).do("oda", "throw")
    table.do("yuki", "pass", rolls={"damage": 30})
    with pytest.raises(RollsNeededError, match=r"3\.location"):
        table.gm("correct", target="yuki", stats={"vitality": 100})

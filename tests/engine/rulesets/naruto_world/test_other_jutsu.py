"""The fight round a grapple: saved attacks, `act`, `adjust`, and being out."""

import pytest

from tests.engine.rulesets.naruto_world.dojo import cost, dojo, grappling, scene, wounds
from tussle.engine.validation.refusals import InvalidError

EMBER = {"name": "Ember", "stamina": 14, "speed": 6, "seal_speed": 5, "mouth": True, "damage_dice": "2d10+20"}
STAFF = {"name": "Staff", "speed": 10, "accuracy": 2, "damage_dice": "1d8", "physical": True}
FLASH = {"name": "Flash", "speed": 3, "stun": 7}
ARMED = {"attacks": [EMBER, STAFF, FLASH]}


@pytest.mark.parametrize(
    ("locks", "accuracy"),
    [([], 13), (["right_arm"], 13), (["right_arm", "left_arm"], 12), (["head"], 11), (["full_nelson"], 9)],
)
def test_half_of_immobilization_comes_off_accuracy(locks, accuracy):
    assert grappling(*locks).do("yuki", "attack", rolls={"dodge": 30}).rolls["dodge"].against == accuracy


@pytest.mark.parametrize(
    ("using", "rolls", "paid", "damage", "stun"),
    [
        ("ember", {"damage": [3, 4]}, cost(14, 11), 27, 0),
        ("Staff", {"damage": [5]}, cost(0, 10), 45, 0),
        ("Flash", {}, cost(0, 3), 0, 7),
    ],
)
def test_a_saved_attack_has_its_own_price_and_effect(using, rolls, paid, damage, stun):
    table = dojo(yuki=ARMED)
    result = table.do("yuki", "attack", "oda", using=using, undefended=True, rolls=rolls)
    assert (result.cost, table["oda"]["damage"], table["oda"]["stun"]) == (paid, damage, stun)


def test_a_player_is_offered_their_own_attacks_and_needs_no_leave():
    table = dojo(yuki=ARMED)
    offered = [each for each in table.options("yuki", "player:yuki") if "using" in each.command]
    assert [each.legal for each in offered] == [True] * 6
    assert table.send(offered[2].command, "player:yuki").rolls["dodge"].against == 15


def test_locks_slow_hinder_and_then_stop_a_jutsu():
    result = grappling("head", "left_arm", yuki=ARMED).do(
        "yuki", "attack", using="Ember", rolls={"dodge": 30}
    )
    assert (result.outcome, result.cost, result.rolls["dodge"].against) == ("failure", cost(14, 16), 6)
    table = grappling("right_arm", "left_arm", yuki=ARMED)
    table.refusal("yuki", "attack", using="Ember")
    table.refusal("yuki", "act", name="Clone", seal_speed=4)
    table.refusal("oda", "act", name="Clone", seal_speed=4)


@pytest.mark.parametrize(
    ("given", "bonus"),
    [({}, 3), ({"mouth": True}, -2), ({"penalties": "dodge"}, 1), ({"penalties": "none"}, 5)],
)
def test_an_act_takes_the_penalties_of_the_position(given, bonus):
    assert grappling("head").do("yuki", "act", name="Spit", bonus=5, **given).rolls["act"].bonus == bonus


def test_an_act_cannot_move_someone_whose_legs_are_locked():
    grappling("right_leg", "left_leg").refusal("yuki", "act", name="Run", moving=True)
    assert grappling("right_leg").do("yuki", "act", name="Run", moving=True).outcome == "success"


def test_an_act_is_paid_for_and_tires():
    table = dojo({"fatigue": True})
    table.do("jin", "act", name="Fireball", speed=20, stamina=15, rolls={"stamina": 3})
    assert (table["jin"]["count"], table["jin"]["fatigue"]) == (20, 1)


def test_a_third_ninjas_act_lets_suffocation_fade():
    table = dojo()
    table.gm("adjust", target="oda", count=30)
    table.gm("adjust", target="yuki", count=30, suffocation=3)
    table.do("jin", "act", name="Clone", speed=11)
    assert (table["yuki"]["suffocation"], table["yuki"]["modifiers"]["stamina"]) == (1, -1)


def test_the_count_moves_with_an_adjusted_stun():
    table = dojo()
    table.gm("adjust", target="jin", stun=8, count=2)
    assert (table["jin"]["stun"], table["jin"]["count"]) == (8, 10)
    table.gm("adjust", target="jin", stun=-50)
    assert (table["jin"]["stun"], table["jin"]["count"]) == (0, 2)


def test_wounds_are_given_and_healed_by_place_and_severity():
    table = dojo()
    table.gm("adjust", target="jin", damage=101, location="head")
    table.gm("adjust", target="jin", damage=101)
    table.gm("adjust", target="jin", wounds=2, location="torso")
    table.gm("adjust", target="jin", wounds=-1)
    assert wounds(table, "jin") == [("major", "head"), ("minor", "torso")]
    table.gm("adjust", target="jin", wounds=-5, severity="major", damage=-500)
    assert (wounds(table, "jin"), table["jin"]["damage"]) == ([("minor", "torso")], 0)
    with pytest.raises(InvalidError, match="location"):
        table.gm("adjust", target="jin", wounds=1)


def test_fatigue_knocks_out_and_wakes_and_an_undo_brings_the_hold_back():
    table = grappling("head")
    table.gm("adjust", target="oda", fatigue=6)
    assert (table["oda"]["conditions"], table["yuki"]["position"]) == (["unconscious"], "free")
    table.gm("undo")
    assert table["yuki"]["locks"] == ["head"]
    table.gm("redo")
    table.gm("adjust", target="oda", fatigue=-1)
    assert table["oda"]["conditions"] == []


@pytest.mark.parametrize("condition", ["unconscious", "dead"])
def test_someone_who_is_out_neither_acts_nor_holds_up_the_count(condition):
    table = dojo()
    table.gm("condition", target="oda", add=condition)
    table.refusal("oda", "act", name="Groan")
    table.refusal("oda", "override", "yuki")
    table.do("yuki", "act", name="Wait", speed=20)
    table.do("jin", "act", name="Wait", speed=12)
    assert scene(table)["next"] == "jin"
    table.gm("condition", target="oda", remove=condition)
    assert table["oda"]["count"] == 12


@pytest.mark.parametrize("attack", [{"name": "X"}, STAFF | {"damage_dice": "lots"}, STAFF | {"speed": -1}])
def test_a_faulty_attack_is_refused(attack):
    with pytest.raises(InvalidError, match="attacks"):
        dojo(yuki={"attacks": [attack]})


def test_a_severity_with_no_wounds_is_refused_rather_than_dropped():
    with pytest.raises(InvalidError) as refusal:
        dojo().gm("adjust", target="yuki", damage=5, severity="major")
    assert refusal.value.field == "wounds"


def test_someone_who_is_out_cannot_move():
    (table := dojo()).gm("adjust", target="yuki", fatigue=6)
    assert table["yuki"]["movement"] == "none"

"""Each rule that the two versions give otherwise, under both."""

import pytest

from tests.engine.rulesets.earthdawn.crypt import crypt

MISS = {"attack": 1}


@pytest.mark.parametrize(
    ("do", "target", "parameters"),
    [
        *((do, "ghoul", {}) for do in ("attack", "cause_pain", "takedown")),
        ("take_item", "ghoul", {"item": "key"}),
        ("attack", "brand", {}),
        ("break_free", "wight", {}),
        ("pry_loose", "wight", {"ally": "brand"}),
    ],
)
def test_a_holder_needs_more_than_two_hands_for_a_two_handed_weapon(do, target, parameters):
    holds = ("mica", "ghoul", 8), ("wight", "mica", 1), ("wight", "brand", 1)
    assert "hands" in crypt(*holds).refusal("mica", do, target, two_handed=True, **parameters)
    for table in (crypt(*holds, version=1), crypt(*holds, mica={"hands": 4})):
        assert table.do("mica", do, target, two_handed=True, **parameters, rolls=MISS).outcome == "failure"


@pytest.mark.parametrize(
    ("version", "spend", "bonus"),
    [
        (2, [{"reduce": "ghoul"}], 4),
        (2, [{"reduce": "ghoul"}, {"gain": "ghoul"}], 0),
        (2, [], 0),
        (1, [{"reduce": "ghoul"}], 0),
    ],
)
def test_a_grapple_that_only_reduces_takes_the_bonus_from_pry_loose(version, spend, bonus):
    table = crypt(("ghoul", "mica", 3), version=version)
    table.do("brand", "pry_loose", "ghoul", ally="mica", rolls={"attack": 20, "escape": 1})
    rolls = table.do("mica", "grapple", "ghoul", spend=spend, rolls={"attack": 10, "control": 1}).rolls
    assert (rolls["attack"].step, rolls["control"].step) == (10 + bonus, 6 + bonus)
    assert table["mica"]["pry_bonus"] == 4 - bonus


@pytest.mark.parametrize(
    ("do", "target", "parameters", "step"),
    [
        ("attack", "wight", {}, 7),
        ("pry_loose", "wight", {"ally": "brand"}, 7),
        ("attack", "ghoul", {}, 12),
        ("grapple", "wight", {}, 12),
    ],
)
def test_a_holders_attack_outside_their_holds_needs_movement(do, target, parameters, step):
    for version, expected in [(1, 12), (2, step)]:
        table = crypt(("mica", "ghoul", 8), ("wight", "brand", 1), version=version)
        assert table.do("mica", do, target, **parameters, rolls=MISS).rolls["attack"].step == expected


def test_in_version_1_the_unconscious_fight_on_until_the_fight_is_moved():
    table = crypt(version=1)
    assert table.gm("condition", target="ghoul", add="unconscious").warnings
    table.do("ghoul", "grab_and_bite", "mica")
    assert table["mica"]["position"] == "grappled"
    assert table.gm("correct", rules_version=2).revised.void == [2]
    assert table["mica"]["position"] == "free"


def test_version_1_says_that_it_does_not_track_the_ratings():
    table = crypt(version=1)
    assert table.gm("set_stats", target="ghoul", stats={"unconsciousness": 5}).warnings
    table.gm("adjust", target="ghoul", damage=9)
    assert not table["ghoul"]["conditions"]


def test_version_1_has_an_order_of_initiative_but_no_turns():
    table = crypt(version=1)
    table.gm("initiative", rolls={"mica": 1, "brand": 2, "ghoul": 3, "wight": 3})
    table.gm("remove", target="brand")
    assert (table.state.scene["initiative"], table.state.scene["next"]) == (["ghoul", "wight", "mica"], None)


def test_version_1_refuses_in_the_words_that_its_void_rulings_have_stored():
    refusal = crypt(("ghoul", "mica", 8), version=1).refusal("mica", "attack", "ghoul", allowed=True)
    assert refusal.startswith("Attack needs mica no worse than Clinched, but mica is Pinned.")

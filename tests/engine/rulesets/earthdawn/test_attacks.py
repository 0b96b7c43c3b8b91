import pytest

from tests.engine.rulesets.earthdawn.crypt import crypt

FOLLOW_UPS = [("attack", "damage"), ("grapple", "control")]


@pytest.mark.parametrize(
    ("weapon", "outside", "inside"),
    [
        ({}, 1, 1),
        ({"weapon_size": 2}, 1, 1),
        ({"weapon_size": 3}, 1, 2),
        ({"weapon_size": 2, "two_handed": True}, 1, 2),
        ({"weapon_size": 5, "two_handed": True}, 1, 3),
        ({"one_handed": True}, 2, 2),
    ],
)
@pytest.mark.parametrize("hold", [None, ("mica", "wight", 1), ("wight", "mica", 1)])
def test_large_weapons_need_more_successes_at_either_end_of_a_hold(hold, weapon, outside, inside):
    table = crypt(*[hold] if hold else [], mica={"min_weapon_size": 2, "hands": 4})
    least = 5 + 5 * (inside if hold else outside)
    assert table.do("mica", "attack", "ghoul", **weapon, rolls={"attack": least - 1}).outcome == "failure"
    assert table.do("mica", "attack", "ghoul", **weapon, rolls={"attack": least}).rolls["damage"].step == 8


def test_damage_takes_two_an_extra_success_and_no_penalty():
    table = crypt(("ghoul", "mica", 1), mica={"wounds": 1})
    assert (
        table.do("mica", "attack", "ghoul", damage_step=13, rolls={"attack": 20}).rolls["damage"].step == 17
    )


@pytest.mark.parametrize(("rolled", "damage", "wounds"), [(2, 0, 0), (11, 8, 0), (12, 9, 1), (40, 37, 1)])
def test_damage_past_armor_that_reaches_the_threshold_is_a_wound(rolled, damage, wounds):
    table = crypt(ghoul={"physical_armor": 3, "wound_threshold": 9})
    assert table.do("mica", "attack", "ghoul", rolls={"attack": 10, "damage": rolled}).outcome == "success"
    assert (table["ghoul"]["damage"], table["ghoul"]["wounds"]) == (damage, wounds)


def test_with_no_threshold_there_is_no_wound():
    table = crypt()
    table.do("mica", "attack", "ghoul", rolls={"attack": 10, "damage": 40})
    assert table["ghoul"]["wounds"] == 0


def test_wounds_taken_stay_until_that_stat_is_set():
    table = crypt(ghoul={"wound_threshold": 9})
    table.do("mica", "attack", "ghoul", rolls={"attack": 10, "damage": 9})
    for stats, wounds in [({"movement": 6}, 1), ({"wounds": 0}, 0)]:
        table.gm("set_stats", target="ghoul", stats=stats)
        assert table["ghoul"]["wounds"] == wounds


@pytest.mark.parametrize(("do", "roll"), FOLLOW_UPS)
def test_extra_successes_go_to_prying_then_dragging_then_their_usual_use(do, roll):
    table = crypt(("mica", "ghoul", 1), ("ghoul", "brand", 1))
    extras = {"pry_loose": {"ally": "Brand", "successes": 2}, "drag": {"successes": 1}}
    rolls = table.do("mica", do, "ghoul", **extras, rolls={"attack": 28, "escape": 2}).rolls
    assert (rolls["escape"].step, table["ghoul"]["moved"], rolls[roll].step) == (10, 2, 10)


@pytest.mark.parametrize(("movement", "step"), [(0, 16), (3, 12), (12, 8)])
def test_a_drag_with_no_limit_takes_only_the_successes_that_it_can_use(movement, step):
    table = crypt(("mica", "ghoul", 1), mica={"movement": movement})
    assert table.do("mica", "attack", "ghoul", drag={}, rolls={"attack": 28}).rolls["damage"].step == step
    assert table["ghoul"]["moved"] == min(movement, 8)


@pytest.mark.parametrize("do", ["attack", "grapple"])
def test_spending_extras_has_the_needs_of_the_maneuver_itself(do):
    table = crypt()
    assert "Drag needs" in table.refusal("mica", do, "ghoul", drag={"successes": 1})
    assert "Pry Loose needs" in table.refusal("mica", do, "ghoul", pry_loose={"ally": "brand"})


def test_only_an_unarmed_attack_can_drag():
    assert "unarmed" in crypt(("mica", "ghoul", 1)).refusal("mica", "attack", "ghoul", weapon_size=1, drag={})

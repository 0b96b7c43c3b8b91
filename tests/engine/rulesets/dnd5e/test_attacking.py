import pytest

from tests.engine.rulesets.dnd5e.pier import TENTACLES, both_editions, caught, give, lash, pier, standing
from tussle.engine.validation.refusals import InvalidError


def with_grab(edition=2024, **grab):
    return pier(edition, octopus={"attacks": [TENTACLES | {"grapples": grab}]})


@both_editions
def test_a_hit_deals_damage_and_takes_hold_with_no_save_and_a_miss_does_neither(edition):
    table = pier(edition)
    assert table.do("octopus", "attack", "wren", rolls={"attack": [8]}).outcome == "failure"
    assert (standing(table, "wren"), table["wren"]["damage"]) == (("free", [], 30), 0)
    hit = table.do("octopus", "attack", "wren", using="tentacles", rolls={"attack": [9], "damage": [2, 3]})
    assert list(hit.rolls) == ["attack", "damage"]
    assert (standing(table, "wren"), table["wren"]["hp_left"]) == (("grappled", ["restrained"], 0), 12)


def test_a_natural_20_hits_and_rolls_the_dice_again_but_not_the_bonus():
    table = pier(bandit={"ac": 40})
    table.do("wren", "attack", "bandit", rolls={"attack": [20], "damage": [2], "critical_damage": [6]})
    assert table["bandit"]["damage"] == 2 + 3 + 6


def test_a_natural_1_misses():
    assert pier(bandit={"ac": 2}).do("wren", "attack", "bandit", rolls={"attack": [1]}).outcome == "failure"


def test_only_the_die_that_counts_can_be_a_natural_20():
    table, rolls = pier(), {"attack": [20, 12]}
    assert "critical_damage" in table.do("wren", "attack", "bandit", advantage=["attack"], rolls=rolls).rolls
    assert (
        "critical_damage"
        not in table.do("wren", "attack", "bandit", disadvantage=["attack"], rolls=rolls).rolls
    )


def test_a_typed_total_is_a_critical_hit_only_if_that_is_said():
    table = pier()
    assert "critical_damage" not in table.do("wren", "attack", "bandit", rolls={"attack": 25}).rolls
    assert (
        "critical_damage" in table.do("wren", "attack", "bandit", critical=True, rolls={"attack": 25}).rolls
    )


@pytest.mark.parametrize(
    ("condition", "near", "critical"),
    [
        ("paralyzed", True, True),
        ("unconscious", True, True),
        ("paralyzed", False, False),
        ("stunned", True, False),
    ],
)
def test_a_close_hit_on_the_paralyzed_or_unconscious_is_critical(condition, near, critical):
    table = pier()
    give(table, "bandit", condition)
    hit = table.do("wren", "attack", "bandit", within_5_feet=near, rolls={"attack": [2, 10]})
    assert (hit.outcome, "critical_damage" in hit.rolls) == ("success", critical)


def test_with_no_saved_attack_it_is_an_unarmed_strike_whose_damage_needs_no_die():
    table = pier(options={"dice": "manual"})
    hit = table.do("brannoch", "attack", "bandit", rolls={"attack": [20]})
    assert (hit.rolls["attack"].bonus, table["bandit"]["damage"]) == (6, 4)
    assert (
        table.do("wren", "attack", "bandit", using="unarmed strike", rolls={"attack": [2]})
        .rolls["attack"]
        .bonus
        == 2
    )


def test_an_attack_that_is_not_saved_gives_its_bonus_and_damage_and_never_heals():
    table = pier()
    table.do("octopus", "attack", "bandit", bonus=7, damage="1d4-3", rolls={"attack": [3], "damage": [1]})
    assert (table["bandit"]["damage"], table["bandit"]["position"]) == (0, "free")
    table.do("wren", "attack", "bandit", damage="3d6+3", rolls={"attack": 15, "damage": [1, 2, 3]})
    assert table["bandit"]["damage"] == 9


def test_each_saved_attack_is_an_option_and_one_of_several_must_be_named():
    table = pier(octopus={"attacks": [TENTACLES, {"name": "Beak", "bonus": 3}]})
    offered = [
        each.title for each in table.options("octopus") if each.do == "attack" and each.target == "wren"
    ]
    assert offered == ["Tentacles", "Beak"]
    table.refusal("octopus", "attack", "wren", code="invalid")
    table.refusal("octopus", "attack", "wren", using="Claw", code="invalid")
    assert list(table.do("octopus", "attack", "wren", using="Beak", rolls={"attack": [20]}).rolls) == [
        "attack"
    ]


@pytest.mark.parametrize(
    "attacks", [[TENTACLES, TENTACLES], [TENTACLES | {"damage": "lots"}], [{"name": "Beak"}]]
)
def test_a_malformed_attack_is_refused(attacks):
    with pytest.raises(InvalidError):
        pier(octopus={"attacks": attacks})


@pytest.mark.parametrize(("largest", "position"), [("medium", "grappled"), ("small", "free")])
def test_a_hit_holds_nothing_larger_than_its_limit(largest, position):
    table = with_grab(largest=largest)
    assert lash(table, "wren").outcome == "success"
    assert (table["wren"]["position"], table["wren"]["damage"]) == (position, 8)


def test_an_attack_holds_no_more_than_it_can_and_hitting_its_prey_again_takes_no_more_room():
    table = with_grab(at_most=2)
    for target in ("wren", "wren", "bandit", "brannoch"):
        lash(table, target)
    assert [table[who]["position"] for who in ("wren", "bandit", "brannoch")] == [
        "grappled",
        "grappled",
        "free",
    ]
    table.do("octopus", "release", "bandit")
    lash(table, "brannoch")
    assert table["brannoch"]["position"] == "grappled"


def test_two_attacks_have_their_own_limits_and_on_one_target_make_one_hold_as_hard_as_the_harder():
    beak = {"name": "Beak", "bonus": 3, "grapples": {"escape_dc": 11, "at_most": 1}}
    table = pier(octopus={"attacks": [TENTACLES, beak]})
    lash(table, "wren", using="Tentacles")
    lash(table, "bandit", using="Beak")
    assert table["bandit"]["position"] == "grappled"
    table.do("octopus", "release", "bandit")
    lash(table, "wren", using="Beak")
    lash(table, "bandit", using="Tentacles")
    assert (standing(table, "wren"), table["bandit"]["position"]) == (("grappled", ["restrained"], 0), "free")
    assert table.do("wren", "escape", rolls={"check": 16}).rolls["check"].against == 16
    assert standing(table, "wren") == ("free", [], 30)


@pytest.mark.parametrize(
    ("edition", "against"), [(2024, {"check": 13}), (2014, {"check": None, "opponent": None})]
)
def test_a_grab_with_no_printed_dc_is_escaped_as_any_grapple_is(edition, against):
    table = with_grab(edition)
    lash(table, "wren")
    assert {name: roll.against for name, roll in table.do("wren", "escape").rolls.items()} == against


def test_at_0_hit_points_a_grappler_is_unconscious_and_lets_go_and_an_undo_brings_it_all_back():
    table = caught(octopus={"hp": 9})
    table.do("wren", "attack", "octopus", rolls={"attack": 20, "damage": 8})
    assert table["wren"]["position"] == "grappled"
    table.do("brannoch", "attack", "octopus", rolls={"attack": 20})
    assert (standing(table, "octopus"), table["octopus"]["hp_left"]) == (("free", ["unconscious"], 0), 0)
    assert standing(table, "wren") == ("free", [], 30)
    table.gm("undo")
    assert (standing(table, "wren"), table["octopus"]["hp_left"]) == (("grappled", ["restrained"], 0), 1)


def test_the_unconscious_stay_held_and_healing_counts_up_from_0():
    table = caught()
    table.gm("adjust", target="wren", damage=25)
    assert standing(table, "wren") == ("grappled", ["restrained", "unconscious"], 0)
    assert table.gm("adjust", target="wren", damage=-3).headline[:2] == [
        "wren is below zero hit points, and so first drops 13 damage, which leaves 20.",
        "wren heals 3 damage, which leaves 17.",
    ]
    assert (table["wren"]["hp_left"], list(table["wren"]["conditions"])) == (3, ["restrained"])
    table.gm("adjust", target="wren", damage=-99)
    assert table["wren"]["hp_left"] == 20


def test_what_cannot_be_unconscious_dies_at_0_and_without_hit_points_damage_is_only_added_up():
    table = pier(wren={"immune": ["unconscious"]})
    for who in ("wren", "bandit"):
        table.gm("adjust", target=who, damage=20)
    assert [list(table[who]["conditions"]) for who in ("wren", "bandit")] == [["dead"], []]


def test_an_unarmed_strike_is_offered_beside_weapons_but_not_beside_tentacles():
    offered = {who: {each.title for each in pier().options(who)} for who in ("wren", "octopus")}
    assert offered["wren"] - offered["octopus"] == {"Shortsword", "Unarmed Strike"}

import pytest

from tests.engine.rulesets.hibrid.tables import TIE, match, score
from tests.table import RULESETS
from tussle.adapters.conformance import Table

PISTOL = {"name": "Pistol", "bonus": 3, "damage_dice": "3d6", "ranged": True}
GLARE = {"name": "Glare", "physical": False}
ARMED = {"attacks": [PISTOL, GLARE], "defense": 2}


def limbs(table, who="thug"):
    return {limb: (each["damage"], each["status"]) for limb, each in table[who]["limbs"].items()}


@pytest.mark.parametrize(("actor", "hurt"), [(10, {"left_leg": (11, "incapacitated")}), (9, {})])
def test_an_attack_is_an_opposed_roll_whose_initiator_wins_a_tie(actor, hurt):
    table = match(thug=ARMED)
    rolls = TIE | {"actor": actor, "damage": [6, 4, 1]}
    table.do("thug", "attack", "imke", using="pistol", limb="left_leg", rolls=rolls)
    assert limbs(table, "imke") == hurt


def test_an_attack_that_is_not_saved_needs_its_dice():
    table = match(thug=ARMED)
    table.refusal("imke", "attack", "thug", code="invalid")
    rolls = table.do("imke", "attack", "thug", bonus=4, damage_dice="1d4").rolls
    assert (rolls["actor"].bonus, rolls["opponent"].bonus) == (4, 2)


def test_the_controlled_can_do_only_what_is_not_physical():
    table = match("game", thug=ARMED)
    table.do("imke", "control")
    legal = [each for each in table.options("thug", "player:thug") if each.legal]
    assert {each.title for each in legal} == {"Grapple", "Glare", "Act"}
    table.refusal("thug", "act", name="Run")


def test_the_figures_that_the_source_leaves_out_can_be_set():
    table = match("game", thug=ARMED, figures={"involved.action": -2, "into_melee.attack": -4})
    table.gm("set_stats", target="stoker", stats=ARMED)
    assert table.do("thug", "act", name="Reach", bonus=5).rolls["act"].bonus == 3
    assert table.do("thug", "attack", "imke", using="Pistol").rolls["actor"].bonus == 1
    assert table.do("stoker", "attack", "imke", using="Pistol").rolls["actor"].bonus == -1


def test_house_rules_change_the_damage_and_what_it_does():
    table = match("game", figures={"damage.dice": 3, "damage.sides": 8, "broken.times_phys": 1})
    table.do("imke", "damage", rolls={"damage": [8, 2, 1]})
    assert limbs(table) == {"torso": (11, "broken")}


def test_healing_goes_to_the_limb_named_or_else_to_the_worst_first():
    table = match()
    table.gm("adjust", target="thug", damage=4)
    table.gm("adjust", target="thug", damage=21, limb="left_arm")
    table.gm("adjust", target="thug", damage=-2)
    assert limbs(table) == {"torso": (4, "hurt"), "left_arm": (19, "incapacitated")}
    table.gm("adjust", target="thug", damage=-50, limb="torso")
    assert (limbs(table), table["thug"]["damage"]) == ({"left_arm": (19, "incapacitated")}, 19)


@pytest.mark.parametrize(
    ("version", "damage", "conditions", "position"),
    [(2, 10, [], "game"), (2, 11, ["unconscious"], "free"), (2, 31, ["dead"], "free"), (1, 31, [], "game")],
)
def test_damage_to_the_head(version, damage, conditions, position):
    table = Table(RULESETS["hibrid"].versions[version], imke={}, thug={})
    table.do("imke", "override", "thug", position="game")
    table.gm("adjust", target="imke", damage=damage, limb="head")
    assert (table["imke"]["conditions"], score(table)) == (conditions, position)
    table.gm("adjust", target="imke", damage=-damage)
    assert table["imke"]["conditions"] == []


def test_someone_who_is_out_stays_held_and_does_not_resist():
    table = match("advantage")
    table.gm("condition", target="thug", add="unconscious")
    table.refusal("thug", "grapple")
    assert (table.do("imke", "grapple").rolls, score(table)) == ({}, "game")
    assert list(table.do("stoker", "attack", "thug", damage_dice="1d4").rolls) == ["damage"]


def test_the_last_turns_end_deals_the_damage_that_goes_on_by_itself():
    table = match("game", damage="fixed")
    table.gm("initiative", rolls={"imke": 9, "thug": 15, "stoker": 2})
    assert table.state.scene["next"] == "thug"
    table.do("imke", "damage")
    for _ in range(6):
        table.gm("next_turn")
    assert (table.state.round, table["thug"]["damage"]) == (3, 12)

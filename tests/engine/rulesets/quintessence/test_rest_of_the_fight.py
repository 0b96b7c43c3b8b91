import pytest

from tests.engine.rulesets.quintessence.tables import FENN, HIT, MISS, ODILE, TROLL, brawl, bridge, positions
from tests.table import RULESETS
from tussle.adapters.conformance import Table

AXE = {"name": "Axe", "bonus": 7, "damage_dice": "1d12"}
KNIFE = {"name": "Knife", "small": True, "damage_dice": "1d4+10"}
JOLT = {"name": "Jolt", "spell": True, "action": "reflexive", "damage_dice": "1d6", "ignores_armor": True}
CHARM = {"name": "Charm", "spell": True, "against": "resolve"}
ARMED = {"attacks": [AXE, KNIFE, JOLT, CHARM]}


def under(version):
    """Odile is Strong against the troll, and her ally Fenn looks on."""
    table = Table(
        RULESETS["quintessence"].versions[version],
        odile=ODILE | {"side": "party"},
        fenn=FENN | {"side": "party"},
        troll=TROLL,
    )
    table.do("odile", "override", "troll", position="strong")
    return table


@pytest.mark.parametrize(
    ("using", "bonus", "against", "damage"), [("axe", 7, 9, 1), ("Jolt", 6, 9, 4), ("Charm", 6, 14, 0)]
)
def test_a_saved_attack_brings_its_own_figures(using, bonus, against, damage):
    table = bridge(fenn=ARMED, troll={"armor": 3})
    check = table.do("fenn", "attack", "troll", using=using, rolls={"check": [9, 9], "damage": [4]}).rolls[
        "check"
    ]
    assert (check.bonus, check.against, table["troll"]["damage"]) == (bonus, against, damage)


@pytest.mark.parametrize(
    ("position", "offered"),
    [
        ("free", {("attack", each["name"]) for each in ARMED["attacks"]}),
        ("full_control", {("damage", "Knife"), ("cast", "Jolt"), ("cast", "Charm")}),
        ("neutral", {("damage", "Knife"), ("cast", "Jolt")}),
        ("weak", {("cast", "Jolt")}),
        ("subjugated", set()),
    ],
)
def test_the_position_says_which_saved_attacks_a_player_can_use(position, offered):
    options = bridge(position, odile=ARMED).options("odile", "player:odile")
    assert {
        (each.do, each.command["using"]) for each in options if each.legal and "using" in each.command
    } == offered


def test_only_a_small_weapon_does_damage_in_a_grapple_and_only_a_spell_is_cast():
    table = bridge("full_control", odile=ARMED)
    table.refusal("odile", "damage", using="Axe")
    table.refusal("odile", "cast", using="Knife")
    table.do("odile", "damage", using="Knife", rolls={"damage": [2]})
    assert table["troll"]["damage"] == 12


@pytest.mark.parametrize(
    ("position", "given", "rolled", "damage"),
    [
        ("full_control", {}, ["damage"], 5),
        ("strong", HIT | {"magic": 9}, ["check", "magic", "damage"], 5),
        ("strong", MISS, ["check"], 0),
        ("weak", {"magic": 8}, ["magic"], 0),
    ],
)
def test_a_saved_spell_in_a_grapple(position, given, rolled, damage):
    table = bridge(position, odile=ARMED)
    result = table.do("odile", "cast", using="Jolt", rolls=given | {"damage": 5})
    assert (list(result.rolls), table["troll"]["damage"]) == (rolled, damage)


@pytest.mark.parametrize(
    ("version", "given", "damage"), [(1, {}, 3), (2, {}, 0), (2, {"damage_dice": "1d6+1"}, 4)]
)
def test_a_spell_does_no_damage_unless_it_has_some(version, given, damage):
    table = under(version)
    table.do("fenn", "attack", "troll", spell=True, against="resolve", rolls=HIT | {"damage": [3]}, **given)
    assert table["troll"]["damage"] == damage


@pytest.mark.parametrize(("version", "position", "against"), [(1, "weak", 15), (2, "strong", 14)])
def test_joining_an_ally(version, position, against):
    table = under(version)
    result = table.do("fenn", "join", "odile", rolls=HIT)
    assert (table["fenn"]["position"], result.rolls["check"].against) == (position, against)


def test_only_version_1_pulls_an_ally_out():
    under(2).refusal("fenn", "pull_off", "odile")
    assert under(1).do("fenn", "pull_off", "odile", rolls=HIT | {"resist": 1}).outcome == "success"


@pytest.mark.parametrize(("version", "position"), [(1, "strong"), (2, "free")])
def test_a_holder_who_falls_unconscious(version, position):
    table = under(version)
    table.gm("condition", target="odile", add="unconscious")
    assert table["odile"]["position"] == position


def test_hit_points_knock_out_and_healing_wakes():
    table = bridge("strong", troll={"hit_points": 20})
    table.gm("adjust", target="troll", damage=20, wounds=2)
    assert (table["troll"]["position"], table["troll"]["wounds"]) == ("weak", 2)
    table.refusal("troll", "recover")
    table.gm("adjust", target="troll", damage=-1, wounds=-9)
    assert (table["troll"]["conditions"], table["troll"]["wounds"]) == (["grappled"], 0)


def test_the_fallen_drop_out_when_their_team_recovers_and_can_be_seized_with_no_check():
    table = brawl("strong")
    table.gm("condition", target="imp", add="dead")
    table.do("troll", "recover", "odile", rolls=HIT)
    assert positions(table) == ["neutral", "neutral", "neutral", "free"]
    table.do("fenn", "override", position="free")
    assert (table.do("fenn", "grapple", "imp").rolls, table["imp"]["position"]) == ({}, "subjugated")
    table.do("troll", "override", position="free")
    assert (table.do("odile", "pull_off", "imp").rolls, positions(table)) == ({}, ["free"] * 4)


@pytest.mark.parametrize(
    ("position", "refused"),
    [("free", []), ("neutral", ["move"]), ("weak", ["greater", "move", "lesser"])],
)
def test_the_position_limits_other_actions(position, refused):
    table = bridge(position)
    for action in ("greater", "move", "lesser", "reflexive", "free"):
        send = table.refusal if action in refused else table.do
        assert send("odile", "act", name="Shout", action=action)


def test_enforced_turns_leave_room_for_what_is_reflexive():
    table = bridge("neutral", options={"enforce_turn_order": True}, odile=ARMED | {"initiative": 3})
    table.gm("initiative", rolls={"odile": [4, 4], "fenn": 12, "troll": 10, "imp": 2})
    assert table.state.scene["initiative"] == ["fenn", "odile", "troll", "imp"]
    table.refusal("odile", "cast")
    table.refusal("odile", "act", name="Drink")
    table.do("odile", "cast", using="Jolt")
    table.gm("next_turn")
    assert table.do("odile", "act", name="Drink").outcome == "success"


def test_house_rules_change_distances_wounds_and_penalties():
    figures = {
        "knockback.feet_per_strength": 10,
        "move.speed_percent": 100,
        "wound.wounds": 2,
        "dazed.check": -3,
    }
    table = bridge("full_control", options={"figures": figures})
    table.do("odile", "move")
    table.do("odile", "wound")
    table.do("odile", "override", position="strong")
    table.gm("condition", target="odile", add="dazed")
    assert table.do("odile", "act", name="Look", bonus=1).rolls["act"].bonus == -2
    assert table.do("odile", "knockback", rolls=HIT).rolls["check"].bonus == 2
    assert (table["troll"]["moved"], table["troll"]["wounds"]) == (60, 2)


def test_initiative_is_a_check_and_takes_the_penalty_for_being_dazed():
    table = bridge(options={"figures": {"dazed.check": -3}}, odile={"initiative": 1})
    table.gm("condition", target="odile", add="dazed")
    assert table.gm("initiative").rolls["odile"].bonus == -2

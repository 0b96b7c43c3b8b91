import pytest

from tests.engine.rulesets.naruto_world.dojo import cost, dojo, grappling, margin, scene, wounds
from tests.table import Table
from tussle.engine.validation.refusals import InvalidError

TIRING = {"fatigue": True}


def hit(table, damage, **rolls):
    return table.do("oda", "attack", "yuki", undefended=True, rolls={"damage": damage, **rolls})


def test_a_check_adds_whole_pdb_and_dex_for_the_attacker_or_agi_for_the_defender():
    rolls = grappling(oda={"str": 119}).do("yuki", "break_grapple").rolls
    assert (rolls["attacker"].bonus, rolls["defender"].bonus) == (7 + 4, 4 + 6)


def test_damage_keeps_one_decimal_of_pdb():
    assert dojo(oda={"str": 119}).do("oda", "attack", "yuki", undefended=True).rolls["damage"].bonus == 63


@pytest.mark.parametrize(("dodge", "taken"), [(16, 0), (15, 17), (12, 77), (11, 97), (2, 97)])
def test_each_point_short_on_a_dodge_lets_a_fifth_through_before_reduction(dodge, taken):
    table = dojo(yuki={"damage_reduction": 3})
    result = table.do("oda", "attack", "yuki", rolls={"dodge": dodge, "damage": 100})
    assert (result.outcome, table["yuki"]["damage"]) == ("success" if taken else "failure", taken)
    assert (result.cost, table["yuki"]["count"]) == (cost(5, 8), 2)


def test_a_dodge_in_a_grapple_is_immobilized_and_takes_longer():
    table = grappling("head")
    assert table.do("jin", "attack", "yuki").rolls["dodge"].bonus == 9 - 4
    assert table["yuki"]["count"] == 4


def test_the_prone_dodge_and_aim_worse_until_they_stand():
    table = dojo()
    table.gm("condition", target="yuki", add="prone")
    assert table.do("oda", "attack", "yuki").rolls["dodge"].bonus == 7
    assert table.do("yuki", "attack", "oda").rolls["dodge"].against == 10
    assert table.do("yuki", "stand").cost == cost(0, 5)
    assert "Prone" in table.refusal("yuki", "stand")


def test_focus_adds_dice_and_power_adds_sides_and_stamina():
    table = dojo(oda={"unarmed_focus": 1, "power_attack": 2})
    result = table.do("oda", "attack", "yuki", undefended=True, power=2)
    assert (result.rolls["damage"].dice, result.cost) == ("3d8", cost(9, 8))
    assert "they have 2" in table.refusal("oda", "attack", "yuki", power=3)


def test_someone_too_weak_for_a_die_still_deals_their_bonus():
    assert grappling(oda={"str": 9}).do("oda", "headbutt").rolls["damage"].result == 4


@pytest.mark.parametrize(
    ("damage", "severity"),
    [
        (40, None),
        (41, "minor"),
        (100, "minor"),
        (101, "major"),
        (201, "severe"),
        (300, "severe"),
        (301, "critical"),
    ],
)
def test_a_wound_takes_more_than_its_share_of_vitality(damage, severity):
    hit(table := dojo(), damage, location=30)
    assert wounds(table, "yuki") == ([(severity, "torso")] if severity else [])


@pytest.mark.parametrize(
    ("roll", "place"),
    [
        *{10: "head", 11: "right_arm", 24: "left_arm", 25: "right_arm", 26: "torso", 55: "torso"}.items(),
        *{56: "abdomen", 80: "abdomen", 81: "right_leg", 100: "left_leg"}.items(),
    ],
)
def test_a_wound_with_no_fixed_place_is_rolled_for(roll, place):
    hit(table := dojo(), 50, location=roll)
    assert wounds(table, "yuki") == [("minor", place)]


def test_vitality_follows_from_res_and_str():
    table = Table("naruto_world", oda={"str": 60, "dex": 1, "agi": 1}, yuki={"str": 10, "dex": 1, "agi": 1})
    hit(table, 20)
    hit(table, 21, location=1)
    assert wounds(table, "yuki") == [("minor", "head")]


def test_initiative_sets_the_counts_and_nobody_is_refused_for_being_out_of_turn():
    table = dojo()
    assert table.gm("initiative", rolls={"oda": [10], "yuki": [10], "jin": [1]}).rolls["yuki"].result == 19
    assert ([table[who]["count"] for who in ("oda", "yuki", "jin")], scene(table)["next"]) == (
        [6, 0, 14],
        "yuki",
    )
    assert table.do("jin", "attack", "oda", undefended=True).outcome == "success"


def test_a_latecomer_starts_at_the_lowest_count():
    table = grappling()
    table.gm("remove", target="jin")
    table.do("oda", "headbutt")
    table.do("yuki", "break_grapple")
    table.gm("add", combatant={"name": "Aoi", "stats": {"str": 1, "dex": 1, "agi": 1}})
    assert table["aoi"]["count"] == 4


def test_stun_adds_only_what_exceeds_the_last_and_outlasts_a_dodge_but_not_a_move():
    table = dojo()
    for damage, stun in [(100, 6), (10, 6), (200, 8)]:
        table.do("oda", "grab", "yuki", throw=True, undefended=True, rolls={"damage": damage})
        assert (table["yuki"]["stun"], table["yuki"]["count"]) == (stun, stun)
    table.do("oda", "attack", "yuki")
    assert table["yuki"]["stun"] == 8
    table.do("yuki", "attack", "oda")
    assert table["yuki"]["stun"] == 0


def test_a_passed_stamina_roll_adds_strain_and_a_failed_one_trades_it_for_fatigue():
    table = grappling(options=TIRING)
    table.do("oda", "arm_lock", rolls={"stamina": 10})
    assert table.do("oda", "full_nelson", rolls={"stamina": 5}).rolls["stamina"].bonus == 2 - 2
    assert (table["oda"]["fatigue"], table["oda"]["strain"], table["yuki"]["locks"]) == (
        2,
        0,
        ["full_nelson"],
    )
    assert table.do("oda", "headbutt").rolls["stamina"].bonus == 2 + 10


def test_fatigue_counts_from_the_next_ruling():
    table = grappling(options=TIRING)
    rolls = table.do("yuki", "shift_grapple", rolls={"stamina": 4, "other_stamina": 4, **margin(1)}).rolls
    assert (rolls["attacker"].bonus, rolls["defender"].bonus) == (12, 10)
    rolls = table.do("yuki", "break_grapple", rolls={"other_stamina": 20}).rolls
    assert (rolls["attacker"].bonus, rolls["defender"].bonus) == (11, 8)
    dodge = table.do("oda", "attack", "yuki").rolls["dodge"]
    assert (dodge.bonus, dodge.against) == (7, 15)


def test_above_five_fatigue_the_move_works_and_then_its_maker_collapses():
    table = grappling(options=TIRING)
    table.do("oda", "headbutt", rolls={"stamina": -55})
    assert (table["oda"]["fatigue"], table["oda"]["position"]) == (5, "attacker")
    table.do("oda", "choke_hold", rolls={"stamina": 9})
    assert (table["yuki"]["suffocation"], table["yuki"]["position"]) == (1, "free")
    assert "Unconscious" in table.refusal("oda", "attack", "yuki")
    assert "dodge" not in table.do("jin", "grab", "oda").rolls
    table.gm("condition", target="oda", remove="unconscious")
    assert not table["oda"]["conditions"]


def test_without_fatigue_costs_are_recorded_and_never_rolled_for():
    result = grappling().do("oda", "choke_hold")
    assert (result.cost, result.rolls) == (cost(10, 8), {})


def test_only_the_basic_moves_need_no_knowing():
    table = dojo(oda={"knows": []}, yuki={"knows": []})
    assert "do not know" in table.refusal("oda", "grab", "yuki", throw=True)
    table.do("oda", "grab", "yuki", undefended=True)
    legal = {who: {each.do for each in table.options(who) if each.legal} for who in ("oda", "yuki")}
    assert legal == {
        "oda": {"act", "attack", "release"},
        "yuki": {"act", "attack", "shift_grapple", "break_grapple"},
    }


@pytest.mark.parametrize(
    ("build", "says"),
    [
        (lambda: Table("naruto_world", oda={"str": 1, "dex": 1}), "Required: str, dex and agi"),
        (lambda: dojo(oda={"strr": 1}), "Did you mean 'str'"),
        (lambda: dojo(oda={"knows": ["suplx"]}), "'suplex'"),
        (lambda: dojo({"fatige": False}), "Did you mean 'fatigue'"),
        (lambda: dojo().do("oda", "armlock"), "Did you mean 'arm_lock'"),
        (lambda: grappling().do("oda", "arm_lock", limb="left_leg"), "'right_arm'"),
        (lambda: grappling().do("oda", "washitsume", x=7), "from 1 to 6"),
        (
            lambda: dojo().do("oda", "dragon_takedown", "yuki", then="prone", limb="left_arm"),
            "only with arm_lock",
        ),
        (lambda: dojo().do("oda", "override", "yuki", position="free", locks=["head"]), "needs a grapple"),
    ],
)
def test_bad_input_is_told_what_would_be_right(build, says):
    with pytest.raises(InvalidError, match=says):
        build()

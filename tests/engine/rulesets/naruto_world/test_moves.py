import pytest

from tests.engine.rulesets.naruto_world.dojo import cost, dojo, grappling, margin, wounds

OPENINGS = {"grab", "dragon_takedown", "shishi_keishi"}
ATTACKERS = {"release", "throw", "arm_lock", "leg_lock", "head_lock", "choke_hold", "suplex", "tora_rakka"}
ATTACKERS |= {"full_nelson", "crashing_garuda", "joint_lock", "compression_hold", "kurokumaken", "washitsume"}
DEFENDERS = {"shift_grapple", "break_grapple", "escape_grapple", "counter_throw"}


@pytest.mark.parametrize(
    ("who", "target", "legal"),
    [
        ("jin", "yuki", OPENINGS),
        ("jin", "oda", OPENINGS),
        ("oda", "yuki", {"headbutt", *ATTACKERS}),
        ("yuki", "oda", {"headbutt", *DEFENDERS}),
        ("oda", "jin", set()),
        ("yuki", "jin", set()),
    ],
)
def test_every_position_against_every_maneuver(who, target, legal):
    table = grappling("right_leg")
    table.do("oda", "joint_lock")
    table.do("oda", "compression_hold")
    assert {each.do for each in table.options(who) if each.legal and each.target == target} == {
        "attack",
        *legal,
    }
    required = {"washitsume": {"x": 1}, "shishi_keishi": {"move": "throw"}}
    for move in {each.do for each in table.options(who)} - legal - {"act", "attack", "stand"}:
        table.refusal(who, move, target, **required.get(move, {}))


@pytest.mark.parametrize(
    ("move", "parameters", "hit", "miss"),
    [
        ("grab", {}, cost(12, 12), cost(8, 12)),
        ("grab", {"throw": True}, cost(20, 16), cost(16, 16)),
        ("dragon_takedown", {}, cost(18, 16), cost(18, 16)),
        ("shishi_keishi", {"move": "suplex"}, cost(33, 27), cost(15, 12)),
    ],
)
def test_an_opening_can_be_dodged(move, parameters, hit, miss):
    table = dojo()
    result = table.do("oda", move, "yuki", rolls={"dodge": 16}, **parameters)
    assert (result.outcome, result.cost, table["yuki"]["position"]) == ("failure", miss, "free")
    result = table.do("oda", move, "yuki", rolls={"dodge": 15}, **parameters)
    assert (result.outcome, result.cost) == ("success", hit)


@pytest.mark.parametrize(
    ("move", "paid", "dice", "bonus", "position"),
    [
        ("headbutt", cost(5, 7), "12d8", 56, "defender"),
        ("throw", cost(8, 8), "12d10", 64, "free"),
        ("suplex", cost(18, 15), "15d12", 120, "free"),
        ("tora_rakka", cost(24, 12), "24d12", 96, "free"),
    ],
)
def test_a_move_in_a_grapple_cannot_be_dodged(move, paid, dice, bonus, position):
    table = grappling()
    result = table.do("oda", move)
    assert (result.cost, result.rolls["damage"].dice, result.rolls["damage"].bonus) == (paid, dice, bonus)
    assert (table["yuki"]["damage"], table["yuki"]["position"]) == (result.rolls["damage"].result, position)


def test_a_throw_stuns_by_the_damage_taken_and_carries_by_strength():
    table = grappling("head", yuki={"damage_reduction": 1})
    table.do("oda", "throw", rolls={"damage": 150})
    assert (table["yuki"]["stun"], table["yuki"]["moved"], table["yuki"]["locks"]) == (6, 6, [])


def test_a_throw_linked_to_a_grab_hits_at_speed_16():
    table = dojo()
    assert table.do("oda", "grab", "yuki", throw=True, undefended=True).rolls["damage"].bonus == 128
    assert table["yuki"]["position"] == "free"


def test_a_suplex_wounds_the_head():
    (table := grappling()).do("oda", "suplex", rolls={"damage": 101})
    assert wounds(table, "yuki") == [("major", "head")]


def test_a_headbutt_can_wound_its_maker_by_what_the_target_took():
    table = grappling("left_arm", "right_arm", oda={"damage_reduction": 9}, yuki={"damage_reduction": 50})
    table.do("yuki", "headbutt", rolls={"damage": 49})
    table.do("yuki", "headbutt", rolls={"damage": 50})
    assert (table["yuki"]["damage"], wounds(table, "yuki"), wounds(table, "oda")) == (
        0,
        [("minor", "head")],
        [],
    )


@pytest.mark.parametrize(("by", "stun"), [(3, 13), (0, 0)])
def test_tora_rakka_stuns_its_maker_and_a_defender_who_loses_the_check(by, stun):
    (table := grappling()).do("oda", "tora_rakka", rolls=margin(by))
    assert (table["yuki"]["stun"], table["oda"]["stun"], table["oda"]["count"]) == (stun, 4, 16)


def test_a_dragon_takedown_hurts_and_then_locks_or_floors():
    table = dojo()
    damage = table.do("oda", "dragon_takedown", "yuki", undefended=True, then="leg_lock", limb="left_leg")
    assert (damage.rolls["damage"].dice, damage.rolls["damage"].bonus) == ("20d4", 128)
    assert table["yuki"]["locks"] == ["left_leg"]
    table.do("jin", "dragon_takedown", "yuki", undefended=True, then="prone")
    table.do("yuki", "escape_grapple", "oda", rolls=margin(0))
    assert (table["yuki"]["position"], list(table["yuki"]["conditions"])) == ("free", ["prone"])


@pytest.mark.parametrize(("athletics", "stamina"), [(0, None), (4, 14), (30, 25)])
def test_a_dragon_takedown_winds_the_less_athletic(athletics, stamina):
    table = dojo({"fatigue": True}, oda={"athletics": athletics})
    rolls = {"athletics": [9], "other_athletics": [9]}
    forced = table.do("oda", "dragon_takedown", "yuki", undefended=True, rolls=rolls).rolls.get(
        "other_stamina"
    )
    assert (forced and forced.against) == stamina


def test_shishi_keishi_makes_its_move_at_that_moves_speed_with_the_dodges_share():
    table = dojo()
    result = table.do("oda", "shishi_keishi", "yuki", move="headbutt", rolls={"dodge": 14, "damage": 100})
    assert (result.rolls["damage"].bonus, table["yuki"]["damage"], table["yuki"]["position"]) == (
        56,
        40,
        "defender",
    )


def test_shishi_keishi_takes_a_known_move_of_rank_b_or_less_that_needs_no_lock():
    table = dojo(oda={"knows": ["shishi_keishi", "crashing_garuda", "joint_lock"]})
    for move, why in {"crashing_garuda": "rank B", "joint_lock": "no lock", "throw": "not know"}.items():
        assert why in table.refusal("oda", "shishi_keishi", "yuki", move=move)


@pytest.mark.parametrize(
    ("move", "by", "position", "paid"),
    [
        ("shift_grapple", -1, "attacker", cost(5, 5)),
        ("shift_grapple", 0, "defender", cost(5, 5)),
        ("break_grapple", 0, "free", cost(0, 4)),
        ("break_grapple", 1, "defender", cost(0, 4)),
    ],
)
def test_a_shift_must_beat_the_attacker_and_a_break_match_them_and_either_tires_them(
    move, by, position, paid
):
    table = grappling("head", options={"fatigue": True})
    result = table.do("yuki", move, rolls=margin(by))
    assert (result.cost, result.rolls["other_stamina"].against, table["yuki"]["position"]) == (
        paid,
        5,
        position,
    )
    held = position == "defender"
    assert (result.outcome, table["yuki"]["locks"]) == (("failure", ["head"]) if held else ("success", []))


def test_the_attacker_may_let_go_with_no_roll():
    table = grappling(options={"fatigue": True})
    assert table.do("yuki", "break_grapple", let_go=True).rolls == {}
    table.do("oda", "override", "yuki")
    assert (table.do("oda", "release").rolls, table["yuki"]["position"]) == ({}, "free")


def test_an_escape_won_by_any_amount_ends_every_grapple_at_once():
    table = grappling()
    table.do("yuki", "override", "jin")
    assert table.do("yuki", "escape_grapple", rolls=margin(-36)).cost == cost(4, 4)
    assert {table[who]["position"] for who in ("oda", "yuki", "jin")} == {"free"}


def test_a_counter_throw_is_a_throw_at_speed_10():
    table = grappling()
    result = table.do("yuki", "counter_throw", rolls={**margin(0), "damage": 50})
    assert (result.cost, result.rolls["damage"].dice, result.rolls["damage"].bonus) == (
        cost(12, 4),
        "6d10",
        40,
    )
    assert (table["oda"]["stun"], table["oda"]["moved"], table["oda"]["position"]) == (5, 3, "free")

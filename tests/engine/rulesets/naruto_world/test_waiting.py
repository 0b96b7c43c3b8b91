import pytest

from tests.engine.rulesets.naruto_world.dojo import (
    EVERYTHING,
    contest,
    cost,
    dojo,
    grappling,
    margin,
    masters,
    scene,
)

TIRING = {"fatigue": True}


def waits(table):
    return [(each["do"], each["kind"], each["waits_for"]) for each in scene(table)["pending"]]


def test_a_delayed_move_is_paid_at_once_and_lands_later_with_the_rolls_it_came_with():
    table = grappling()
    result = table.do("yuki", "counter_throw", rolls={**margin(5), "damage": 33})
    assert (result.outcome, result.cost) == ("pending", cost(17, 9, 5))
    assert waits(table) == [("counter_throw", "delay", "yuki")]
    assert [each.do for each in table.options("yuki") if each.legal] == ["land"]
    table.do("oda", "arm_lock")
    assert table.do("yuki", "land").cost == cost(0, 0)
    assert (table["oda"]["damage"], waits(table)) == (33, [])


@pytest.mark.parametrize("move", ["escape_grapple", "counter_throw"])
def test_a_defenders_delayed_move_cannot_be_aborted(move):
    (table := grappling()).do("yuki", move, rolls=margin(1))
    assert "cannot be aborted" in table.refusal("yuki", "abort")


def test_a_crashing_garuda_gains_speed_and_stun_from_its_margin():
    table = grappling()
    assert table.do("oda", "crashing_garuda").cost == cost(28, 18, 14)
    damage = table.do("oda", "land", rolls=margin(7)).rolls["damage"]
    assert (damage.dice, damage.bonus, table["yuki"]["stun"], table["yuki"]["position"]) == (
        "30d10",
        200,
        3,
        "free",
    )


def test_a_crashing_garuda_that_ties_is_paid_for_and_fails():
    (table := grappling()).do("oda", "crashing_garuda")
    assert table.do("oda", "land", rolls=margin(0)).outcome == "failure"
    assert (table["oda"]["count"], table["oda"]["position"], table["yuki"]["damage"]) == (18, "attacker", 0)


@pytest.mark.parametrize(("headbutts", "count"), [(1, 8), (3, 18)])
def test_an_abort_brings_the_count_forward_and_never_back(headbutts, count):
    table = grappling()
    table.gm("remove", target="jin")
    table.do("oda", "crashing_garuda")
    for _ in range(headbutts):
        table.do("yuki", "headbutt")
    table.do("oda", "abort")
    assert (table["oda"]["count"], waits(table)) == (count, [])


def test_both_may_have_a_move_waiting_and_the_later_lapses():
    table = grappling()
    table.do("oda", "crashing_garuda")
    table.do("yuki", "escape_grapple", rolls=margin(2))
    assert len(waits(table)) == 2
    assert "oda's Crashing Garuda lapses." in table.do("yuki", "land").lines
    assert "needs a move" in table.refusal("oda", "land")


@pytest.mark.parametrize(
    "command",
    [
        {"actor": "yuki", "do": "shift_grapple", "rolls": margin(-1)},
        {"do": "remove", "target": "yuki"},
        {"do": "condition", "target": "oda", "add": "unconscious"},
    ],
)
def test_a_waiting_move_lapses_with_its_grapple(command):
    (table := grappling()).do("oda", "crashing_garuda")
    table.send(command)
    assert waits(table) == []


def test_a_move_that_can_be_interrupted_holds_up_those_two_and_nobody_else():
    table = masters(options=TIRING)
    result = table.do("oda", "suplex")
    assert (result.outcome, result.rolls, result.cost) == ("pending", {}, cost(0, 0))
    line = "oda's Suplex waits for yuki to interrupt or pass."
    assert scene(table)["pending"] == [
        {
            "combatant": "oda",
            "do": "suplex",
            "target": "yuki",
            "waits_for": "yuki",
            "kind": "interrupt",
            "line": line,
        }
    ]
    legal = {who: [each.do for each in table.options(who) if each.legal] for who in ("oda", "yuki")}
    assert legal == {"oda": ["release"], "yuki": ["reversal", "pass"]}
    assert table.do("jin", "grab", "yuki", undefended=True).outcome == "success"


def test_a_pass_has_the_moves_outcome_and_cost_and_the_rolls_of_both():
    table = masters(options=TIRING)
    table.do("yuki", "shift_grapple", rolls={"defender": [3], "stamina": 17}, modifiers={"defender": 2})
    result = table.do("oda", "pass", rolls={"attacker": 15})
    assert (result.outcome, result.cost, result.rolls["defender"].result) == ("failure", cost(5, 5), 15)
    assert (result.rolls["stamina"].roller, result.rolls["stamina"].result) == ("yuki", 17)


def test_a_roll_that_came_with_a_waiting_move_can_be_rerolled():
    table = masters()
    table.do("oda", "suplex", rolls={"damage": 1})
    number = table.do("yuki", "pass").ruling
    assert table.gm("amend", ruling=number, reroll=["damage"]).rolls["damage"].source == "service"


@pytest.mark.parametrize(
    ("who", "move"), [("oda", "headbutt"), ("oda", "release"), ("oda", "attack"), ("yuki", "break_grapple")]
)
def test_some_moves_cannot_be_interrupted(who, move):
    assert masters().do(who, move).outcome != "pending"


def test_no_part_of_an_opening_can_be_interrupted():
    table = dojo(yuki={"knows": EVERYTHING})
    assert table.do("oda", "shishi_keishi", "yuki", move="arm_lock", undefended=True).outcome == "success"


def test_only_a_known_move_can_be_reversed():
    assert grappling(yuki={"knows": ["reversal"]}).do("oda", "throw").outcome == "success"


def test_a_reversal_takes_over_the_grapple_and_the_move():
    table = masters("head")
    table.do("oda", "leg_lock", limb="left_leg")
    result = table.do("yuki", "reversal", rolls=contest(1))
    assert (result.outcome, result.cost, result.rolls["interrupter"].bonus) == ("success", cost(14, 7), 8)
    assert (table["oda"]["locks"], table["oda"]["count"], table["yuki"]["locks"]) == (["left_leg"], 8, [])


def test_a_reverser_keeps_the_movers_stamina_roll_and_rolls_their_own_damage():
    table = masters(options=TIRING)
    table.do("oda", "suplex", rolls={"stamina": 19, "damage": 999})
    rolls = table.do("yuki", "reversal", rolls=contest(1)).rolls
    assert (rolls["other_stamina"].result, rolls["damage"].source, rolls["damage"].dice) == (
        19,
        "service",
        "7d12",
    )


def test_a_tied_reversal_fails_and_the_move_goes_ahead():
    table = masters(options=TIRING)
    table.do("oda", "choke_hold", rolls={"stamina": 18, "other_stamina": 17})
    result = table.do("yuki", "reversal", rolls=contest(0))
    assert (result.outcome, result.cost, table["yuki"]["locks"]) == ("failure", cost(4, 3), ["neck"])
    assert (result.rolls["other_stamina"].result, result.rolls["stamina_2"].result) == (18, 17)


def test_reversing_a_move_that_needs_a_lock_only_swaps():
    (table := masters("right_arm")).do("oda", "joint_lock")
    table.do("yuki", "reversal", rolls=contest(1))
    assert (table["yuki"]["position"], table["oda"]["damage"]) == ("attacker", 0)


@pytest.mark.parametrize(("by", "maker"), [(1, "yuki"), (0, "oda")])
def test_a_delayed_move_still_waits_after_a_reversal(by, maker):
    (table := masters()).do("oda", "crashing_garuda")
    assert table.do("yuki", "reversal", rolls=contest(by)).cost["delay"] == 0
    assert waits(table) == [("crashing_garuda", "delay", maker)]


def test_an_interrupt_may_be_made_during_a_delay_and_does_not_clear_stun():
    table = masters()
    table.do("oda", "throw")
    table.do("yuki", "pass", rolls={"damage": 1})
    table.do("oda", "override", "yuki")
    table.do("oda", "crashing_garuda")
    table.do("yuki", "reversal", rolls=contest(0))
    assert table["yuki"]["stun"] == 4
    table.do("yuki", "shift_grapple")
    table.refusal("oda", "land")
    table.do("oda", "pressure_point", rolls=contest(1))
    assert waits(table) == [("crashing_garuda", "delay", "oda")]


@pytest.mark.parametrize(
    ("move", "count"), [("shift_grapple", 5), ("escape_grapple", 8), ("counter_throw", 8)]
)
def test_a_pressure_point_ignores_locks_and_stops_the_move_at_half_its_margin(move, count):
    (table := masters("head")).do("yuki", move)
    assert table.do("oda", "pressure_point", rolls=contest(9)).rolls["interrupted"].bonus == 10
    assert (table["yuki"]["count"], table["yuki"]["position"], waits(table)) == (count, "defender", [])


def test_each_pressure_point_costs_more_than_the_last():
    table = masters()
    for stamina, by in [(10, 1), (14, 0), (18, 1)]:
        table.do("yuki", "shift_grapple", rolls=margin(1))
        assert table.do("oda", "pressure_point", rolls=contest(by)).cost == cost(stamina, 5)


def test_a_pressure_point_needs_an_arm_and_may_release_one():
    (table := masters("full_nelson", "left_leg")).do("yuki", "escape_grapple")
    assert "free arm" in table.refusal("oda", "pressure_point")
    assert "free arm" in table.refusal("oda", "pressure_point", release="left_leg")
    assert "to release" in table.refusal("oda", "pressure_point", release="head")
    table.do("oda", "pressure_point", release="full_nelson", rolls=contest(1))
    assert table["yuki"]["locks"] == ["left_leg"]


def test_a_waiting_move_lapses_if_another_takes_what_it_needs():
    (table := masters()).do("oda", "head_lock")
    table.do("jin", "dragon_takedown", "yuki", undefended=True, then="head_lock")
    assert waits(table) == []


def test_a_move_on_someone_who_is_knocked_out_goes_back_to_its_maker():
    (table := masters()).do("oda", "arm_lock")
    table.gm("condition", target="yuki", add="unconscious")
    assert [each.do for each in table.options("yuki") if each.legal] == []
    assert waits(table) == [("arm_lock", "dice", "oda")]
    table.do("oda", "land")
    assert table["yuki"]["locks"] == ["right_arm"]
    assert table.do("oda", "arm_lock").outcome == "success"


@pytest.mark.parametrize("held", ["oda", "yuki"])
@pytest.mark.parametrize("answer", ["pass", "reversal"])
def test_neither_party_to_an_unanswered_move_can_answer_a_later_one_first(held, answer):
    table = masters()
    table.do("jin", "override", held)
    table.do("oda", "leg_lock")
    table.do("jin", "arm_lock")
    assert "while oda's Leg Lock waits for yuki" in table.refusal(held, answer, "jin")
    table.do("yuki", "pass")
    assert waits(table) == [("arm_lock", "interrupt", held)]
    table.do(held, answer)
    assert waits(table) == []


def test_amending_a_move_that_waited_changes_what_its_answer_carried_out():
    table = masters()
    declared = table.do("oda", "arm_lock").ruling
    table.do("yuki", "pass")
    table.gm("amend", ruling=declared, set={"limb": "left_arm"})
    assert table["yuki"]["locks"] == ["left_arm"]


def test_amending_a_check_so_that_there_is_no_delay_voids_the_landing():
    table = grappling()
    declared = table.do("yuki", "escape_grapple", rolls=margin(3)).ruling
    landed = table.do("yuki", "land").ruling
    assert table.gm("amend", ruling=declared, set={"rolls": margin(0)}).revised.void == [landed]
    assert (table["yuki"]["position"], table["yuki"]["count"]) == ("free", 4)


@pytest.mark.parametrize(
    ("by", "line"),
    [
        (4, "oda wins the grapple check by 4."),
        (-2, "yuki wins the grapple check by 2."),
        (0, "oda and yuki tie the grapple check."),
    ],
)
def test_the_audit_gives_the_margin_that_a_cost_comes_from(by, line):
    assert line in grappling().do("yuki", "escape_grapple", rolls=margin(by)).lines
    (table := masters()).do("yuki", "escape_grapple")
    assert line in table.do("oda", "pressure_point", rolls=contest(by) | margin(9)).lines

import pytest
from tussle_pf2e import RULESET

from tussle.adapters.conformance import Table, check_ruleset

# Against a DC of 15.
FUMBLE, FAIL, SUCCEED, CRITICAL = ({"check": total} for total in (5, 14, 15, 25))


def test_it_conforms():
    check_ruleset(RULESET)


def bridge(brannoch=None, **bandit):
    """Every DC is 15, unless it is changed."""
    usual = {"athletics": 5, "fortitude": 5, "reflex": 5}
    return Table(RULESET, brannoch=usual | (brannoch or {}), bandit=usual | bandit, wren=usual)


def holding(rolls=SUCCEED, **changes):
    table = bridge(**changes)
    table.gm("initiative", order=["brannoch", "bandit", "wren"])
    table.do("brannoch", "grapple", "bandit", rolls=rolls)
    return table


def positions_as_turns_end(table, who, turns):
    for _ in range(turns):
        table.gm("next_turn")
        yield table[who]["position"]


@pytest.mark.parametrize(
    ("fortitude", "face", "position", "falls"),
    [
        (10, 5, "free", True),
        (10, 6, "free", False),
        (10, 14, "free", False),
        (10, 15, "grabbed", False),
        (0, 14, "grabbed", False),
        (0, 15, "restrained", False),
        # A natural 20 is a degree better, and a natural 1 a degree worse.
        (25, 20, "free", False),
        (16, 20, "grabbed", False),
        (15, 20, "restrained", False),
        (-14, 1, "grabbed", False),
        (-4, 1, "free", False),
        (-3, 1, "free", True),
    ],
)
def test_a_grapple_has_four_degrees_of_success(fortitude, face, position, falls):
    table = bridge(fortitude=fortitude)
    table.do("brannoch", "grapple", "bandit", rolls={"check": [face]})
    assert (table["bandit"]["position"], "prone" in table["brannoch"]["conditions"]) == (position, falls)


def test_a_failure_loses_the_hold_and_after_a_critical_one_the_target_may_grab_back():
    table = holding()
    table.do("brannoch", "grapple", "bandit", rolls=FAIL, grabs_back=True)
    assert (table["bandit"]["position"], table["brannoch"]["position"]) == ("free", "free")
    table.do("brannoch", "grapple", "bandit", rolls=FUMBLE, grabs_back=True)
    assert (table["brannoch"]["position"], table["brannoch"]["conditions"]) == ("grabbed", [])
    assert list(positions_as_turns_end(table, "brannoch", 2)) == ["grabbed", "free"]


@pytest.mark.parametrize(("rolls", "held"), [(SUCCEED, "grabbed"), (CRITICAL, "restrained")])
def test_a_hold_lasts_to_the_end_of_the_holders_next_turn(rolls, held):
    assert list(positions_as_turns_end(holding(rolls), "bandit", 4)) == [held] * 3 + ["free"]


def test_grappling_again_needs_no_hand_and_renews_the_hold_even_where_only_rounds_are_counted():
    table = holding(brannoch={"hands": 1})
    table.gm("next_round")
    table.do("brannoch", "grapple", "bandit", rolls=SUCCEED)
    table.gm("next_round")
    assert table["bandit"]["position"] == "grabbed"
    table.gm("next_round")
    assert table["bandit"]["position"] == "free"


def test_each_attack_in_a_turn_is_harder_up_to_the_third():
    table = bridge()
    table.do("brannoch", "strike")
    bonuses = [
        table.do("brannoch", do, "bandit", rolls=FAIL).rolls["check"].bonus
        for do in ("trip", "shove", "grapple")
    ]
    assert bonuses == [0, -5, -5]
    table.gm("next_round")
    assert table.do("brannoch", "trip", "bandit").rolls["check"].bonus == 5


@pytest.mark.parametrize("maneuver", ["grapple", "trip", "shove"])
def test_it_takes_a_free_hand_and_a_target_at_most_one_size_larger(maneuver):
    assert "one size larger" in bridge(size="huge").refusal("brannoch", maneuver, "bandit")
    assert bridge(size="large").do("brannoch", maneuver, "bandit", rolls=SUCCEED).outcome == "success"
    table = holding(brannoch={"hands": 1})
    assert "no hand free" in table.refusal("brannoch", maneuver, "wren")
    table.do("brannoch", "release")
    assert table.do("brannoch", maneuver, "wren", rolls=SUCCEED).outcome == "success"


@pytest.mark.parametrize(
    ("rolls", "prone", "damage"),
    [(FUMBLE, ["brannoch"], 0), (FAIL, [], 0), (SUCCEED, ["bandit"], 0), (CRITICAL, ["bandit"], 4)],
)
def test_a_trip_is_against_reflex(rolls, prone, damage):
    table = bridge(fortitude=30)
    table.do("brannoch", "trip", "bandit", rolls=rolls | {"damage": [4]})
    assert [who for who in ("brannoch", "bandit") if table[who]["conditions"]] == prone
    assert table["bandit"]["damage"] == damage


@pytest.mark.parametrize(
    ("rolls", "feet", "falls"),
    [(FUMBLE, 0, True), (FAIL, 0, False), (SUCCEED, 5, False), (CRITICAL, 10, False)],
)
def test_a_holder_who_is_shoved_lets_go(rolls, feet, falls):
    table = holding()
    table.do("wren", "shove", "brannoch", rolls=rolls)
    assert (table["brannoch"]["moved"], "prone" in table["wren"]["conditions"]) == (feet, falls)
    assert table["bandit"]["position"] == ("free" if feet else "grabbed")


def test_to_shove_someone_out_of_anothers_hold_is_to_beat_the_sturdier_of_them():
    table = holding(brannoch={"fortitude": 9})
    assert table.do("wren", "shove", "bandit", rolls=FAIL).rolls["check"].against == 19
    assert table.do("brannoch", "shove", "bandit", rolls=FAIL).rolls["check"].against == 15


@pytest.mark.parametrize("stat", ["athletics", "acrobatics", "unarmed"])
def test_an_escape_takes_the_best_modifier_against_the_athletics_dc_and_breaks_one_hold(stat):
    table = holding(brannoch={"athletics": 8}, **{stat: 7})
    table.do("wren", "grapple", "bandit", rolls=SUCCEED)
    assert table.do("bandit", "escape", "brannoch", rolls={"check": [10]}).outcome == "failure"
    assert table.do("bandit", "escape", "brannoch", rolls={"check": [16]}).rolls["check"].result == 18
    assert table["bandit"]["positions"] == {"wren": "grabbed"}


def test_a_critical_failure_bars_escape_until_the_next_turn():
    table = holding()
    table.do("bandit", "escape", rolls=FUMBLE)
    table.refusal("bandit", "escape")
    table.gm("next_round")
    assert table.do("bandit", "escape", rolls=SUCCEED).outcome == "success"


def test_the_restrained_can_only_escape():
    assert {each.do for each in holding(CRITICAL).options("bandit") if each.legal} == {"escape"}


def test_the_held_are_off_guard_and_cannot_stand():
    table = holding()
    assert [each["effects"] for each in table["bandit"]["penalties"]] == [{"ac": -2}]
    table.do("wren", "trip", "bandit", rolls=SUCCEED)
    table.refusal("bandit", "stand")
    table.do("brannoch", "release")
    table.do("bandit", "stand")
    assert (table["bandit"]["conditions"], table["bandit"]["penalties"]) == ([], [])


@pytest.mark.parametrize(("reflex", "doubted"), [(0, True), (20, False)])
def test_a_total_that_may_be_a_natural_1_is_doubted_if_that_would_matter(reflex, doubted):
    table = Table(RULESET, ash={"athletics": 9}, elm={"reflex": reflex})
    assert bool(table.do("ash", "trip", "elm", rolls={"check": 10}).warnings) == doubted

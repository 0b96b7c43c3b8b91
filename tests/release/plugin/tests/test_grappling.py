import pytest
from tussle_dnd5e import RULESET

from tussle.adapters.conformance import Table, check_ruleset


def test_it_conforms():
    check_ruleset(RULESET)


def test_it_conforms_with_contests():
    check_ruleset(RULESET, options={"edition": 2014})


def bridge(edition=2024, **bandit):
    """Brannoch's DC is 14."""
    brannoch = {"strength": 16, "proficiency": 3, "athletics": 6}
    return Table(RULESET, options={"edition": edition}, brannoch=brannoch, bandit=bandit, wren={}, ogre={})


def holding(edition=2024, **bandit):
    table = bridge(edition, **bandit)
    table.do("brannoch", "grapple", "bandit", willing=True)
    return table


def test_a_save_that_meets_the_dc_avoids_the_grapple():
    table = Table(RULESET, brannoch={"strength": 16, "proficiency": 3}, bandit={"dexterity": 12})
    assert table.do("brannoch", "grapple", "bandit", rolls={"save": [13]}).outcome == "failure"
    assert table.do("brannoch", "grapple", "bandit", rolls={"save": [12]}).outcome == "success"
    assert (table["bandit"]["position"], table["bandit"]["speed"]) == ("grappled", 0)


@pytest.mark.parametrize(
    ("stats", "bonus"),
    [({"strength": 15}, 2), ({"dexterity_save": 5}, 5), ({"strength": 7, "dexterity": 9}, -1)],
)
def test_the_target_takes_its_better_save(stats, bonus):
    assert bridge(**stats).do("brannoch", "shove", "bandit").rolls["save"].bonus == bonus


@pytest.mark.parametrize("maneuver", ["grapple", "shove"])
def test_the_target_is_at_most_one_size_larger(maneuver):
    assert "one size larger" in bridge(size="huge").refusal("brannoch", maneuver, "bandit")
    assert bridge(size="large").do("brannoch", maneuver, "bandit", willing=True).outcome == "success"


def test_each_grapple_takes_a_hand_and_a_shove_none():
    table = holding()
    table.do("brannoch", "grapple", "wren", willing=True)
    assert "no hand free" in table.refusal("brannoch", "grapple", "ogre")
    assert table.do("brannoch", "shove", "ogre", willing=True).outcome == "success"
    table.do("brannoch", "release", "wren")
    assert table.do("brannoch", "grapple", "ogre", willing=True).outcome == "success"


def test_an_escape_is_a_check_against_the_same_dc_and_breaks_one_hold():
    table = holding(acrobatics=4)
    table.do("ogre", "grapple", "bandit", willing=True)
    assert table.do("bandit", "escape", "brannoch", rolls={"check": [9]}).outcome == "failure"
    table.do("bandit", "escape", "brannoch", rolls={"check": [10]})
    assert table["bandit"]["positions"] == {"ogre": "grappled"}


def test_a_shove_knocks_prone_or_pushes_a_grappler_out_of_reach():
    table = holding()
    table.do("brannoch", "shove", "bandit", rolls={"save": 1})
    assert (table["bandit"]["conditions"], table["bandit"]["position"]) == (["prone"], "grappled")
    table.do("bandit", "shove", "brannoch", effect="push", rolls={"save": 1})
    assert (table["brannoch"]["moved"], table["bandit"]["position"]) == (5, "free")


@pytest.mark.parametrize(
    ("edition", "ours", "theirs", "feet"),
    [
        (2024, "medium", "small", 15),
        (2024, "large", "small", 30),
        (2024, "small", "tiny", 30),
        (2014, "small", "tiny", 15),
        (2014, "medium", "tiny", 30),
    ],
)
def test_dragging_is_slow_unless_the_load_is_light(edition, ours, theirs, feet):
    table = holding(edition, size=theirs)
    table.gm("set_stats", target="brannoch", stats={"size": ours})
    table.do("brannoch", "drag", feet=feet)
    assert "cannot move that far" in table.refusal("brannoch", "drag", feet=1)
    table.gm("next_round")
    table.do("brannoch", "drag", feet=feet)
    assert table["bandit"]["moved"] == 2 * feet


def test_a_prone_grappler_crawls_and_a_grappled_one_goes_nowhere():
    table = holding()
    table.do("ogre", "shove", "brannoch", willing=True)
    assert "costs 45 feet" in table.refusal("brannoch", "drag", feet=15)
    table.do("bandit", "grapple", "brannoch", willing=True)
    assert "of 0 left" in table.refusal("brannoch", "drag")


@pytest.mark.parametrize("condition", ["incapacitated", "stunned"])
def test_an_incapacitated_grappler_lets_go_and_cannot_act(condition):
    table = holding()
    table.gm("condition", target="brannoch", add=condition)
    assert (table["bandit"]["position"], table["bandit"]["speed"]) == ("free", 30)
    assert "Incapacitated" in table.refusal("brannoch", "grapple", "bandit")


@pytest.mark.parametrize(
    ("edition", "condition", "rolls"),
    [(2024, "stunned", []), (2024, "incapacitated", ["save"]), (2014, "incapacitated", [])],
)
def test_a_helpless_target_gets_no_roll(edition, condition, rolls):
    table = bridge(edition)
    table.gm("condition", target="bandit", add=condition)
    assert list(table.do("brannoch", "grapple", "bandit").rolls) == rolls


def test_in_2014_it_is_a_contest_and_a_tie_changes_nothing():
    table = bridge(2014, acrobatics=4)
    assert (
        table.do("brannoch", "grapple", "bandit", rolls={"check": [8], "opponent": [10]}).outcome == "failure"
    )
    assert (
        table.do("brannoch", "grapple", "bandit", rolls={"check": [9], "opponent": [10]}).outcome == "success"
    )
    assert table.do("bandit", "escape", rolls={"check": [10], "opponent": [8]}).outcome == "failure"
    assert table.do("bandit", "escape", rolls={"check": [11], "opponent": [8]}).outcome == "success"

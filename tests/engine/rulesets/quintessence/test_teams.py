import pytest

from tests.engine.rulesets.quintessence.tables import HIT, MIRRORS, MISS, brawl, bridge, positions


@pytest.mark.parametrize("position", [each for each in MIRRORS if each != "free"])
def test_one_who_joins_shares_the_teams_position(position):
    assert positions(brawl(position)) == [position] * 2 + [MIRRORS[position]] * 2


def test_joining_is_against_the_best_guard_on_the_enemy_team():
    table = bridge("neutral")
    table.do("imp", "join", "odile", rolls=HIT)
    assert table.do("fenn", "join", "troll", rolls=MISS).rolls["check"].against == 18
    assert table["fenn"]["position"] == "free"


def test_a_team_goes_up_the_track_together():
    table = brawl("neutral")
    table.do("fenn", "advance", "imp", rolls=HIT)
    assert positions(table) == ["strong", "strong", "weak", "weak"]


def test_the_target_must_be_named_from_the_other_team():
    table = brawl("strong")
    assert "troll or imp" in table.refusal("odile", "damage", code="invalid")
    assert "fenn on the other team" in table.refusal("odile", "damage", "fenn")


def test_a_grapple_has_no_third_side():
    assert "Join" in bridge("neutral").refusal("fenn", "grapple", "troll")


def test_a_release_takes_out_only_the_two():
    table = brawl("full_control")
    table.do("odile", "release", "imp")
    assert positions(table) == ["free", "full_control", "subjugated", "free"]


def test_enemies_are_pulled_off_one_at_a_time_against_their_teams_best_and_a_tie_fails():
    table = bridge("weak")
    table.do("imp", "join", "odile", rolls=HIT)
    tie = table.do("fenn", "pull_off", "imp", skill="grapple", rolls={"check": 12, "resist": 12})
    assert (tie.outcome, tie.rolls["check"].bonus, tie.rolls["resist"].roller) == ("failure", 2, "troll")
    assert table.do("fenn", "pull_off", "imp", rolls={"check": 13, "resist": 12}).rolls["check"].bonus == 4
    assert positions(table) == ["weak", "free", "strong", "free"]
    table.do("fenn", "pull_off", "troll", rolls={"check": 13, "resist": 12})
    assert positions(table) == ["free"] * 4


@pytest.mark.parametrize(
    ("position", "parameters", "bonus", "against"),
    [
        ("strong", {}, 3 + 2, 9),
        ("full_control", {"against": "maneuver_defense", "spell": True}, 6 + 2, 14),
        ("strong", {"against": "endurance", "spell": True}, 6, 17),
        ("neutral", {}, 3, 9),
    ],
)
def test_an_ally_in_strong_position_lends_their_task_bonus(position, parameters, bonus, against):
    table = bridge(position)
    check = table.do("fenn", "attack", "troll", **parameters, rolls=HIT | {"damage": [3]}).rolls["check"]
    assert (check.bonus, check.against, table["troll"]["damage"]) == (bonus, against, 0 if parameters else 3)


def test_only_one_ally_lends_a_task_bonus_and_no_enemy_does():
    table = bridge("strong")
    table.do("fenn", "join", "troll", rolls=HIT)
    table.gm("add", combatant={"id": "wren", "side": "party", "stats": table["imp"]["stats"]})
    assert table.do("wren", "attack", "troll", rolls=MISS).rolls["check"].bonus == 2
    assert table.do("imp", "attack", "troll", rolls=MISS).rolls["check"].bonus == 0
    assert table["troll"]["damage"] == 0


def test_an_override_moves_the_whole_team_but_frees_only_the_actor():
    table = brawl("neutral")
    table.do("imp", "override", position="full_control")
    table.do("odile", "override", position="free")
    assert positions(table) == ["free", "subjugated", "full_control", "full_control"]
    assert "needs a target" in table.refusal("odile", "override", position="weak")
    assert "not against imp" in table.refusal("troll", "override", "imp", position="weak")
    table.do("odile", "override", "imp", position="weak")
    assert positions(table) == ["weak", "weak", "strong", "strong"]


def test_removing_the_last_of_a_team_frees_the_other():
    table = bridge("strong")
    table.gm("remove", target="troll")
    assert (table["odile"]["position"], list(table["odile"]["conditions"])) == ("free", [])


def test_grappled_cannot_be_set_by_hand():
    assert "override" in bridge("strong").refusal(None, "condition", "troll", remove="Grappled")

import pytest

from tests.engine.random_play import example_table, play_randomly
from tests.engine.rulesets.hibrid.tables import WIN, match, score
from tussle.engine.validation.refusals import ForbiddenError
from tussle.events.roles import player


def wrenching(**options):
    """Imke dealt 5 to the thug's left arm last round."""
    table = match("game", **options)
    table.do("imke", "damage", limb="left_arm", rolls={"damage": 5})
    table.gm("next_round")
    return table


def test_control_takes_no_roll_and_lasts_until_deuce():
    table = match("game")
    assert table.do("imke", "control").rolls == {}
    table.gm("next_round")
    table.do("thug", "grapple", rolls=WIN)
    assert list(table["thug"]["conditions"]) == ["controlled"]
    table.do("thug", "grapple", rolls=WIN)
    assert not table["thug"]["conditions"]


@pytest.mark.parametrize(
    "command",
    [
        {"actor": "imke", "do": "damage"},
        {"actor": "imke", "do": "throw"},
        {"actor": "imke", "do": "release"},
        {"actor": "imke", "do": "override", "position": "advantage"},
        {"do": "remove", "target": "imke"},
    ],
)
def test_control_ends_with_damage_or_with_game(command):
    table = match("game")
    table.do("imke", "control")
    table.send(command)
    assert not table["thug"]["conditions"]


@pytest.mark.parametrize("maneuver", ["damage", "throw"])
def test_damage_is_2d6_to_the_torso_once_a_round(maneuver):
    table = match("game")
    assert table.do("imke", "damage", rolls={"damage": [2, 6]}).rolls["damage"].dice == "2d6"
    assert table["thug"]["limbs"] == {"torso": {"damage": 8, "status": "hurt"}}
    assert "this round" in table.refusal("imke", maneuver)
    table.gm("next_round")
    table.do("imke", maneuver, limb="head", rolls={"damage": 3})
    assert (table["thug"]["damage"], table["thug"]["limbs"]["head"]) == (11, {"damage": 3, "status": "hurt"})


@pytest.mark.parametrize(
    ("damage", "status"),
    [
        (10, "hurt"),
        (11, "incapacitated"),
        (20, "incapacitated"),
        (21, "broken"),
        (30, "broken"),
        (31, "ruined"),
        (99, "ruined"),
    ],
)
def test_a_limb_worsens_with_each_multiple_of_phys_that_is_exceeded(damage, status):
    table = match("game")
    table.do("imke", "damage", limb="head", rolls={"damage": damage})
    assert table["thug"]["limbs"] == {"head": {"damage": damage, "status": status}}


def test_a_new_phys_judges_the_limbs_again():
    table = wrenching()
    table.gm("set_stats", target="thug", stats={"phys": 2})
    assert table["thug"]["limbs"]["left_arm"] == {"damage": 5, "status": "broken"}


@pytest.mark.parametrize(("moves", "damage"), [(None, 7), (0, 7), (3, 21)])
def test_a_throw_is_multiplied_by_action_moves_and_ends_the_grapple(moves, damage):
    table = match("slipping")
    assert table.do("imke", "throw", moves=moves, rolls={"damage": [3, 4]}).rolls["damage"].result == 7
    assert (table["thug"]["damage"], score(table)) == (damage, "free")


def test_a_player_needs_leave_to_say_how_fast_the_thrown_was_moving():
    throw, imke = {"actor": "imke", "do": "throw"}, player("imke")
    table = match("game", damage="fixed")
    with pytest.raises(ForbiddenError, match="leave moves out"):
        table.send(throw | {"moves": 3}, imke)
    table.send(throw, imke)
    assert table["thug"]["damage"] == 6
    table = match("game", damage="fixed", players_may=["speak_for_others"])
    table.send(throw | {"moves": 3}, imke)
    assert table["thug"]["damage"] == 18


def test_damage_goes_on_by_itself_even_while_slipping():
    table = wrenching()
    assert table["thug"]["damage"] == 5
    table.do("thug", "grapple", rolls=WIN)
    table.gm("next_round", rolls={"imke": [1, 2]})
    table.gm("next_round", rolls={"imke": 4})
    assert table["thug"]["limbs"] == {"left_arm": {"damage": 12, "status": "incapacitated"}}


def test_choosing_control_stops_the_damage():
    table = wrenching()
    table.do("imke", "control")
    assert table.gm("next_round").rolls == {}


def test_damage_does_not_resume_when_game_is_won_back():
    table = wrenching()
    table.do("thug", "grapple", rolls=WIN, critical=True)
    table.do("imke", "grapple", rolls=WIN, critical=True)
    assert (table.gm("next_round").rolls, score(table)) == ({}, "game")


def test_a_round_that_is_undone_and_played_again_deals_its_damage_once():
    table = wrenching()
    table.gm("next_round", rolls={"imke": 7})
    table.gm("undo")
    table.gm("next_round", rolls={"imke": 4})
    assert table["thug"]["damage"] == 9


def test_fixed_damage_is_six_with_no_roll():
    table = match("game", damage="fixed")
    results = [table.do("imke", "damage"), table.gm("next_round"), table.gm("next_round")]
    results.append(table.do("imke", "throw", moves=2))
    assert (table["thug"]["damage"], [result.rolls for result in results]) == (6 + 6 + 12, [{}] * 4)


def play_every_maneuver(table):
    table.do("imke", "grapple", "thug", rolls=WIN, critical=True)
    table.do("imke", "control")
    table.do("imke", "damage")
    table.gm("next_round")
    table.gm("next_round")
    table.do("imke", "throw")
    table.do("thug", "override", "imke", position="deuce")
    table.do("thug", "release")


def test_every_maneuver_can_be_undone_and_redone():
    table = match()
    start = table.chronicle.state
    play_every_maneuver(table)
    end = table.chronicle.state
    for _ in range(8):
        table.gm("undo")
    assert table.chronicle.state == start
    for _ in range(8):
        table.gm("redo")
    assert table.chronicle.state == end


def test_a_hidden_combatants_stats_are_in_no_public_line():
    table = match(thug={"hidden": True, "phys": 731, "grapple": 619})
    play_every_maneuver(table)
    seen = {
        role: " ".join(event.fact.line for act in table.encounter.seen_by(role).acts for event in act.events)
        for role in ("gm", "spectator")
    }
    for figure in ("PHYS is 731", "+619"):
        assert figure in seen["gm"]
        assert figure[-3:] not in seen["spectator"]


def nothing_outlives_game(table):
    for each in table.chronicle.state.combatants.values():
        assert len(each.positions) <= 1
        assert "controlled" not in each.conditions or each.position in ("held", "recovering")
        assert not each.bookkeeping["wrenching"] or each.position in ("game", "slipping")
        assert sum(limb["damage"] for limb in each.fields["limbs"].values()) == each.damage


@pytest.mark.parametrize("seed", range(20, 24))
def test_random_play_leaves_nothing_of_a_game_that_is_over(seed):
    table = example_table("hibrid", seed, critical_from=10, damage="fixed" if seed % 2 else "dice")
    play_randomly(table, seed, invariant=nothing_outlives_game)

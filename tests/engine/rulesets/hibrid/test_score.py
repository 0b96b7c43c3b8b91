import pytest

from tests.engine.rulesets.hibrid.tables import LOSE, MIRRORS, TIE, WIN, match, score

AFTER_A_WIN_AND_A_CRITICAL = {
    "free": ("advantage", "game"),
    "deuce": ("advantage", "game"),
    "advantage": ("game", "game"),
    "game": ("game", "game"),
    "slipping": ("game", "game"),
    "behind": ("deuce", "advantage"),
    "held": ("recovering", "deuce"),
    "recovering": ("deuce", "advantage"),
}
LEGAL = {
    "grapple": set(MIRRORS) - {"game"},
    "control": {"game", "slipping"},
    "damage": {"game", "slipping"},
    "throw": {"game", "slipping"},
    "release": {"deuce", "advantage", "game", "slipping"},
}


@pytest.mark.parametrize("position", MIRRORS)
@pytest.mark.parametrize("maneuver", LEGAL)
def test_each_score_has_its_own_maneuvers(maneuver, position):
    table = match(position)
    if position in LEGAL[maneuver]:
        assert (
            table.do("imke", maneuver, "thug", rolls=WIN if maneuver == "grapple" else {}).outcome
            == "success"
        )
    else:
        assert " needs " in table.refusal("imke", maneuver, "thug")


@pytest.mark.parametrize("critical", [False, True])
@pytest.mark.parametrize("position", MIRRORS)
def test_the_winner_moves_the_score_one_step_or_two_with_a_critical_whoever_began(position, critical):
    if position != "game":
        table = match(position)
        table.do("imke", "grapple", "thug", rolls=WIN, critical=critical)
        assert score(table) == AFTER_A_WIN_AND_A_CRITICAL[position][critical]
    if position != "held":
        table = match(position)
        assert table.do("thug", "grapple", "imke", rolls=LOSE, critical=critical).outcome == "failure"
        assert score(table) == AFTER_A_WIN_AND_A_CRITICAL[position][critical]


def test_each_side_rolls_a_d20_plus_grapple_and_the_audit_says_so():
    result = match().do("imke", "grapple", "thug", rolls={"actor": [9], "opponent": [11]})
    assert [(roll.dice, roll.bonus, roll.result) for roll in result.rolls.values()] == [
        ("d20", 3, 12),
        ("d20", 0, 11),
    ]
    assert "thug rolls: 11. d20: 11. Rolled at the table." in result.lines


@pytest.mark.parametrize(
    ("options", "ours", "theirs", "now"),
    [
        ({}, 20, 5, "game"),
        ({}, 19, 5, "advantage"),
        ({}, 18, 20, "advantage"),
        ({}, 5, 20, "held"),
        ({"critical_from": 19}, 19, 5, "game"),
    ],
)
def test_only_the_winners_natural_face_is_a_critical(options, ours, theirs, now):
    table = match(**options)
    table.do("imke", "grapple", "thug", rolls={"actor": [ours], "opponent": [theirs]})
    assert score(table) == now


def test_a_critical_cannot_be_claimed_against_the_die():
    table = match()
    assert table.do("imke", "grapple", "thug", critical=True, rolls={"actor": [9], "opponent": 2}).warnings
    assert score(table) == "advantage"


@pytest.mark.parametrize(
    ("parameters", "outcome", "now", "flags"),
    [
        ({}, "success", "advantage", 0),
        ({"goal": "prevent"}, "failure", "behind", 0),
        ({"simultaneous": True}, "success", "deuce", 1),
        ({"simultaneous": True, "goal": "prevent"}, "success", "deuce", 1),
    ],
)
def test_a_tie_goes_to_whoever_initiates(parameters, outcome, now, flags):
    table = match()
    result = table.do("imke", "grapple", "thug", rolls=TIE, **parameters)
    assert (result.outcome, score(table), len(result.warnings)) == (outcome, now, flags)


def test_the_two_wins_back_to_deuce_must_be_consecutive():
    table = match("held")
    for rolls, now in [(WIN, "recovering"), (LOSE, "held"), (WIN, "recovering"), (WIN, "deuce")]:
        table.do("imke", "grapple", rolls=rolls)
        assert score(table) == now


@pytest.mark.parametrize("position", MIRRORS)
def test_actions_are_involved_from_game_until_deuce_with_no_penalty(position):
    table = match(position)
    actions = "involved" if position in ("game", "held", "slipping", "recovering") else "standard"
    assert (table["imke"]["actions"], table["stoker"]["actions"]) == (actions, "standard")
    assert table["imke"]["modifiers"] == {}


def test_a_grapple_is_between_two():
    table = match("deuce")
    assert "thug is already in one with imke" in table.refusal("stoker", "grapple", "thug")
    assert "imke is already in one with thug" in table.refusal("imke", "grapple", "stoker")
    assert "already in one" in table.refusal("stoker", "override", "thug", position="game")


def test_a_new_grapple_must_name_its_target():
    assert "target is missing" in match().refusal("imke", "grapple", code="invalid")
    assert "target is missing" in match().refusal("imke", "override", position="game", code="invalid")


def test_a_refusal_gives_the_score_in_the_games_words():
    assert "but imke is at advantage against thug" in match("advantage").refusal("imke", "damage")


@pytest.mark.parametrize(
    ("total", "critical", "warned"), [(21, False, True), (21, True, False), (19, False, False)]
)
def test_a_typed_total_that_only_a_critical_makes_is_not_passed_over_in_silence(total, critical, warned):
    result = match(critical_from=18).do(
        "imke", "grapple", "thug", rolls={"actor": total, "opponent": 5}, critical=critical
    )
    assert bool(result.warnings) == warned

import pytest

from tests.engine.rulesets.quintessence.tables import HIT, MIRRORS, MISS, bridge, positions

NO_ROLL, GUARD, GUARD_AND_TASK, ENDURANCE, MANEUVER_DEFENSE = None, 14, 17, 17, 14
AVOIDANCE = 9
BASIC = {"full_control": NO_ROLL, "strong": GUARD, "neutral": GUARD_AND_TASK}
CONDITION = {"full_control": NO_ROLL, "strong": GUARD}
DIFFICULTIES = {
    "grapple": {"free": GUARD},
    "advance": {"strong": GUARD, "neutral": GUARD_AND_TASK},
    "damage": BASIC,
    "daze": {"full_control": ENDURANCE, "strong": GUARD},
    "disarm": CONDITION,
    "prone": CONDITION,
    "silence": CONDITION,
    "knockback": {"strong": GUARD},
    "move": BASIC,
    "wound": {"full_control": NO_ROLL},
    "release": BASIC,
    "cast greater": {"full_control": NO_ROLL},
    "cast lesser": BASIC,
    "cast reflexive": BASIC | {"weak": NO_ROLL},
    "recover": {"weak": MANEUVER_DEFENSE, "subjugated": MANEUVER_DEFENSE},
    "surrender": {"weak": NO_ROLL, "subjugated": NO_ROLL},
    "join": {},
    "pull_off": {},
    "attack": {"free": AVOIDANCE},
}


@pytest.mark.parametrize("position", MIRRORS)
@pytest.mark.parametrize("form", DIFFICULTIES)
def test_each_position_has_its_own_maneuvers_and_difficulties(form, position):
    table = bridge(position)
    maneuver, _, action = form.partition(" ")
    if position in DIFFICULTIES[form]:
        rolls = table.do("odile", maneuver, "troll", action=action or None).rolls
        assert (rolls["check"].against if "check" in rolls else None) == DIFFICULTIES[form][position]
    else:
        assert " needs " in table.refusal("odile", maneuver, "troll", action=action or None)


def test_a_grapple_that_reaches_the_higher_defense_leaves_both_neutral_and_grappled():
    table = bridge()
    assert table.do("odile", "grapple", "imp", rolls={"check": [6, 6]}).outcome == "failure"
    check = table.do("odile", "grapple", "imp", rolls={"check": [6, 7]}).rolls["check"]
    assert (check.dice, check.bonus, check.result, check.against) == ("2d10", 5, 18, 18)
    assert positions(table) == ["neutral", "free", "free", "neutral"]
    assert [*table["odile"]["conditions"], *table["imp"]["conditions"]] == ["grappled"] * 2


def test_a_target_may_allow_a_grapple():
    table = bridge()
    assert table.do("odile", "grapple", "troll", allow=True).rolls == {}
    assert table["troll"]["position"] == "neutral"


@pytest.mark.parametrize(
    ("was", "maneuver", "now"),
    [
        ("neutral", "advance", "strong"),
        ("strong", "advance", "full_control"),
        ("subjugated", "recover", "weak"),
        ("weak", "recover", "neutral"),
        ("neutral", "release", "free"),
    ],
)
def test_what_one_side_gains_the_other_loses(was, maneuver, now):
    table = bridge(was)
    table.do("odile", maneuver, rolls=MISS)
    assert table["odile"]["position"] == was
    table.do("odile", maneuver, rolls=HIT)
    assert positions(table) == [now, "free", MIRRORS[now], "free"]


@pytest.mark.parametrize(
    ("maneuver", "condition"),
    [("daze", "dazed"), ("disarm", "disarmed"), ("prone", "prone"), ("silence", "silenced")],
)
def test_a_condition_outlasts_the_grapple_and_the_round_until_the_gm_lifts_it(maneuver, condition):
    table = bridge("strong")
    table.do("odile", maneuver, rolls=HIT)
    table.do("odile", "release", rolls=HIT)
    table.gm("next_round")
    assert list(table["troll"]["conditions"]) == [condition]
    table.gm("condition", target="troll", remove=condition)
    assert not table["troll"]["conditions"]


def test_damage_is_the_actors_dice_and_never_heals():
    table = bridge("full_control", odile={"damage_dice": "1d6-2"})
    table.do("odile", "damage", rolls={"damage": [6]})
    table.do("odile", "damage", rolls={"damage": [1]})
    assert table["troll"]["damage"] == 4


def test_wounds_are_counted_apart_from_damage():
    table = bridge("full_control")
    table.do("odile", "wound")
    table.do("odile", "wound")
    assert (table["troll"]["wounds"], table["troll"]["damage"], table["troll"]["modifiers"]) == (2, 0, {})


@pytest.mark.parametrize(("strength", "feet"), [(3, 15), (0, 0), (-1, 0)])
def test_knockback_throws_five_feet_a_point_of_strength_and_out_of_the_grapple(strength, feet):
    table = bridge("strong", odile={"strength_bonus": strength})
    table.do("odile", "knockback", rolls=HIT)
    assert (table["troll"]["moved"], table["odile"]["moved"], table["troll"]["position"]) == (feet, 0, "free")


@pytest.mark.parametrize(("position", "most"), [("full_control", 17), ("strong", 17), ("neutral", 5)])
def test_both_move_up_to_half_speed_or_five_feet_from_neutral(position, most):
    table = bridge(position, odile={"speed": 35})
    assert f"the most is {most} feet" in table.refusal("odile", "move", feet=most + 1)
    table.do("odile", "move", rolls=HIT)
    table.do("odile", "move", feet=2, rolls=HIT)
    assert table["odile"]["moved"] == table["troll"]["moved"] == most + 2


@pytest.mark.parametrize(("defense", "difficulty"), [("endurance", 17), ("resolve", 14)])
def test_a_spell_at_endurance_or_resolve_needs_a_magic_check_in_full_control(defense, difficulty):
    table = bridge("full_control", odile={"magic": 7})
    cast = table.do("odile", "cast", against=defense, rolls={"magic": difficulty - 1})
    assert (cast.outcome, cast.rolls["magic"].bonus, cast.rolls["magic"].against) == (
        "failure",
        7,
        difficulty,
    )
    assert table.do("odile", "cast", against=defense, rolls={"magic": difficulty}).outcome == "success"
    assert table.do("odile", "cast", against="avoidance").rolls == {}


def test_a_spell_from_strong_takes_only_the_grapple_check():
    assert list(bridge("strong").do("odile", "cast", against="resolve", rolls=HIT).rolls) == ["check"]


@pytest.mark.parametrize(("skill", "bonus"), [(None, 8), ("grapple", 5), ("athletics", 1), ("acrobatics", 8)])
def test_recovering_takes_any_of_three_skills_against_maneuver_defense_alone(skill, bonus):
    table = bridge("weak", odile={"athletics": 1, "acrobatics": 8}, troll={"avoidance": 20})
    check = table.do("odile", "recover", skill=skill).rolls["check"]
    assert (check.bonus, check.against) == (bonus, 14)


@pytest.mark.parametrize(("face", "result", "outcome"), [(4, 14, "success"), (1, 11, "failure")])
def test_the_subjugated_reroll_the_lowest_die_and_the_new_face_stands(face, result, outcome):
    recovery = bridge("subjugated").do("odile", "recover", rolls={"check": [5, 2], "reroll": face})
    assert (recovery.rolls["check"].result, recovery.outcome) == (result, outcome)


@pytest.mark.parametrize(("position", "check"), [("subjugated", [5, 4]), ("subjugated", 7), ("weak", [1, 1])])
def test_there_is_no_reroll_of_a_success_or_a_final_result_or_for_the_weak(position, check):
    assert list(bridge(position).do("odile", "recover", rolls={"check": check}).rolls) == ["check"]


@pytest.mark.parametrize("maneuver", ["daze", "prone"])
def test_the_dazed_and_the_prone_lose_the_reroll(maneuver):
    table = bridge("subjugated")
    table.do("troll", maneuver, rolls=HIT)
    assert list(table.do("odile", "recover", rolls={"check": [1, 1]}).rolls) == ["check"]


@pytest.mark.parametrize("typed", [15, "15", [15], 0])
def test_a_reroll_that_no_die_can_show_is_refused(typed):
    rolls = {"check": [5, 2], "reroll": typed}
    assert "rolls.reroll" in bridge("subjugated").refusal("odile", "recover", rolls=rolls, code="invalid")


def test_a_modifier_cannot_push_the_reroll_off_its_die():
    rolls = {"check": [5, 2], "reroll": [9]}
    recovery = bridge("subjugated").do("odile", "recover", rolls=rolls, modifiers={"reroll": 4})
    assert (recovery.rolls["check"].result, len(recovery.warnings)) == (20, 1)


def test_house_dice_are_used_for_the_check_and_its_reroll():
    table = bridge("subjugated", options={"check_dice": "d12+d6"})
    rolls = table.do("odile", "recover", rolls={"check": [3, 1], "reroll": [6]}).rolls
    assert (rolls["check"].dice, rolls["reroll"].dice, rolls["check"].result) == ("d12+d6", "d6", 14)


def test_one_who_surrenders_leaves_the_grapple():
    table = bridge("subjugated")
    table.do("odile", "surrender")
    assert (positions(table), list(table["odile"]["conditions"])) == (["free"] * 4, ["surrendered"])


def test_a_refusal_names_the_position_in_the_games_words():
    assert "but odile is in Full Control." in bridge("full_control").refusal("odile", "knockback")

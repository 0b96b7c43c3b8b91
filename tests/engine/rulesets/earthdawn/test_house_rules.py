import pytest

from tests.engine.rulesets.earthdawn.crypt import CONTROL, KINDS, crypt
from tests.table import RULESETS
from tussle.engine.validation.refusals import InvalidError

FIGURES = RULESETS["earthdawn"].named_figures
HIT = {"attack": 30}
GRIP = [("mica", "ghoul", 4)]
# For each figure that is not a penalty: the holds, and Mica's command against the ghoul.
USES = {
    "grapple.extra_success": ([], "grapple", {"rolls": HIT | {"control": 1}}),
    "break_free.extra_success": ([("ghoul", "mica", 1)], "break_free", {"rolls": HIT | {"control": 1}}),
    "attack.extra_success": ([], "attack", {"rolls": HIT | {"damage": 1}}),
    "pry_loose.extra_success": (
        [("ghoul", "brand", 1)],
        "pry_loose",
        {"ally": "brand", "rolls": HIT | {"escape": 1}},
    ),
    "cause_pain.resist_pain": (GRIP, "cause_pain", {"rolls": HIT | {"resist": 1}}),
    "takedown.give_up": (GRIP, "takedown", {"give_up": 1, "rolls": {"attack": 1}}),
    "attack.one_handed": (GRIP, "attack", {"one_handed": True, "rolls": {"attack": 10, "damage": 1}}),
    "attack.two_handed": (
        [("ghoul", "mica", 1)],
        "attack",
        {"two_handed": True, "rolls": {"attack": 15, "damage": 1}},
    ),
    "attack.large_weapon": (GRIP, "attack", {"weapon_size": 3, "rolls": {"attack": 10, "damage": 1}}),
    "escape.successes": ([("ghoul", "mica", 1)], "escape", {"rolls": {"escape": 13}}),
    "grab_and_bite.control": ([], "grab_and_bite", {}),
    "drag.yards": (GRIP, "drag", {"rolls": {"attack": 10}}),
    "knocked_down.movement": (GRIP, "drag", {"rolls": HIT}),
}
PENALTIES = [name for name in FIGURES if name.partition(".")[2] in KINDS]


def test_no_figure_is_left_out_of_these_tests():
    assert set(FIGURES) == {*USES, *PENALTIES, "immobilized.most_physical_defense"}


@pytest.mark.parametrize("name", USES)
def test_a_maneuvers_figure_changes_what_it_does_and_the_audit_says_so(name):
    holds, do, parameters = USES[name]

    def played(value):
        table = crypt(*holds, options={"figures": {name: value}}, ghoul={"resist_pain": 1})
        if name.startswith("knocked_down"):
            table.gm("condition", target="mica", add="knocked_down")
        result = table.do("mica", do, "ghoul", **parameters)
        assert (name in " ".join(result.lines)) == (value != FIGURES[name].usual)
        return result.outcome, [roll.step for roll in result.rolls.values()], table["ghoul"]

    assert played(FIGURES[name].usual) != played(FIGURES[name].usual + 1)


@pytest.mark.parametrize("name", PENALTIES)
def test_every_penalty_can_be_changed(name):
    row, _, kind = name.partition(".")
    control = CONTROL.get(row.removeprefix("holding_"), 0)
    hold = ("mica", "ghoul", control) if row.startswith("holding_") else ("ghoul", "mica", control)
    table = crypt(hold, options={"figures": {name: -7}}, mica={"wounds": int(row == "wound")})
    if row in ("harried", "knocked_down"):
        table.gm("condition", target="mica", add=row)
    assert table["mica"]["modifiers"][kind] == -7
    assert kind != "action" or table["mica"]["modifiers"]["movement_action"] == -7


@pytest.mark.parametrize(("most", "defense"), [(4, 4), (100, 5)])
def test_the_immobilized_can_keep_more_of_their_defense(most, defense):
    table = crypt(("ghoul", "mica", 9), options={"figures": {"immobilized.most_physical_defense": most}})
    assert table["mica"]["physical_defense"] == defense


@pytest.mark.parametrize(
    "options",
    [
        {"figures": {"drag.yards": 0}},
        {"figures": {"clinched.action": 1}},
        {"figures": {"grapple.extra_success": 11}},
        {"figures": {"pinned.action": -4}, "pinned_action_penalty": -5},
        {"figures": {"immobilized.initiative": -4}, "pinned_action_penalty": 0},
    ],
)
def test_a_figure_that_would_break_the_game_or_is_given_twice_is_refused(options):
    with pytest.raises(InvalidError) as refusal:
        crypt(options=options)
    assert refusal.value.field == f"options.figures.{next(iter(options['figures']))}"


@pytest.mark.parametrize("do", ["attack", "grapple"])
@pytest.mark.parametrize(("banned", "extras"), [("drag", {}), ("pry_loose", {"ally": "brand"})])
def test_extra_successes_cannot_be_spent_on_a_banned_maneuver(do, banned, extras):
    table = crypt(*GRIP, ("ghoul", "brand", 1), options={"banned": [banned]})
    assert "banned" in table.refusal("mica", do, "ghoul", **{banned: extras})


@pytest.mark.parametrize(("version", "marked"), [(2, True), (1, False)])
def test_the_option_for_the_pinned_is_marked_as_the_house_rule_that_it_is(version, marked):
    table = crypt(("ghoul", "mica", 8), options={"pinned_action_penalty": -5}, version=version)
    result = table.do("mica", "break_free", rolls={"attack": 1})
    assert result.rolls["attack"].step == 7
    assert ("house rule" in " ".join(result.lines)) == marked


def test_a_maneuver_is_banned_by_any_spelling_that_would_send_it():
    table = crypt(("mica", "ghoul", 4), options={"banned": ["Cause Pain"]})
    assert "banned" in table.refusal("mica", "cause_pain", "ghoul")

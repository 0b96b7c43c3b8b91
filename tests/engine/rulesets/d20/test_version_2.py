"""What Pathfinder and 3.5 do now, beside what they still do in the fights that began under versions 1 and 2."""

import re

import pytest

from tests.engine.rulesets.d20.cast import BITE, LOSE, REQUIRED, STOMACH, WIN, at_version, offered
from tests.projections.viewing import views_of

TYPED_DAGGER = {"name": "+1 Dagger", "bonus": 4, "damage": "1d4"}
every_version = pytest.mark.parametrize(("version", "is_mended"), [(1, False), (2, False), (3, True)])


def swallowed(game, version, weapon):
    table = at_version(game, version, ash={"attacks": [weapon]}, worm={"size": "huge", "swallow": STOMACH})
    table.do("ash", "override", "worm", position="swallowed")
    return table


def pinning_with_one_part(version):
    table = at_version("dnd35", version, lion={"size": "large", "attacks": [BITE]}, ash={}, elm={}, oak={})
    table.do("lion", "attack", "ash", hold=True, rolls={"attack": 30, "damage": 1} | WIN["dnd35"])
    table.do("lion", "pin", "ash", rolls=WIN["dnd35"])
    return table


def held(version, *holders):
    table = at_version("dnd35", version, ash={}, elm={}, oak={})
    for who in holders:
        table.do(who, "override", "ash", position="grappling")
    return table


@every_version
@pytest.mark.parametrize("game", REQUIRED)
def test_a_dagger_is_light_by_its_name(game, version, is_mended):
    assert ("Cut Out with +1 Dagger" in offered(swallowed(game, version, TYPED_DAGGER), "ash")) == is_mended


@pytest.mark.parametrize("stat", [{"light": False}, {"ranged": True}, {"two_handed": True}])
def test_a_dagger_that_is_said_to_be_otherwise_is_not_light(stat):
    assert "takes a light weapon" in swallowed("dnd35", 3, TYPED_DAGGER | stat).refusal("ash", "cut_out")


@every_version
def test_one_that_pins_with_one_part_can_do_all_that_a_grappler_can(version, is_mended):
    table = pinning_with_one_part(version)
    table.do("elm", "override", "lion", position="grappling")
    table.do("elm", "override", "oak", position="pinning")
    for do, target in (("draw", "elm"), ("break_pin", "elm"), ("escape", None)):
        if is_mended:
            assert table.do("lion", do, target, rolls=WIN["dnd35"]).outcome == "success"
        else:
            assert "is Pinning" in table.refusal("lion", do, target)
    assert table["lion"]["positions"] == {"ash": "pinning"} | ({} if is_mended else {"elm": "grappling"})


def test_one_that_only_pins_has_nothing_to_escape():
    assert "no grapple to escape" in pinning_with_one_part(3).refusal("lion", "escape")


@every_version
@pytest.mark.parametrize("do", ["escape", "move"])
def test_a_lone_opponents_roll_can_be_given_under_their_name(do, version, is_mended):
    rolls = held(version, "elm").do("ash", do, rolls={"elm": 77}).rolls
    assert ([each.result for each in rolls.values()][1] == 77) == is_mended


def test_a_lone_opponents_tiebreak_keeps_its_name():
    answer = held(3, "elm").do("ash", "escape", rolls={"actor": 15, "elm": 15, "tiebreak": [19]})
    assert (answer.rolls["tiebreak"].result, answer.warnings) == (19, [])


def faces_of(table, ruling):
    """Of each roller's d20, as the ruling now stands."""
    lines = views_of(table.encounter.seen_by("gm"))[ruling].lines
    return {line.split()[0]: found[1] for line in lines if (found := re.search(r"d20: (\d+)", line))}


def test_a_modifier_under_a_lone_opponents_name_costs_them_no_die_that_has_fallen():
    table = held(3, "elm")
    ruling = table.do("ash", "escape").ruling
    fell = faces_of(table, ruling)
    table.gm("amend", ruling=ruling, set={"modifiers": {"elm": 1}})
    assert faces_of(table, ruling) == fell
    assert list(fell) == ["ash", "elm"]


@pytest.mark.parametrize("do", ["escape", "move"])
@pytest.mark.parametrize("rolls", [{}, {"opponent": [19]}])
def test_a_die_stays_with_its_roller_when_another_holder_is_inserted_and_struck(do, rolls):
    table = held(3, "elm")
    ruling = table.do("ash", do, rolls=rolls).ruling
    fell = faces_of(table, ruling)
    joining = {"actor": "oak", "do": "override", "target": "ash", "position": "grappling"}
    table.gm("insert", before=ruling, command=joining)
    with_oak = faces_of(table, ruling)
    assert with_oak == fell | {"oak": with_oak["oak"]}
    table.gm("undo", ruling=ruling - 1)
    assert faces_of(table, ruling) == {"ash": fell["ash"], "oak": with_oak["oak"]}


@pytest.mark.parametrize("do", ["escape", "move"])
def test_a_die_stays_with_its_roller_when_one_of_two_holders_is_struck(do):
    table = held(3, "elm", "oak")
    ruling = table.do("ash", do).ruling
    fell = faces_of(table, ruling)
    table.gm("undo", ruling=ruling - 1)
    assert faces_of(table, ruling) == {"ash": fell["ash"], "elm": fell["elm"]}


def test_a_check_that_is_rolled_again_keeps_its_name_and_so_its_modifier():
    table = held(3, "elm", "oak")
    ruling = table.do("ash", "escape", modifiers={"elm": 4}).ruling
    table.gm("undo", ruling=ruling - 1)
    table.gm("amend", ruling=ruling, reroll=["elm"])
    assert "situation +4" in " ".join(views_of(table.encounter.seen_by("gm"))[ruling].lines)


@every_version
def test_a_greatsword_and_a_longbow_are_known_by_their_names(version, is_mended):
    weapons = [{"name": name, "bonus": 9, "damage": "1d8"} for name in ("Longbow", "Greatsword", "Mace")]
    table = at_version("pathfinder1", version, ash={"attacks": weapons}, elm={})
    provoked = table.do("elm", "grapple", "ash", rolls={"opportunity": [1], "check": 99})
    assert ("Greatsword +9" if is_mended else "Longbow +9") in " ".join(provoked.lines)
    usable = {"Longbow", "Greatsword", "Mace"} & set(offered(table, "ash"))
    assert usable == ({"Mace"} if is_mended else {"Longbow", "Greatsword", "Mace"})


def test_what_a_weapon_is_said_to_be_goes_before_its_name():
    weapons = [
        {"name": "Greatsword", "bonus": 9, "two_handed": False},
        {"name": "Spear", "bonus": 9, "ranged": True},
        {"name": "Scythe claw", "bonus": 9},
    ]
    table = at_version("pathfinder1", 3, ash={"attacks": weapons}, elm={})
    table.do("elm", "override", "ash", position="controlling")
    assert {"Greatsword", "Spear", "Scythe claw"} <= set(offered(table, "ash"))


@pytest.mark.parametrize(
    ("holders", "given", "unused", "checks"),
    [
        (["elm", "oak"], {"rolls": {"opponent": 3}}, "opponent", "elm, tiebreak_elm, oak and tiebreak_oak"),
        (["elm"], {"rolls": {"ash": 3}}, "ash", "opponent and tiebreak"),
        (["elm"], {"rolls": {"tiebreak_elm": 3}}, "tiebreak_elm", "opponent and tiebreak"),
        (["elm"], {"modifiers": {"elm": 3}}, "elm", "opponent and tiebreak"),
        (["elm"], {"rolls": {"opponent": 13, "elm": 14}}, "opponent", "elm and tiebreak_elm"),
    ],
)
def test_a_figure_for_a_check_that_is_not_made_is_warned_of(holders, given, unused, checks):
    warnings = held(3, *holders).do("ash", "escape", **given).warnings
    assert warnings == [f"What was given for {unused} changed nothing. The opposing rolls here are {checks}."]


@every_version
@pytest.mark.parametrize("game", REQUIRED)
def test_the_damage_of_a_stomach_is_the_monsters_roll(game, version, is_mended):
    answer = swallowed(game, version, TYPED_DAGGER).gm("next_round", rolls={"ash": 7})
    assert answer.rolls["ash"].roller == ("worm" if is_mended else "ash")
    assert ("worm rolls against ash: 7." if is_mended else "ash rolls: 7.") in " ".join(answer.lines)


@every_version
def test_aid_is_shown_on_the_ally_until_it_is_used(version, is_mended):
    table = at_version("pathfinder1", version, ash={}, elm={}, oak={})
    table.do("oak", "aid", "elm", ally="ash", rolls=WIN["pathfinder1"])
    aid = {"reason": "Aid against elm", "effects": {"next_check": 2}}
    assert table["ash"]["penalties"] == ([aid] if is_mended else [])
    table.do("ash", "grapple", "elm", provokes=False, rolls={"check": -99})
    assert table["ash"]["penalties"] == []


@every_version
@pytest.mark.parametrize("game", REQUIRED)
def test_that_someone_hidden_cannot_be_grappled_is_found_out_only_by_trying(game, version, is_mended):
    ghost = {"cannot_be_grappled": True}
    touch = {"touch": 50} if game == "dnd35" else {}
    table = at_version(game, version, ash={}, elm=ghost | {"hidden": True}, oak=ghost)
    assert "no taking hold" in table.refusal("ash", "grapple", "oak")
    if is_mended:
        answer = table.do("ash", "grapple", "elm", provokes=False, rolls=WIN[game] | touch)
        assert (answer.outcome, table["elm"]["position"]) == ("failure", "free")
        assert "ash gets no hold." in " ".join(answer.lines)
        assert "no hold" not in " ".join(
            table.do("ash", "grapple", "elm", provokes=False, rolls=LOSE[game] | touch).lines
        )
    else:
        assert "no taking hold" in table.refusal("ash", "grapple", "elm")


@every_version
def test_a_reversal_on_someone_hidden_who_cannot_be_grappled_is_an_escape(version, is_mended):
    table = at_version("pathfinder1", version, ash={}, elm={"cannot_be_grappled": True, "hidden": True})
    table.do("elm", "override", "ash", position="controlling")
    if is_mended:
        table.do("ash", "escape", reverse=True, rolls=WIN["pathfinder1"])
        assert (table["ash"]["position"], table["elm"]["position"]) == ("free", "free")
    else:
        assert "no taking hold" in table.refusal("ash", "escape", reverse=True)


def test_a_roll_keeps_its_title_beside_a_combatant_of_that_name():
    table = at_version("dnd35", 3, ash={"attacks": [TYPED_DAGGER]}, damage={})
    assert "ash rolls damage: 3." in " ".join(
        table.do("ash", "attack", "damage", rolls={"attack": 30, "damage": 3}).lines
    )

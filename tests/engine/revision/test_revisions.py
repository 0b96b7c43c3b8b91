import pytest

from tests.fights import BITE, GHOUL, MICA, cellar, robbed_ghoul
from tests.table import RULESETS, Table
from tussle.engine.rulesets.earthdawn.game import Earthdawn
from tussle.engine.validation.refusals import IllegalError, InvalidError, RollsNeededError
from tussle.projections.result import Revised


def statuses(table):
    return [(entry.number, entry.status) for entry in table.chronicle.history.order[1:]]


def test_an_undo_voids_what_depended_on_it_keeps_the_rest_and_says_why():
    table = robbed_ghoul()
    result = table.gm("undo", ruling=1, reason="Out of reach")
    assert (result.ruling, result.outcome, result.revised) == (None, "success", Revised([3], [], [2]))
    assert "Ruling 2 is void: Take Item needs ghoul Pinned: 4 more Control." in result.lines
    assert (table["ghoul"]["items"], table.state.round) == (["key"], 2)


def test_a_revision_only_appends():
    table = robbed_ghoul()
    before = [record.encode() for record in table.records]
    table.gm("undo", ruling=1)
    assert [record.encode() for record in table.records[: len(before)]] == before


def test_a_void_ruling_comes_back_by_itself():
    table = robbed_ghoul()
    before = table.chronicle.state
    table.gm("undo", ruling=1)
    assert table.gm("redo").revised == Revised([3], [2], [])
    assert table.chronicle.state == before


def test_the_same_difference_is_kept_whatever_the_running_total():
    table = Table("earthdawn", mica=MICA | {"strength_step": 20}, ghoul=GHOUL)
    for _ in range(3):
        table.send(BITE)
    assert table.gm("undo", ruling=2).revised == Revised([3], [], [])
    assert table["mica"]["control_against"] == {"ghoul": 2}


def test_dice_that_fell_move_only_by_the_change_in_their_step_and_move_back():
    table = cellar()
    table.send(BITE)
    first = table.do("mica", "attack", "ghoul").rolls["attack"]
    table.gm("undo", ruling=1)
    again = table.chronicle.history.entries[2].fallen["attack"]
    assert (again.faces, again.result, again.step) == (first.faces, first.result + 2, 12)
    table.gm("redo")
    assert table.chronicle.history.entries[2].fallen["attack"].result == first.result


def test_the_minimum_applies_after_the_move_and_is_not_remembered():
    table = cellar()
    table.do("mica", "test", step=12, rolls={"test": 3})
    assert table.gm("amend", ruling=1, set={"modifiers": {"test": -8}}).rolls["test"].result == 1
    assert table.gm("amend", ruling=1, set={"modifiers": {"test": 1}}).rolls["test"].result == 4


def test_a_spare_roll_is_final_when_first_needed_and_moves_only_afterwards():
    table = cellar()
    table.do("mica", "grapple", "ghoul", rolls={"attack": 8, "control": 9})
    assert table.gm("amend", ruling=1, set={"modifiers": {"attack": 6}}).rolls["control"].result == 9
    assert table.gm("amend", ruling=1, set={"modifiers": {"attack": 1}}).rolls["control"].result == 7


def test_spare_faces_for_other_dice_still_count_with_a_warning():
    table = cellar()
    table.do("mica", "grapple", "ghoul", rolls={"attack": 8, "control": [11]})
    result = table.gm("amend", ruling=1, set={"modifiers": {"attack": 6}})
    assert (result.rolls["control"].result, len(result.warnings)) == (11, 1)


def test_a_roll_that_is_not_needed_for_a_while_is_not_made_again():
    table = cellar()
    first = table.do("mica", "grapple", "ghoul", rolls={"attack": 10}).rolls["control"]
    table.gm("end")
    table.gm("undo")  # A new secret would roll other dice.
    table.gm("amend", ruling=1, set={"rolls": {"attack": 2}})
    assert table.gm("amend", ruling=1, set={"rolls": {"attack": 10}}).rolls["control"] == first


def test_a_reroll_is_a_new_attempt_and_tells_both_results():
    table = cellar()
    table.do("mica", "test", step=40, rolls={"test": 1000})
    second = table.gm("amend", ruling=1, reroll=["test"])
    third = table.gm("amend", ruling=1, reroll=["test"])
    assert "test is rolled again (it was 1000)" in second.lines[0]
    assert second.rolls["test"].source == "service"
    assert second.rolls["test"].faces != third.rolls["test"].faces
    with pytest.raises(InvalidError, match="cannot be previewed"):
        table.gm("amend", ruling=1, reroll=["test"], preview=True)


def test_redo_walks_back_through_the_undos():
    table = robbed_ghoul()
    table.gm("undo")
    table.gm("rewind", ruling=1)
    table.gm("redo")
    assert statuses(table) == [(1, "stands"), (2, "stands"), (3, "struck")]
    table.gm("redo")
    assert table.state.round == 2


def test_an_undone_end_does_not_stop_a_later_walk_back():
    table = robbed_ghoul()
    table.gm("undo")
    table.gm("end")
    table.gm("undo")
    table.send(BITE | {"do": "test", "step": 3, "target": None})
    table.gm("redo")
    assert table.state.round == 2


def test_a_plain_undo_passes_over_void_rulings():
    table = robbed_ghoul()
    table.gm("undo", ruling=3)
    table.gm("correct", target="ghoul", stats={"strength_step": 8})
    table.gm("undo")
    assert statuses(table) == [(1, "struck"), (2, "void"), (3, "struck")]


@pytest.mark.parametrize(
    "revision",
    [
        {"do": "undo", "ruling": 3},
        {"do": "rewind", "ruling": 3},
        {"do": "amend", "ruling": 3, "set": {"note": "x"}},
        {"do": "redo", "ruling": 1},
        {"do": "amend", "ruling": 1, "set": {"do": "cause_pain"}},
        {"do": "insert", "before": 1, "command": {"do": "stand", "actor": "mica"}},
        {"do": "insert", "before": 1, "command": {"do": "end"}},
    ],
)
def test_what_the_history_forbids_is_illegal(revision):
    table = robbed_ghoul()
    table.gm("undo")
    with pytest.raises(IllegalError):
        table.send(revision)


def test_an_inserted_ruling_takes_the_next_number_and_an_earlier_place():
    table = robbed_ghoul()
    result = table.gm("insert", before=1, command=BITE)
    assert (result.inserted, result.revised.changed) == (4, [1])
    assert [number for number, _ in statuses(table)] == [4, 1, 2, 3]
    assert table.gm("next_round").ruling == 5


def test_a_latecomer_is_corrected_from_their_arrival_even_while_it_is_struck():
    table = cellar()
    table.gm("add", combatant={"name": "Rat", "stats": GHOUL})
    table.gm("undo")
    table.gm("correct", target="Rat", stats={"physical_defense": 15})
    table.gm("correct", target="Rat", stats={"strength_step": 2})
    table.gm("redo")
    assert table["rat"]["stats"] == GHOUL | {"physical_defense": 15, "strength_step": 2}


def test_house_rules_are_corrected_from_the_start():
    table = cellar()
    table.do("mica", "override", "ghoul", control=2)
    table.gm("correct", options={"clinch": "over_half"})
    assert (table["ghoul"]["position"], table.state.options) == ("grappled", {"clinch": "over_half"})


def test_with_manual_dice_a_revision_asks_for_a_roll_by_ruling_and_name():
    table = cellar(dice="manual")
    table.send(BITE)
    table.do("mica", "grapple", "ghoul", rolls={"attack": 8})
    with pytest.raises(RollsNeededError) as asked:
        table.gm("undo", ruling=1)
    assert (asked.value.needed.name, asked.value.needed.ruling, asked.value.needed.dice) == (
        "2.control",
        2,
        "d12",
    )
    with pytest.raises(InvalidError, match="cannot show 13"):
        table.gm("undo", ruling=1, rolls={"2.control": [13]})
    table.gm("undo", ruling=1, rolls={"2.control": [9]})
    assert table["ghoul"]["control_against"] == {"mica": 2}


@pytest.mark.parametrize(("options", "own"), [({"dice": "manual"}, {}), ({}, {"dice": "manual"})])
def test_a_revision_can_leave_to_the_service_what_a_ruling_with_real_dice_never_rolled(options, own):
    table = cellar(**options)
    table.send(BITE)
    table.do("mica", "grapple", "ghoul", rolls={"attack": 8}, **own)
    table.gm("undo", ruling=1, dice="service")
    fallen = table.chronicle.history.entries[2].fallen
    assert (fallen["attack"].source, fallen["control"].source) == ("entered_result", "service")


class Clumsier(Earthdawn):
    version = Earthdawn.version + 1

    def play(self, command, ruling):
        return "failure" if command.do == "grab_and_bite" else super().play(command, ruling)


def test_a_difference_owed_to_newer_rules_is_labelled():
    table = cellar()
    table.gm("next_round")
    table.send(BITE)
    table.rulesets = RULESETS | {"earthdawn": Clumsier()}
    assert any(
        f"owed to a change in the rules, from version {Earthdawn.version} to {Clumsier.version}" in line
        for line in table.gm("undo", ruling=1).lines
    )


def test_inserting_does_not_use_the_dice_of_the_next_ruling():
    inserted, played = robbed_ghoul(), robbed_ghoul()
    test = {"do": "test", "actor": "mica", "step": 90}
    assert (
        inserted.gm("insert", before=1, command=test).rolls["test"].faces
        != played.send(test).rolls["test"].faces
    )


def test_an_id_that_is_gone_is_not_taken_for_a_namesake():
    table = Table("earthdawn", mica=MICA, ghoul=GHOUL, twin=GHOUL | {"name": "Ghoul"})
    table.do("mica", "grapple", "ghoul")
    table.gm("insert", before=1, command={"do": "remove", "target": "ghoul"})
    for command in ({"do": "amend", "ruling": 1, "set": {"note": "x"}}, {"do": "remove", "target": "ghoul"}):
        with pytest.raises(InvalidError, match="not in the encounter at this point"):
            table.send(command)


@pytest.mark.parametrize(
    ("key", "says"),
    [
        ("1.contrl", "Did you mean 'control'"),
        ("1.attack", "has made its"),
        ("control", "such as"),
        ("9.attack", "such as"),
    ],
)
def test_a_roll_that_a_revision_could_never_use_is_refused(key, says):
    table = cellar()
    table.do("mica", "grapple", "ghoul", rolls={"attack": 8})
    with pytest.raises(InvalidError, match=says):
        table.gm("correct", target="ghoul", stats={"physical_defense": 2}, rolls={key: 20})


def test_a_spare_face_that_no_die_has_is_refused():
    assert "cannot show -5" in cellar().refusal(
        "mica", "grapple", "ghoul", rolls={"attack": 1, "control": [-5]}, code="invalid"
    )


def test_an_amend_says_what_it_changed_but_not_to_everyone_if_someone_is_hidden():
    table = Table("earthdawn", mica=MICA, ghoul=GHOUL | {"hidden": True})
    table.do("ghoul", "attack", "mica", rolls={"attack": 3})
    result = table.gm("amend", ruling=1, set={"step": 77, "rolls": {"attack": 4}})
    assert (
        result.lines[0]
        == "Ruling 1 is amended: attack is typed anew (it was 3). For the GM: step is now 77 (it was none)."
    )
    assert "77" not in table.encounter.seen_by("player:mica").acts[-1].events[0].fact.line


def test_a_roll_cannot_be_taken_out_nor_an_unused_one_rolled_again():
    table = robbed_ghoul()
    for rolls in (None, {"attack": None}):
        with pytest.raises(InvalidError, match="cannot be taken out"):
            table.gm("amend", ruling=1, set={"rolls": rolls})
    table.gm("amend", ruling=1, set={"rolls": {"attack": 2}})
    with pytest.raises(IllegalError, match="no longer rolls control"):
        table.gm("amend", ruling=1, reroll=["control"])
    assert "The amend before this still holds" in table.gm("undo").lines[0]


def test_a_changed_ruling_says_whose_effects_differ():
    table = cellar()
    table.do("mica", "attack", "ghoul", rolls={"attack": 9, "damage": 9})
    result = table.gm("correct", target="ghoul", stats={"physical_armor": 2})
    assert "Ruling 1 is changed: the change to ghoul's damage differs." in result.lines


def test_an_amended_latecomer_keeps_their_id_and_their_deeds():
    table = cellar()
    table.gm("add", combatant={"name": "Spy", "stats": GHOUL})
    table.do("spy", "grab_and_bite", "mica")
    result = table.gm(
        "amend", ruling=1, set={"combatant": {"name": "The Spy", "hidden": True, "stats": GHOUL}}
    )
    assert (result.revised.void, table["spy"]["name"], table["mica"]["position"]) == (
        [],
        "The Spy",
        "grappled",
    )

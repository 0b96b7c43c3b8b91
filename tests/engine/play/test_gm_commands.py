import pytest

from tests.fights import GHOUL, MICA, cellar, robbed_ghoul
from tests.table import Table
from tussle.engine.validation.refusals import IllegalError, InvalidError


def test_a_latecomer_gets_an_id_that_nobody_has_had():
    table = cellar()
    table.gm("remove", target="ghoul")
    table.gm("add", combatant={"name": "Ghoul", "stats": GHOUL})
    assert list(table.state.combatants) == ["mica", "ghoul-2"]
    assert table["ghoul-2"]["side"] == "ghoul-2"


def test_removing_one_of_two_holders_ends_only_that_hold():
    table = Table("earthdawn", mica=MICA, ghoul=GHOUL, brute=GHOUL)
    table.do("ghoul", "override", "mica", control=1)
    table.do("brute", "override", "mica", control=7)
    table.gm("remove", target="brute")
    assert (table["mica"]["position"], table["mica"]["positions"]) == ("grappled", {"ghoul": "grappled"})


def test_new_stats_move_positions_and_the_defaults_that_follow_them():
    table = robbed_ghoul()
    table.gm("set_stats", target="ghoul", stats={"strength_step": 20})
    assert table["ghoul"]["position"] == "grappled"
    assert table.do("ghoul", "escape").rolls["escape"].step == 18


def test_the_gm_sets_and_lifts_conditions_even_invented_ones():
    table = cellar()
    table.gm("condition", target="mica", add="Knocked Down")
    assert table.gm("condition", target="mica", add="cursed").warnings
    assert (table["mica"]["conditions"], table["mica"]["physical_defense"]) == (["cursed", "knocked_down"], 8)
    table.gm("condition", target="mica", remove="knocked_down")
    assert (table["mica"]["conditions"], table["mica"]["physical_defense"]) == (["cursed"], 11)


def test_an_override_is_marked():
    lines = cellar().do("mica", "override", "ghoul", control=2, reason="She leapt from above").lines
    assert "Reason: She leapt from above" in lines[0]
    assert "ghoul is Clinched by mica, by the GM's override." in lines


@pytest.mark.parametrize(
    "command",
    [
        {"do": "next_round"},
        {"do": "end"},
        {"do": "undo", "ruling": 1},
        {"do": "rewind", "ruling": 4},
        {"do": "redo"},
    ],
)
def test_an_ended_encounter_takes_only_an_undo_of_the_end(command):
    table = robbed_ghoul()
    table.gm("end")
    with pytest.raises(IllegalError, match="has ended"):
        table.send(command)
    assert not any(option.legal for option in table.options("mica"))


def test_undoing_the_end_brings_back_the_same_holds_and_round_and_cannot_be_redone():
    table = robbed_ghoul()
    before = table.chronicle.state
    table.gm("end")
    table.gm("undo")
    assert table.chronicle.state == before
    for redo in ({}, {"ruling": 4}):
        with pytest.raises(IllegalError, match="cannot be redone"):
            table.gm("redo", **redo)


def test_several_latecomers_enter_all_or_nothing_and_each_can_be_corrected():
    table = cellar()
    rat = {"name": "Rat", "stats": GHOUL}
    with pytest.raises(InvalidError, match=r"combatants\[1\].stats"):
        table.gm("add", combatants=[rat, {"name": "Bat"}])
    assert table.gm("add", combatants=[rat, rat]).ruling == 1
    table.gm("correct", target="rat-2", stats={"strength_step": 9})
    assert [table[who]["stats"]["strength_step"] for who in ("rat", "rat-2")] == [4, 9]

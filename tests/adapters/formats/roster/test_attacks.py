import pytest

from tests.adapters.formats.roster.test_spreadsheets import HEAD, read
from tussle.engine.validation.refusals import InvalidError

BITE = {"name": "Bite", "step": 11, "damage_step": 13}
TAIL = {"name": "Tail", "step": 9, "damage_step": 8}


def stats(headings, cells, head=HEAD, start="Ghoul,7,12,9"):
    return read(f"{head},{headings}\n{start},{cells}").combatants[0]["stats"]


@pytest.mark.parametrize(
    ("headings", "cells"),
    [
        ("Attacks", '"Bite: 11 (13), Tail: 9 (8)"'),
        ("Attacks", '"Bite 11 (13)\nTail x2 9 (8)"'),
        ("Attack(s)", '"Bite: step 11, damage 13; Tail (step=9, damage_step=8)"'),
        ("attacks", '"[{name: Bite, step: 11, damage_step: 13}, {name: Tail, step: 9, damage_step: 8}]"'),
        ("Attack 1,Attack 2,Attack 3", "Bite 11 (13),Tail 9 (8),"),
        ("Attack,Full Attack", "Bite 11 (13),Bites 11 (13); Tail 9 (8)"),
        ("Attack,Step,Damage,Attack,Step,Damage", "Bite,11,13,Tail,9,8"),
        ("Weapon 1,Weapon 1 Step,Dmg 1,Attack2 Name,Attack2 Step,Attack2 Damage Step", "Bite,11,13,Tail,9,8"),
    ],
)
def test_attacks_read_the_same_however_they_are_laid_out(headings, cells):
    given = stats(headings, cells)
    assert (given["attacks"], given["unarmed_step"]) == ([BITE, TAIL], 12)


def test_an_attacks_step_is_the_unarmed_step_too_if_nothing_else_gives_it():
    given = stats("Weapon,Attack Step,Damage,Armor", "Bite,11,13,4", "Name,Strength Step,PD", "Ghoul,7,9")
    assert (given["attacks"], given["unarmed_step"], given["physical_armor"]) == ([BITE], 11, 4)


@pytest.mark.parametrize(("heading", "cell"), [("Attacks", "2"), ("Melee", "club"), ("Attacks", "it bites")])
def test_a_column_that_gives_no_figures_for_attacks_is_left_out_and_said(heading, cell):
    roster = read(f"{HEAD},{heading}\nGhoul,7,12,9,{cell}")
    assert "attacks" not in roster.combatants[0]["stats"]
    assert any(f"column E ({heading})" in line for line in roster.assumed)


def test_a_faulty_figure_of_an_attack_is_refused():
    with pytest.raises(InvalidError, match=r"column E.*step, not 'high'"):
        stats("Attack,Step", "Bite,high")


def test_powers_are_given_only_for_those_who_list_one():
    roster = read(f'{HEAD},Powers\nWolf,7,12,9,"Howl, Grab and Bite"\nBat,3,4,5,Flight\nRat,3,4,5,')
    assert [each["stats"].get("powers") for each in roster.combatants] == [["grab_and_bite"], None, None]

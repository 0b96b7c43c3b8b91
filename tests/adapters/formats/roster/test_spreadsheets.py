import csv
import io
import zipfile

import openpyxl
import pytest

from tests.table import RULESETS
from tests.test_docs import ROOT, blocks
from tussle.adapters.formats.roster import read_roster
from tussle.adapters.formats.scenario import load_scenario
from tussle.engine.rules.ruleset import BaseStats, Ruleset
from tussle.engine.rulesets import example_path
from tussle.engine.validation.refusals import InvalidError

ROWS = [
    ["Name", "Side", "Strength Step", "Unarmed", "PD", "Items"],
    ["Zoë, the Bold", "heroes", 7, 12, 9, "rope, key"],
    ["No", "", 6, 8, 7, ""],
]
ZOE = {"strength_step": 7, "unarmed_step": 12, "physical_defense": 9, "items": ["rope", "key"]}
CLEAN = [
    {"name": "Zoë, the Bold", "side": "heroes", "stats": ZOE},
    {"name": "No", "stats": {"strength_step": 6, "unarmed_step": 8, "physical_defense": 7}},
]
HEAD = "Name,Strength Step,Unarmed,PD"


def read(data, game="earthdawn", **answers):
    return read_roster(data if isinstance(data, bytes) else data.encode(), RULESETS[game], answers=answers)


def text(rows=ROWS, separator=",", **dialect):
    out = io.StringIO()
    csv.writer(out, delimiter=separator, **dialect).writerows(rows)
    return out.getvalue()


def workbook(**sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
        if len(rows[0]) == 1:
            sheet.merge_cells("A1:F1")
    book.save(out := io.BytesIO())
    return out.getvalue()


def repacked(data, old, new):
    with zipfile.ZipFile(io.BytesIO(data)) as source, zipfile.ZipFile(out := io.BytesIO(), "w", 8) as target:
        for name in source.namelist():
            target.writestr(name, source.read(name).replace(old, new))
    return out.getvalue()


FORMULA = workbook(A=[ROWS[0], ROWS[1], ["No", "", "=2*3", "8", 7.0]])
UNTIDY = [
    ["Friday's fight"],
    [],
    *(["", *row] for row in ROWS),
    ["", "Total", "", 13, 20, 16],
    [],
    ["By Ash"],
]
VARIANTS = {
    **{f"parted by {each!r}": text(separator=each) for each in ",;\t|"},
    **{each: text().encode(each) for each in ("utf-8-sig", "utf-16", "utf-16-le", "cp1252")},
    "declared separator": "sep=~\r\n" + text(separator="~"),
    "all quoted": text(quoting=csv.QUOTE_ALL),
    "decimal commas": text(separator=";").replace("7;", "7,0;"),
    "titles, totals and notes": text(UNTIDY),
    "headings repeated": text([*ROWS[:2], ["Foes"], ROWS[0][::-1], ROWS[2][::-1]]),
    "sideways": text(zip(*ROWS, strict=True)),
    "markdown": "Foes:\n\n"
    + "\n".join(f"| {' | '.join(map(str, row))} |" for row in [ROWS[0], [":--"] * 6, *ROWS[1:]]),
    "lined up": "\n".join("".join(f"{cell or '-':<16}" for cell in row) for row in ROWS),
    "workbook": workbook(Notes=[["Bring dice"]], Fight=UNTIDY),
    "saved formula": repacked(FORMULA, b"</f><v />", b"</f><v>6</v>"),
}


@pytest.mark.parametrize("variant", VARIANTS)
def test_a_table_reads_the_same_however_it_was_saved(variant):
    assert read(VARIANTS[variant]).combatants == CLEAN


@pytest.mark.parametrize(
    "heading", ["PD", "Phys Def", "phys. defence", "PHYSICAL_DEFENSE", "PhysDef", "P.Def"]
)
def test_a_heading_may_be_abbreviated(heading):
    assert read(text().replace("PD", heading)).combatants == CLEAN


def test_strength_is_asked_about_and_a_value_becomes_its_step():
    table = "Name,STR,Unarmed,PD\n" + "".join(f"n{value},{value},8,7\n" for value in (3, 4, 15, 16, 18, 19))
    asked = read(table)
    [question] = asked.questions
    assert (asked.combatants, question.id) == ([], "str")
    assert [choice.value for choice in question.choices] == ["step", "value"]
    for answer, steps in {"value": [2, 3, 6, 7, 7, 8], "Step": [3, 4, 15, 16, 18, 19]}.items():
        assert [each["stats"]["strength_step"] for each in read(table, str=answer).combatants] == steps
    with pytest.raises(InvalidError, match="Choose from step or value"):
        read(table, str="both")


@pytest.mark.parametrize("heading", ["Def", "Phyiscal Defense", "Physical", "Base Physical Defense"])
def test_a_heading_that_only_resembles_a_stat_is_asked_about(heading):
    [question] = read(text().replace("PD", heading)).questions
    assert read(text().replace("PD", heading), **{question.id: "physical_defense"}).combatants == CLEAN


def test_int_is_not_taken_for_initiative_unasked():
    assert [question.id for question in read(f"{HEAD},INT\nMica,7,12,9,14").questions] == ["int"]


def test_whatever_is_left_out_is_reported():
    assumed = read(f"Crypt\n{HEAD},Strength,Social Defense,Loot\nMica,7,12,9,16,3,gold\nSum,7,12,9").assumed
    assert "Not used: column E (Strength), column F (Social Defense) and column G (Loot)." in assumed
    assert "Row 1 is left out as a title: 'Crypt'." in assumed
    assert "Row 4 is left out as a total: 'Sum 7 12 9'." in assumed


def test_each_step_goes_with_the_attribute_before_it():
    table = "Name,DEX,Step,STR,Step,TOU,Step,Unarmed,Rank,Step,PD\nMica,14,6,17,7,10,5,yes,4,10,9"
    stats = {"strength_step": 7, "toughness_step": 5, "unarmed_step": 10, "physical_defense": 9}
    assert read(table).combatants == [{"name": "Mica", "stats": stats}]


@pytest.mark.parametrize("cell", ["17 (7)", "7 (17)", "17/7", "Step 7", "7/d12", "7 (1d12)"])
def test_an_attribute_that_shows_its_step_is_not_asked_about(cell):
    assert read(f"Name,STR,Unarmed,PD\nMica,{cell},12,9").combatants[0]["stats"]["strength_step"] == 7


def test_two_figures_in_a_cell_are_asked_about():
    table = f"{HEAD}\nMica,7,5 (11),9"
    [question] = read(table).questions
    assert read(table, **{question.id: "second"}).combatants[0]["stats"]["unarmed_step"] == 11


def test_wound_is_not_taken_for_wounds_unasked():
    table = f"{HEAD},Wound\nMica,7,12,9,9"
    assert [question.id for question in read(table).questions] == ["wound"]
    assert read(table, wound="wound_threshold").combatants[0]["stats"]["wound_threshold"] == 9


def test_a_unit_is_passed_over_and_words_in_place_of_a_figure_are_reported():
    roster = read(f"{HEAD},Movement\nMica,7,12,9,14 yards\nEel,7,12,9,swim")
    assert [each["stats"].get("movement") for each in roster.combatants] == [14, None]
    assert any("'swim'" in line for line in roster.assumed)
    with pytest.raises(InvalidError, match="14 ft"):
        read(f"{HEAD},Movement\nMica,7,12,9,14 ft")


def test_a_name_alone_in_a_row_is_asked_about():
    table = "id,Hidden,Grapple\nimke,x,−1\nStoker\nash,no,+2"
    assert [question.id for question in read(table, "hibrid").questions] == ["row_3"]
    assert read(table, "hibrid", row_3="ignore").combatants == [
        {"id": "imke", "hidden": True, "stats": {"grapple": -1}},
        {"id": "ash", "hidden": False, "stats": {"grapple": 2}},
    ]


@pytest.mark.parametrize("cells", ["7*,8*,9*", "7 or 8,Step 8,9?", "#REF!,#REF!,#REF!"])
def test_a_combatant_with_faulty_figures_below_a_gap_does_not_pass_for_a_note(cells):
    table = f"{HEAD}\nMica,7,12,9\n\nGhoul,{cells}"
    assert [question.id for question in read(table).questions] == ["row_4"]
    with pytest.raises(InvalidError, match="Row 4, column B"):
        read(table, row_4="combatant")


def test_two_columns_that_could_hold_the_names_are_asked_about():
    table = "Race,Adept,Strength Step,Unarmed,PD\nDwarf,Mica,7,12,9"
    [question] = read(table).questions
    assert [choice.label for choice in question.choices] == ["column A (Race)", "column B (Adept)"]
    assert read(table, **{question.id: question.choices[1].value}).combatants[0]["name"] == "Mica"


def test_starting_damage_is_read_only_from_a_heading_that_spells_it_out():
    assert (
        read("Name,Phys,Starting damage\nImke,9,4", "hibrid").combatants[0]["stats"]["starting_damage"] == 4
    )
    assert read("Name,Phys,Damage\nImke,9,4", "hibrid").combatants[0]["stats"] == {"phys": 9}


def test_of_many_stats_that_are_not_given_the_foremost_are_named():
    [line] = read("name,cmb,cmd,dexterity\nTamsin,8,20,14", "pathfinder1").assumed
    assert line.endswith("are left at their defaults, among them AC and HP.")


def test_what_was_assumed_is_said_briefly_and_in_words():
    assert read(f"{HEAD}\nMica,7,12,9").assumed == [
        "Column C (Unarmed) gives unarmed step.",
        "Column D (PD) gives physical defense.",
        "The 24 stats that are not given are left at their defaults.",
    ]
    assert read("Name,Phys\nImke,9", "hibrid").assumed == [
        "Not given, so left at the default: grapple, defense, initiative and attacks."
    ]


def test_a_side_in_another_case_is_the_same_side():
    roster = read("Name,Team,PHYS\nImke,Couriers,9\nAsh,couriers,8", "hibrid")
    assert [each["side"] for each in roster.combatants] == ["Couriers", "Couriers"]


def test_a_workbook_with_two_tables_asks_which_sheet():
    book = workbook(Heroes=ROWS[:2], Foes=[ROWS[0], ROWS[2]])
    assert [choice.label for choice in read(book).questions[0].choices] == ["Heroes", "Foes", "all"]
    assert read(book, sheet="Foes").combatants == CLEAN[1:]
    assert read(book, sheet="all").combatants == CLEAN


@pytest.mark.parametrize("game", RULESETS)
def test_every_game_reads_its_examples_combatants_from_a_table(game):
    combatants = load_scenario(example_path(game))["combatants"]
    for each in combatants:  # No one cell holds a list of attacks, and an empty cell is a stat not given.
        each["stats"] = {
            stat: value for stat, value in each["stats"].items() if stat != "attacks" and value != []
        }
    stats = list(dict.fromkeys(stat for each in combatants for stat in each["stats"]))
    cells = [[each["name"], each["side"], *map(each["stats"].get, stats)] for each in combatants]
    rows = [[", ".join(cell) if isinstance(cell, list) else cell for cell in row] for row in cells]
    assert read(text([["name", "side", *map(str.upper, stats)], *rows]), game).combatants == combatants


def test_a_game_that_declares_nothing_gets_initials_and_prefixes():
    class Stats(BaseStats):
        armor_class: int
        athletics: int

    rules = type("Homebrew", (Ruleset,), {"stats": Stats})()
    assert read_roster(b"Monster;AC;Athl.\nOgre;11;4", rules).combatants == [
        {"name": "Ogre", "stats": {"armor_class": 11, "athletics": 4}}
    ]


def test_naruto_world_attributes_may_be_written_out():
    [daigo] = read("Name,Strength,Dexterity,Agility,DR\nDaigo,96,48,34,4", "naruto_world").combatants
    assert daigo["stats"] == {"str": 96, "dex": 48, "agi": 34, "damage_reduction": 4}


FAULTS = {
    "Row 3, column C (Unarmed) holds 'l2'": f"{HEAD}\nAsh,7,12,9\nMica,7,l2,9",
    "holds '1.000'": f"{HEAD}\nMica,7,1.000,9",
    "Row 2, column D (PD) (Mica): physical_defense is missing": f"{HEAD}\nMica,7,12,\nAsh,7,12,9",
    "strength_step must be a whole number from 1": f"{HEAD}\nMica,0,12,9",
    "column D (PD) and column E (Phys Def) both give physical defense": f"{HEAD},Phys Def\nMica,7,12,9,8",
    "No column gives physical defense": "Name,Strength Step,Unarmed\nMica,7,12",
    "Row 2 has 5 cells under 4 headings": f"{HEAD}\nMica,7,5,12,9",
    "Line 2: A cell begins with a quotation mark": f'{HEAD},Notes\nMica,7,12,9,"tall\nAsh,7,12,9,',
    "Row 3 has no name": f"{HEAD}\nMica,7,12,9\n,7,12,9",
    "The id 'a' is used above": f"{HEAD},ID\nMica,7,12,9,a\nAsh,7,12,9,a",
    "no combatant under them": HEAD,
    "no row of headings": "Mica,7,12,9",
    "nothing in it": "\ufeff\r\n",
    "30,000 lines": "a\n" * 30_001,
    "2,000 rows": HEAD + "\nMica,7,12,9" * 2001,
    "too big": b"x" * (3 << 20),
    "a picture": b"\x89PNG\r\n",
    "a Word document": b"PK\x03\x04 word/document.xml",
    "This is XML": '<?xml version="1.0"?><monster name="Ghoul"/>',
    "HTML": "<table><tr><td>Ghoul</td></tr></table>",
    "old .xls": b"\xd0\xcf\x11\xe0\xa1\xb1",
    "damaged": FORMULA[:-30],
    "no saved result": FORMULA,
    "Unpacked": repacked(FORMULA, b"<sheetData>", b"<sheetData>" + b" " * (9 << 20)),
}


@pytest.mark.parametrize("said", FAULTS)
def test_a_bad_file_is_refused_with_the_place_and_the_cause(said):
    with pytest.raises(InvalidError) as refusal:
        read(FAULTS[said])
    assert said in refusal.value.message


def test_an_open_document_sheet_is_told_how_to_be_saved():
    with zipfile.ZipFile(out := io.BytesIO(), "w") as archive:
        archive.writestr("content.xml", "<office/>")
    with pytest.raises(InvalidError, match=r"foes\.ods: .* as \.xlsx or CSV"):
        read_roster(out.getvalue(), RULESETS["hibrid"], filename="foes.ods")


def test_the_manuals_examples_read_as_it_says():
    page = ROOT / "docs/playing/roster.md"
    assert read(blocks(page, "csv")[0], str="value").combatants[0]["stats"]["strength_step"] == 7
    typed, block = blocks(page, "text")
    assert [each["stats"]["cmd"] for each in read(typed, "pathfinder1").combatants] == [18, 13]
    assert read(block).combatants[0]["stats"]["unarmed_step"] == 11

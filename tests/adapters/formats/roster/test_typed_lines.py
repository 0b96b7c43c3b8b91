import pytest

from tests.engine.rulesets.pastes import TABLE_35
from tests.table import RULESETS
from tussle.adapters.formats.roster import read_roster
from tussle.engine.validation.refusals import InvalidError

BLOCK = """Marsh Lurker CR 3
N Large magical beast
Init +1; Senses scent
DEFENSE
AC 15, touch 10, flat-footed 14
hp 47 (5d10+20)
OFFENSE
Speed 30 ft.
Melee 2 claws +8 (1d6+4 plus grab)
STATISTICS
Str 19, Dex 12, Con 18, Int 2, Wis 12, Cha 10
Base Atk +5; CMB +10 (+14 grapple); CMD 21
"""
TAMSIN = {"name": "Tamsin", "stats": {"ac": 18, "hp": 34, "cmb": 6, "cmd": 18}}
ODO = {"name": "Old Odo", "stats": {"ac": 17, "hp": 27, "cmb": -1, "cmd": 13}}
FORMS = [
    "{name}: AC {ac}, hp {hp}, CMB {cmb:+}, CMD {cmd}",
    "{name}: CMB {cmb:+}; CMD {cmd}; AC {ac}; hp {hp}.",
    "{name} CMB {cmb} CMD {cmd} AC {ac} hp {hp}",
    "- {name} – hp: {hp} | ac: {ac} | cmb: {cmb} | cmd: {cmd}",
    "{name}, hit points {hp}, Armor Class {ac}, cmb={cmb}, cmd={cmd}",
    "{name}: AC{ac}, HP{hp}, CMB {cmb:+}, CMD{cmd}",
    "{name}: AC {ac}. HP {hp}. CMB {cmb:+}. CMD {cmd}.",
    "{name}: {ac} AC / {hp} hp / {cmb:+} CMB / {cmd} CMD",
    "1. **{name}:** Fort +5, AC {ac}, hp {hp}, CMB {cmb:+}, CMD {cmd}",
    "\n{name}\nAC {ac}, hp {hp}, CMB {cmb:+}, CMD {cmd}",
]


def read(text, game="pathfinder1", answer="combatant"):
    """Every line that is asked about gets the same answer, and any other question its first."""
    asked = read_roster(text.encode(), RULESETS[game]).questions
    answers = {each.id: answer if each.id.startswith("line_") else each.choices[0].value for each in asked}
    return read_roster(text.encode(), RULESETS[game], answers=answers)


def typed(form, *heroes):
    return "".join(form.format(name=each["name"], **each["stats"]) + "\n" for each in heroes)


@pytest.mark.parametrize("form", FORMS)
def test_each_line_is_a_combatant_with_its_own_figures(form):
    assert read(typed(form, TAMSIN)).combatants == [TAMSIN]
    assert read(f"The party\n{typed(form, TAMSIN, ODO)}").combatants == [TAMSIN, ODO]


@pytest.mark.parametrize("gap", ["", "\n"])
@pytest.mark.parametrize("form", FORMS)
def test_they_may_stand_above_below_or_between_stat_blocks(form, gap):
    block = f"{BLOCK}Languages Common\n"
    [lurker] = read(block).combatants
    tamsin, odo = typed(form, TAMSIN), typed(form, ODO)
    assert read(gap.join([block, tamsin, odo])).combatants == [lurker, TAMSIN, ODO]
    assert read(gap.join([tamsin, block, odo, block])).combatants == [TAMSIN, lurker, ODO, lurker]


def test_names_on_lines_of_their_own_need_no_empty_line_between_heroes():
    assert read(typed(FORMS[-1].lstrip(), TAMSIN, ODO)).combatants == [TAMSIN, ODO]


def test_only_a_line_under_a_stat_block_is_asked_about():
    text = f"{typed(FORMS[0], TAMSIN)}{BLOCK}While raging: AC 14, hp 40, CMB +9, CMD 19"
    [asked] = read_roster(text.encode(), RULESETS["pathfinder1"]).questions
    assert asked.question == "Line 14 gives figures for 'While raging'. What is that?"
    assert read(text, answer="block").combatants == [TAMSIN, *read(BLOCK).combatants]


def test_the_name_above_a_table_of_3_5_stays_with_it():
    hero, monster = read(f"Brand: AC 18, hp 30, grapple +6\n\n{TABLE_35}", "dnd35").combatants
    assert (hero["name"], [monster]) == ("Brand", read(TABLE_35, "dnd35").combatants)


def test_they_may_stand_beside_a_table():
    table = "name,ac,hp,cmb,cmd\nOld Odo,17,27,-1,13\n"
    assert read(table + typed(FORMS[0], TAMSIN)).combatants == [ODO, TAMSIN]
    assert read(typed(FORMS[0], TAMSIN) + table).combatants == [TAMSIN, ODO]


@pytest.mark.parametrize(
    ("game", "line", "stats"),
    [
        ("dnd35", "grapple +6, AC 18, hp 30", {"grapple": 6, "ac": 18, "hp": 30}),
        ("dnd5e", "AC 18, HP 30, Str 16, Athletics +5", {"ac": 18, "hp": 30, "strength": 16, "athletics": 5}),
        (
            "dnd5e",
            "AC 18, HP 30, Str 16, Dex 12, Athletics +5",
            {"ac": 18, "hp": 30, "strength": 16, "dexterity": 12, "athletics": 5},
        ),
        (
            "pathfinder1",
            "AC 18 (touch 12, flat-footed 16), CMB +6 (+8 grapple), CMD 18 (20 vs. grapple, 22 vs. trip)",
            {"ac": 18, "touch_ac": 12, "cmb": 6, "cmb_grapple": 8, "cmd": 18, "cmd_grapple": 20},
        ),
        ("naruto_world", "str 4, dex 9, agi 12", {"str": 4, "dex": 9, "agi": 12}),
        (
            "pathfinder1",
            "AC 18, CMB +6, CMD 18, Improved Grapple, size Small",
            {"ac": 18, "cmb": 6, "cmd": 18, "improved_grapple": True, "size": "small"},
        ),
    ],
)
def test_every_game_reads_them(game, line, stats):
    assert read(f"Brand: {line}", game).combatants == [{"name": "Brand", "stats": stats}]


def test_an_attack_is_saved_and_what_is_no_stat_is_named():
    roster = read("Tamsin: AC 18; Fort +5; CMB +6; CMD 18; very brave; longsword +7/+2 (1d8+3/19-20)")
    [attack] = roster.combatants[0]["stats"]["attacks"]
    assert (attack["bonus"], attack["damage"], attack["threat"]) == (7, "1d8+3", 19)
    assert "Not used: part 2 (Fort) and part 5 (very brave)." in roster.assumed


@pytest.mark.parametrize("above", ["", BLOCK])
@pytest.mark.parametrize(
    ("line", "why"),
    [
        ("Odo: AC 17, hp 27, CMB +3", "No column gives cmd"),
        ("Odo: AC 17, hp 27, CMB 3, CMD-13", "No column gives cmd"),
        ("Odo: AC 17, CMB high, CMD 13", "holds 'high'"),
        ("Odo: AC 18, CMB +6, CMD 18; Kyra: AC 17, CMB +3, CMD 13", "both give cmb"),
    ],
)
def test_one_that_cannot_be_read_is_refused_and_not_merged_with_another(above, line, why):
    with pytest.raises(InvalidError, match=rf"Line \d+.*{why}"):
        read(above + typed(FORMS[0], TAMSIN) + line)


def test_what_stands_under_a_typed_line_is_named_and_not_given_to_the_block_above():
    roster = read(f"{BLOCK}{typed(FORMS[0], TAMSIN)}Feats Improved Grapple")
    assert roster.combatants == [*read(BLOCK).combatants, TAMSIN]
    assert "Line 14 is left out: 'Feats Improved Grapple'." in roster.assumed


@pytest.mark.parametrize(
    ("text", "stat"),
    [
        ("Brand: AC 18, HP 30, Str 16, Dex 12\nAxe: +5 to hit, 1d8+3 slashing", "attacks"),
        ("Brand\nAC 11, HP 45, Str 7, Dex 13\nCondition Immunities grappled", "immune"),
        ("Brand\nAC 11, HP 59, Speed 40\nStr 19, Dex 8\nClub: +6 to hit, 2d8+4 bludgeoning", "attacks"),
        ("Brand\nLarge giant, AC 11, HP 59, Speed 40\nStr 19, Dex 8", "strength"),
        ("Brand\n\nLarge giant\nAC 11, HP 59, Str 19, Dex 8", "size"),
    ],
)
def test_a_short_stat_block_is_still_read_as_one(text, stat):
    [brand] = read(text, "dnd5e").combatants
    assert (brand["name"], stat in brand["stats"]) == ("Brand", True)


@pytest.mark.parametrize("separator", ["\t", ";", ","])
def test_a_note_in_a_tables_row_is_no_typed_line(separator):
    rows = [["name", "ac", "cmb", "cmd", "notes"], ["Odo", "17", "1", "13", "Raging: AC 15 CMB 3 CMD 15"]]
    roster = read("\n".join(map(separator.join, rows)))
    assert roster.combatants == [{"name": "Odo", "stats": {"ac": 17, "cmb": 1, "cmd": 13}}]


def test_an_attack_needs_no_comma_before_it():
    [tamsin] = read("Tamsin: hp 34 CMB +6 CMD 18 AC 18 longsword +7 (1d8+3)").combatants
    assert (tamsin["stats"]["ac"], tamsin["stats"]["attacks"][0]["name"]) == (18, "Longsword")


def test_a_short_block_under_a_hero_keeps_its_attack():
    block = "Lurker\nAC 15, hp 47, CMB +10, CMD 21\nMelee 2 claws +8 (1d6+4 plus grab)"
    tamsin, lurker = read(f"Tamsin: CMB +6, CMD 18\n\n{block}").combatants
    assert (tamsin["stats"], [lurker]) == ({"cmb": 6, "cmd": 18}, read(block).combatants)


def test_a_hero_who_lacks_a_stat_is_not_dropped_for_want_of_a_colon():
    with pytest.raises(InvalidError, match=r"Line 14.*cmb"):
        read(f"{BLOCK}\nTamsin AC 18 hp 34 CMD 18")


def test_a_short_block_is_whole_once_its_own_line_is_given_back():
    text = "Ogre\nAC 11, HP 59, Speed 40\nStr 19, Dex 8\nProficiencies: Athletics +6, Acrobatics +1"
    [ogre] = read(text, "dnd5e", answer="block").combatants
    assert ogre["stats"]["strength"] == 19


def test_a_name_may_have_accents_that_are_stored_apart():
    [zoe] = read("Zoe\u0308 AC 17, hp 27, CMB +3, CMD 13").combatants
    assert (zoe["name"][:3], zoe["stats"]["ac"]) == ("Zoe", 17)

import pytest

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
    "\n{name}\nAC {ac}, hp {hp}, CMB {cmb:+}, CMD {cmd}",
]


def read(text, game="pathfinder1"):
    return read_roster(text.encode(), RULESETS[game])


def typed(form, *heroes):
    return "".join(form.format(name=each["name"], **each["stats"]) + "\n" for each in heroes)


@pytest.mark.parametrize("form", FORMS)
def test_each_line_is_a_combatant_with_its_own_figures(form):
    assert read(typed(form, TAMSIN)).combatants == [TAMSIN]
    assert read(f"The party\n{typed(form, TAMSIN, ODO)}").combatants == [TAMSIN, ODO]


@pytest.mark.parametrize("gap", ["", "\n"])
@pytest.mark.parametrize("form", FORMS)
def test_they_may_stand_above_below_or_between_stat_blocks(form, gap):
    [lurker] = read(BLOCK).combatants
    tamsin, odo = typed(form, TAMSIN), typed(form, ODO)
    assert read(gap.join([BLOCK, tamsin, odo])).combatants == [lurker, TAMSIN, ODO]
    parts = [tamsin, f"{BLOCK}Skills Swim +12\n", odo, BLOCK]
    assert read(gap.join(parts)).combatants == [TAMSIN, lurker, ODO, lurker]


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
            "quintessence",
            "grapple 4, avoidance 9, maneuver defense 12",
            {"grapple": 4, "avoidance": 9, "maneuver_defense": 12},
        ),
    ],
)
def test_every_game_reads_them(game, line, stats):
    assert read(f"Brand: {line}", game).combatants == [{"name": "Brand", "stats": stats}]


def test_an_attack_is_saved_and_a_figure_that_is_no_stat_is_named():
    roster = read("Tamsin: AC 18, Fort +5, CMB +6, CMD 18, longsword +7 (1d8+3/19-20)")
    [attack] = roster.combatants[0]["stats"]["attacks"]
    assert (attack["bonus"], attack["damage"], attack["threat"]) == (7, "1d8+3", 19)
    assert "Not used: figure 2 of line 1 (Fort)." in roster.assumed


def test_a_stat_block_on_one_line_is_read_apart_from_the_block_above_it():
    line = "Tamsin: Init +2; AC 18, touch 12; hp 34; CMB +6 (+8 grapple); CMD 18"
    lurker, tamsin = read(BLOCK + line).combatants
    assert [lurker] == read(BLOCK).combatants
    assert tamsin["stats"].items() >= (TAMSIN["stats"] | {"cmb_grapple": 8}).items()


@pytest.mark.parametrize(
    ("line", "why"),
    [
        ("Tamsin: CMB +6, CMD 18, AC high", r"Line 13 \(Tamsin\) cannot be read"),
        ("Tamsin: AC 18, CMB +6, CMD 18, AC 12", "Line 13: .* both give ac"),
    ],
)
def test_one_that_cannot_be_read_is_refused_and_not_dropped(line, why):
    with pytest.raises(InvalidError, match=why):
        read(BLOCK + line)


@pytest.mark.parametrize("last", ["Combat: CMB +10, CMD 21", "Wrestling: CMB +10, CMD 21"])
def test_a_stat_blocks_own_line_stays_in_it(last):
    lurker, tamsin = read(BLOCK.replace(BLOCK.splitlines()[-1], last) + typed(FORMS[0], TAMSIN)).combatants
    assert (lurker["name"], lurker["stats"]["cmb"], tamsin) == ("Marsh Lurker", 10, TAMSIN)


def test_a_line_with_more_of_its_own_under_it_is_a_stat_block():
    [brand] = read("Brand: AC 18, HP 30, Str 16, Dex 12\nAxe: +5 to hit, 1d8+3 slashing", "dnd5e").combatants
    assert brand["stats"]["attacks"][0]["name"] == "Axe"


def test_a_line_that_is_taken_for_part_of_a_stat_block_is_named():
    roster = read(f"{BLOCK}{typed(FORMS[0], TAMSIN)}SPECIAL ABILITIES\nSlime (Ex) It is wet for 2 rounds.")
    assert roster.combatants == read(BLOCK).combatants
    assert "Line 13 is not taken for a combatant called Tamsin. If it is one, put it last." in roster.assumed

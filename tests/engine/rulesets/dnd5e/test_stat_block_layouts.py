"""Blocks as other publishers, Markdown tools and GMs' notes lay them out."""

import pytest

from tests.engine.rulesets.pastes import FIFTH_2014, FIFTH_2024, read, stats_of
from tussle.engine.rulesets.dnd5e.stat_blocks.text import read_stat_blocks
from tussle.engine.validation.refusals import InvalidError

NAME, KIND = "Silt Creeper\n", "Large monstrosity, unaligned\n"
DEFENSES = "Armor Class 14\nHit Points 45 (6d10 + 12)\nSpeed 25 ft.\n"
ABILITIES = "STR DEX CON INT WIS CHA\n17 (+3) 12 (+1) 14 (+2) 3 (-4) 10 (+0) 5 (-3)\n"
DETAILS = "Skills Athletics +6\nCondition Immunities prone\nChallenge 5 (1,800 XP)\n"
HOOK = (
    "Hook. Melee Weapon Attack: +6 to hit, reach 10 ft., one target. Hit: 7 (1d8 + 3) piercing damage, "
    "and the target is grappled (escape DC 14).\n"
)
BLOCK = f"{NAME}{KIND}{DEFENSES}{ABILITIES}{DETAILS}Actions\n{HOOK}"
STATS = {
    "size": "large",
    "strength": 17,
    "dexterity": 12,
    "ac": 14,
    "hp": 45,
    "speed": 25,
    "athletics": 6,
    "immune": ["prone"],
    "proficiency": 3,
    "attacks": [{"name": "Hook", "bonus": 6, "damage": "1d8+3", "grapples": {"escape_dc": 14}}],
}
CREEPER = {"name": "Silt Creeper", "stats": STATS}
HOMEBREWERY = """{{monster,frame,wide
## Silt Creeper
*Large monstrosity, unaligned*
___
**Armor Class** :: 14
**Hit Points**  :: 45 (6d10 + 12)
**Speed**       :: 25 ft.
___
|  STR  |  DEX  |  CON  |
|:-----:|:-----:|:-----:|
|17 (+3)|12 (+1)|14 (+2)|
___
**Skills** :: Athletics +6
**Condition Immunities** :: prone
**Challenge** :: 5 (1,800 XP) {{bonus **Proficiency Bonus** +3}}
\\column
### Actions
**Hook.** :: *Melee Weapon Attack:* +6 to hit. *Hit:* 7 (1d8 + 3) piercing damage, and it is grappled (escape DC 14).
:
}}
"""


def changed(printed, pasted):
    assert printed in BLOCK
    return BLOCK.replace(printed, pasted)


def test_homebrewerys_marks_are_passed_over():
    assert read(HOMEBREWERY, "dnd5e").combatants == [CREEPER]


@pytest.mark.parametrize(
    "head",
    [
        f"```ad-statblock\ntitle: {NAME}![](img/creeper.webp#token)\n{KIND}",
        f"### 4) Silt Creeper (Ambusher, CR 5)\n{KIND}",
        f"## 🦀 Silt Creeper — CR 5\n{KIND}",
        f"## Stat Block: {NAME}{KIND}",
        f"## Silt Creeper Stat Block\n{KIND}",
        f"# {NAME}It waits.\n## Habits\nIt digs.\n## Stat Block\n{KIND}",
        f"{NAME}Large driftwood, unaligned\n",
        f"{NAME}**Size:** Large\n**Type:** Monstrosity\n**Alignment:** Unaligned\n",
        f"### {NAME}{KIND}**Role:** {'It holds the ford. ' * 50}\n",
        f"{NAME}LARGE MONSTROSITY, UNALIGNED\n",
    ],
)
def test_the_name_and_the_size_are_found_under_any_heading(head):
    assert read(changed(NAME + KIND, head), "dnd5e").combatants == [CREEPER]


def test_a_name_in_small_letters_is_not_passed_over_for_the_chapters():
    [creeper] = read(changed(NAME, "The Salt Flats\nSilt creeper\n"), "dnd5e").combatants
    assert creeper["name"] == "Silt creeper"


@pytest.mark.parametrize(
    ("printed", "pasted"),
    [
        (DEFENSES, "**AC** 14 | **HP** 45 (6d10+12) | **Speed** 25 ft\n"),
        (DEFENSES, "Hit points: 6d10+12 (45)\nArmor class: 14\nMovement: 25 ft.\n"),
        (DEFENSES, "Armor Class (AC) - 14\nHit Points (HP) - 45\nSpeed - 25 ft.\n"),
        (DEFENSES, "| AC | HP | Speed |\n|---|---|---|\n| 14 | 45 | 25 ft. |\n\n"),
        (KIND + DEFENSES, "Size: Large\nHP 45, AC 14, Speed 25 ft.\n"),
        (ABILITIES, "STR +3 (17) DEX +1 (12)\n"),
        (ABILITIES, "STR 17/+3, DEX 12/+1\n"),
        ("Athletics +6", "+6 Athletics, +3 Stealth"),
        ("Athletics +6", "Athletics (+6)"),
        ("Condition Immunities", "**Imm.** cold ✦ (cond)"),
        ("Challenge", "Proficiency Bonus +0\nChallenge"),
        ("45 (6d10 + 12)", "45 6d10+12"),
        ("Skills", "Source: Tales of the Flats\nSkills"),
        ("Challenge", "Low Slung It cannot be restrained by a net.\nChallenge"),
        (f"{DETAILS}Actions\n{HOOK}", f"Actions\n{HOOK}{DETAILS}"),
        ("Hook.", "- **Hook:**"),
        ("Hook.", "Hook —"),
        ("Hook. ", "#### Hook\n"),
        ("+6 to hit", "`dice:1d20+6|noform|text(+6)` to hit"),
    ],
)
def test_figures_are_found_however_they_are_labelled(printed, pasted):
    assert read(changed(printed, pasted), "dnd5e").combatants == [CREEPER]


def test_a_box_of_details_may_hold_the_figures():
    box = "###### Details:\n| :FasCrown: CR | 5 |\n| Type | Large Beast |\n| :FasShield: AC | 14 |\n| HP | 45 |\n"
    [block] = read_stat_blocks(
        f"###### {NAME}{box}{ABILITIES}Speed: 25 ft.\n{DETAILS.partition('Challenge')[0]}{HOOK}"
    )
    assert (block.name, block.stats) == ("Silt Creeper", STATS)


@pytest.mark.parametrize(
    "title", ["**Drag under.** ", "**Drag Under** ", "#### Drag Under\n", "Drag Under: "]
)
def test_the_next_actions_hold_is_not_taken_for_the_attacks(title):
    pasted = f"{BLOCK}{title}It sinks, and the grappled creature is restrained.\n"
    assert read(pasted, "dnd5e").combatants == [CREEPER]


def test_a_line_may_break_between_melee_and_ranged():
    [creeper] = read(changed("Melee Weapon", "Melee or\nRanged Weapon"), "dnd5e").combatants
    assert creeper == CREEPER


def test_a_webs_figures_begin_no_block():
    web = "Web. A strand can be cut (AC 10; HP 5).\n"
    assert read(BLOCK + web + BLOCK.replace("Silt", "Salt"), "dnd5e").combatants[0] == CREEPER


def test_a_variants_attacks_are_left_out():
    roster = read(f"{BLOCK}##### Variant: Elder Creeper\n{HOOK.replace('Hook', 'Tail')}", "dnd5e")
    assert roster.combatants == [CREEPER]
    assert any("Elder Creeper" in line for line in roster.assumed)


@pytest.mark.parametrize(("answer", "strength"), [("score", 17), ("modifier", 18)])
def test_a_score_that_disagrees_with_its_modifier_is_asked_about(answer, strength):
    pasted = changed("17 (+3)", "17 (+4)")
    assert [question.id for question in read(pasted, "dnd5e").questions] == ["silt_creeper_strength"]
    assert read(pasted, "dnd5e", silt_creeper_strength=answer).combatants[0]["stats"]["strength"] == strength


@pytest.mark.parametrize(
    ("printed", "pasted"), [("Class 14", "Class 13 plus PB"), ("45 (6d10 + 12)", "7 times your level")]
)
def test_a_figure_that_must_be_worked_out_is_refused(printed, pasted):
    with pytest.raises(InvalidError, match="Silt Creeper"):
        read(changed(printed, pasted), "dnd5e")


def test_a_note_without_abilities_is_told_what_it_lacks():
    with pytest.raises(InvalidError, match="Silt Creeper: Its Strength"):
        read(f"{NAME}HP 45 | AC 14 | Speed 25 ft\n{HOOK}", "dnd5e")


def test_a_table_of_scores_and_modifiers_is_no_roster():
    table = "| | STR | DEX | CON |\n|-|-|-|-|\n| **Score** | 17 | 12 | 14 |\n| **Mod** | +3 | +1 | +2 |\n"
    assert read(changed(ABILITIES, table), "dnd5e").combatants == [CREEPER]


def test_a_blank_score_does_not_shift_the_others():
    [block] = read_stat_blocks(changed("17 (+3)", "—"))
    assert "Strength and Dexterity were not found" in block.fault


def test_scores_count_and_not_the_modifiers_above_them():
    table = "STR DEX CON INT WIS CHA\n+3 +1 +2 -4 +0 -3\n17 12 14 3 10 5\n"
    assert read(changed(ABILITIES, table), "dnd5e").combatants == [CREEPER]


def test_two_saves_are_not_a_row_of_the_abilities_table():
    [block] = read_stat_blocks(changed(ABILITIES, ABILITIES + "Saves +6 +2 (Con, Wis)\n"))
    assert block.stats == STATS


def test_the_speed_may_stand_under_a_heading_of_its_own():
    text = changed("Speed 25 ft.\n", "").replace(DETAILS, "### Stat Block\n**Speed:** 25 ft.\n")
    [block] = read_stat_blocks(text)
    assert block.stats["speed"] == 25


@pytest.mark.parametrize(
    "text",
    [
        BLOCK.replace(NAME, '---\nlayout: post\ntitle: "Silt Creeper"\ndate: 2020-01-01\n---\n'),
        BLOCK.replace(NAME, "## Silt Creeper <!-- to do: a picture -->\n"),
        BLOCK.replace("45 (6d10 + 12)", "(6d10 + 12) average 45"),
        BLOCK.replace("25 ft.", "walk 25"),
        BLOCK.replace("Armor Class 14", "Armor Class AC 14"),
        f"{NAME}Large Monstrosity (Titan)\nAbilities\n{ABILITIES}{DEFENSES}{DETAILS}Actions\n{HOOK}",
        f"{NAME}Details:\nSize Large\nAlignment\nChaotic\nEvil\n{DEFENSES}{ABILITIES}{DETAILS}Actions\n{HOOK}",
        f"{NAME}Details:\nSize\nLarge\n{DEFENSES}{ABILITIES}{DETAILS}Actions\n{HOOK}",
        f"{NAME}It waits in the mud.\nStat Block\n{BLOCK.removeprefix(NAME)}",
    ],
)
def test_a_pages_own_way_with_the_name_and_the_top_figures_changes_nothing(text):
    assert read(text, "dnd5e").combatants == [CREEPER]


def test_a_name_that_is_wrapped_within_its_brackets_is_whole():
    [creature] = read(BLOCK.replace(NAME, "Silt Creeper (Old Marsh\nForm)\n"), "dnd5e").combatants
    assert creature == CREEPER | {"name": "Silt Creeper (Old Marsh Form)"}


@pytest.mark.parametrize(
    ("clean", "written"),
    [
        ("Large aberration", "Large horde of Medium undead"),
        ("Large aberration", "Pair of Large constructs"),
        ("Athletics", "Atheletics"),
        ("Condition Immunities", "Imm. poison Imm. (cond)"),
        ("damage plus 3", "damage & 3"),
        (
            "The lurker has two pincers, each of which can grapple one target.",
            "It can't use the pincer against another target. The lurker has two pincers.",
        ),
    ],
)
def test_a_home_made_wording_gives_the_same_figures(clean, written):
    assert clean in FIFTH_2014
    assert stats_of(FIFTH_2014.replace(clean, written), "dnd5e") == stats_of(FIFTH_2014, "dnd5e")


@pytest.mark.parametrize("name", [".45 Pistol", "9mm Pistol", "Spit. (Frog Form Only)"])
def test_an_attacks_name_may_have_a_calibre_or_a_stop(name):
    text = FIFTH_2014.replace("Spit. ", f"Burst.\nIt spends 3 ammo.\n{name}.\n")
    assert [each["name"] for each in stats_of(text, "dnd5e")["attacks"]] == ["Pincer", name]


@pytest.mark.parametrize(
    ("opening", "ranged"),
    [
        ("+2 to hit,", None),
        ("Melee Weapon Attack: +2 to hit, reach 5 ft. Hit:", False),
        ("+2 to hit, range 30 ft.,", True),
    ],
)
def test_a_bow_is_denied_its_range_only_where_the_text_says_so(opening, ranged):
    text = FIFTH_2014.replace("Spit. ", f"Longbow. {opening} 1d8+3 piercing damage.\nSpit. ")
    assert stats_of(text, "dnd5e")["attacks"][1].get("ranged") is ranged


def test_a_table_with_a_row_each_for_scores_modifiers_and_saves():
    table = """| | Str. | Dex. | Con. | Int. | Wis. | Cha. |
|---|---|---|---|---|---|---|
| **Score** | 18 | 9 | 16 | 5 | 12 | 7 |
| **Modifier** | +4 | -1 | +3 | -3 | +1 | -2 |
| **Saving Throw** | +4 | +2 | +6 | -3 | +1 | -2 |
"""
    text = FIFTH_2024[: FIFTH_2024.index("MOD")] + table + FIFTH_2024[FIFTH_2024.index("Skills") :]
    assert stats_of(text, "dnd5e") == stats_of(FIFTH_2024, "dnd5e") | {"strength_save": 4}

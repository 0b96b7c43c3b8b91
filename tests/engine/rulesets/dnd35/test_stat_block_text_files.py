"""Blocks as notes, adventures and character generators set them out."""

import re

import pytest

from tests.engine.rulesets.pastes import read
from tussle.engine.rulesets.dnd35.stat_blocks import read_stat_blocks

GENERATED = """Gate Guard\tCR 2
LN Medium humanoid
Init +1; Senses Listen +3
AC 16, touch 11, flat-footed 15
hp 20 (3HD)
Speed {speed}
Melee mace, heavy +5 (1d8+2 + 1d6 fire + Daze DC 12)
Ranged longbow, composite (+2) +4 (1d8+2/x3)
Face 5 ft. Reach 5 ft.
Base Atk +3; Grp+5
Special Attacks Swallow (1d6 acid, AC 11, 4 hp)
Abilities Str 14, Dex 12, Con 12, Int 10, Wis 10, Cha 8
Special Qualities Freedom of movement
"""


@pytest.mark.parametrize(("speed", "feet"), [("20 ft.", 20), ("9 m (6 squares)", 30), ("4,5 m", 15)])
def test_a_generators_labels_and_names_and_metres(speed, feet):
    [guard] = read_stat_blocks(GENERATED.format(speed=speed))
    mace, bow = guard.stats["attacks"]
    assert mace == {"name": "Heavy mace", "bonus": 5, "damage": "1d8+2", "extra_damage": "1d6"}
    assert (bow["name"], bow["bonus"], guard.stats["speed"]) == ("Composite longbow (+2)", 4, feet)
    assert guard.stats["swallow"] == {"damage": "1d6", "ac": 11, "hp": 4}
    assert guard.stats["cannot_be_grappled"]
    assert guard.left_out == ["'Daze DC 12' in Heavy mace"]


@pytest.mark.parametrize(
    "line",
    [
        "2 claws +5 each (1d8+2)",
        "claw +5 reach 15 ft. (1d8 + 2)",
        "claw +5 10 ft. reach (1d8 + 2 + DC 14 Reflex to avoid 4d8 fire)",
        "chain, spiked (two handed) +5/+5 ((two handed) 1d8+2)",
    ],
)
def test_words_beside_an_attacks_figures_do_not_hide_them(line):
    [guard] = read_stat_blocks(re.sub("(?<=Melee ).*", line, GENERATED.format(speed="20 ft.")))
    attack, _ = guard.stats["attacks"]
    assert (guard.fault, attack["bonus"], attack["damage"], attack.get("extra_damage")) == (
        "",
        5,
        "1d8+2",
        None,
    )


def test_a_reach_is_no_speed():
    [guard] = read_stat_blocks(GENERATED.format(speed="Lash +5 10ft. reach (2d6)"))
    assert "speed" not in guard.stats


NOTES = """## 3. Dock Brute (Hired Muscle) — CR 4
*He waits by the crane, and says little.*

*   **Size/Type:** Large Giant
*   **Class/Level:** Giant 4 / Barbarian 1 (PC Classes)
*   **Hit Dice:** 4d8+1d12+15 (40 hp; 50 hp in rage)
*   **Armor Class:** 15 (-1 size, +2 Dex, +4 natural), touch 11
*   **Base Attack/Grapple:** +4/+13
*   **Attacks:** Slam +8 melee (1d6+5) and bite +3 melee (1d4+2)
*   **Special Attacks:**
    *   *Improved Grab (Ex):* He must hit with his slam.
    *   *Constrict (Ex):* He deals 1d6+7 points of damage with a successful grapple check.
*   **Abilities:** Str 21, Dex 14, Con 16, Int 6, Wis 10, Cha 7
*   **Feats:** Improved Grapple
"""


def test_notes_may_have_rows_of_their_own_and_paragraphs_among_the_rows():
    [brute] = read(NOTES, "dnd35").combatants
    figures = {"size": "large", "hp": 40, "dexterity": 14, "constrict": "1d6+7", "improved_grapple": True}
    assert brute["name"] == "Dock Brute (Hired Muscle)"
    assert figures.items() <= brute["stats"].items()
    assert [each["name"] for each in brute["stats"]["attacks"] if each.get("grab")] == ["Slam"]


@pytest.mark.parametrize(
    "text", [NOTES.replace("Armor Class", "Difesa"), GENERATED.replace("AC", "\u0410\u0421")]
)
def test_a_block_whose_armor_class_is_not_found_is_refused(text):
    [block] = read_stat_blocks(text)
    assert "Armor Class was not found" in block.fault


@pytest.mark.parametrize(
    ("speed", "feet"),
    [
        ("30 ft. reach 5 ft.", 30),
        ("10,50 m", 35),
        ("6 metres", 20),
        ("swim 30 ft. (9 m), 20 ft. (6 m)", 20),
    ],
)
def test_a_speed_is_not_taken_from_the_figures_beside_it(speed, feet):
    [guard] = read_stat_blocks(GENERATED.format(speed=speed))
    assert guard.stats["speed"] == feet


@pytest.mark.parametrize(
    ("hit", "damage"),
    [
        ("1d8+1d6 slashing", "1d8+1d6"),
        ("1d8+3 (1d8+4 two-handed)", "1d8+3"),
        ("1d8 -- 1", "1d8-1"),
        ("1d8+2 -- 10 ft. reach", None),
    ],
)
def test_words_after_damage_do_not_change_it(hit, damage):
    line = f"longsword +5 ({hit})"
    [guard] = read_stat_blocks(re.sub("(?<=Melee ).*", line, GENERATED.format(speed="20 ft.")))
    if damage:
        assert guard.stats["attacks"][0] == {"name": "Longsword", "bonus": 5, "damage": damage}
    else:
        assert guard.fault


def test_a_dash_after_a_label_is_no_minus():
    [guard] = read_stat_blocks(GENERATED.format(speed="20 ft.").replace("Init +1", "Init -- 1"))
    assert guard.stats.get("initiative") != -1


def test_labels_in_a_paragraph_among_the_rows_are_the_paragraphs():
    rake = "Rake (Ex):* Attack: +3 melee, damage: 1d4+1.\n    *   *Roll (Ex):* Speed: 10 ft."
    [brute] = read_stat_blocks(re.sub("Constrict.*", rake, NOTES))
    assert brute.stats["rake"] == {"count": 2, "bonus": 3, "damage": "1d4+1"}
    assert "speed" not in brute.stats


def test_a_description_is_no_name():
    [block] = read_stat_blocks(NOTES.partition("\n")[2])
    assert (block.name, "No name stands above this block." in block.assumed) == ("Creature", True)


WARDEN = """Reed Warden CR 4
N Medium humanoid
Init +1; Senses Listen +2,
AC 15, touch 11, flat-footed 14
hp 30 (4HD)
Speed 30 ft.
Melee {attack}
Base Atk +4; Grp +7
Abilities Str 16, Dex 12, Con 13, Int 10, Wis 10, Cha 8
Special Qualities Scent, Skills, Weapon Training,
Feats Improved Grapple, Ranged Pin,
Skills Climb +4, Escape Artist -2,
"""


@pytest.mark.parametrize(
    ("attack", "name"),
    [
        ("mace +1 (two handed) +8/+3 ((two handed) 1d8+5)", "Mace +1 (two handed)"),
        ("longbow, composite +1 (+2) +8 (1d8+5)", "Composite longbow +1 (+2)"),
        ("axe, orc double +1;- +8/+3 (1d8+5)", "Orc double axe +1"),
    ],
)
def test_an_enhancement_after_a_weapons_name_is_not_its_attack_bonus(attack, name):
    [warden] = read_stat_blocks(WARDEN.format(attack=attack))
    assert [(each["name"], each["bonus"], each["damage"]) for each in warden.stats["attacks"]] == [
        (name, 8, "1d8+5")
    ]


def test_a_list_that_ends_in_a_comma_or_names_a_label_hides_no_line():
    [warden] = read_stat_blocks(WARDEN.format(attack="mace +7 (1d8+3)"))
    assert (warden.stats["improved_grapple"], warden.stats["escape_artist"]) == (True, -2)


def test_an_adventures_block_may_run_on_from_its_name():
    [crab] = read_stat_blocks(
        "Reed Crab: Small vermin; HD 2d8; hp 9; Init +1; AC 14, touch 12; Base Atk +1; Grp -3"
    )
    assert (crab.name, crab.stats["size"], crab.stats["grapple"]) == ("Reed Crab", "small", -3)


def test_notes_may_give_the_size_a_row_and_put_the_scores_under_the_abilities():
    notes = (
        "Gate Guard\nType: Humanoid\nSize: Large (3m)\nInit: +1\nAC: 16, touch 11\nHP: 20\nBAB: +3, Grapple: +9\n"
        "Stand Fast (Ex): It cannot be moved.\nStatistics:\nStr: 14 (+2), Dex: 12 (+1)\nFeats: Improved Grapple\n"
    )
    stats = read(notes, "dnd35").combatants[0]["stats"]
    assert (stats["size"], stats["dexterity"], stats["improved_grapple"]) == ("large", 12, True)


def test_skills_and_feats_may_share_a_line():
    text = (
        GENERATED.format(speed="30 ft.") + "Skills and Feats: Concentration +20, Hide +1; Improved Grapple.\n"
    )
    stats = read(text, "dnd35").combatants[0]["stats"]
    assert (stats["concentration"], stats["improved_grapple"]) == (20, True)


def test_a_block_in_which_no_attack_is_found_says_so():
    text = GENERATED.format(speed="20 ft.")
    [armed], [unarmed] = map(read_stat_blocks, (text, re.sub("Melee |Ranged ", "With its ", text)))
    assert set(unarmed.assumed) - set(armed.assumed) == {"No attack was found."}

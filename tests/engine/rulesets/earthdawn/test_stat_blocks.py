from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.table import RULESETS
from tussle.adapters.formats.roster import read_roster
from tussle.engine.validation.refusals import InvalidError

HOUND = """Barrow Hound

It hunts by night, and in packs.

Challenge: Novice (Third Circle)
DEX: 6     Initiative:   8     Unconsciousness: 30
STR: 7   Physical Defense: 9   Wound Threshold: 10
TOU: 5 Mystic Defense: 8 Knockdown: Immune
PER: 4  Social Defense: 6  Death Rating: 36
WIL: 4  Physical Armor: 3  Mystic Armor: 1
Movement: 14 (Swim 8)
Actions: 1; Bite: 11 (13), Claws x2: 12 (10, Poison)
Resist Pain (2)
Howl (9): Those who hear it lose 2 from their Initiative: it lasts a round.
"""
STATS = {
    "strength_step": 7,
    "toughness_step": 5,
    "willpower_step": 4,
    "initiative_step": 8,
    "physical_defense": 9,
    "mystic_defense": 8,
    "physical_armor": 3,
    "wound_threshold": 10,
    "movement": 14,
    "unarmed_step": 11,
    "resist_pain": 2,
    "mystic_armor": 1,
    "unconsciousness": 30,
    "death": 36,
    "attacks": [
        {"name": "Bite", "step": 11, "damage_step": 13},
        {"name": "Claws", "step": 12, "damage_step": 10},
    ],
}
LABELS = {
    "strength_step": ["STR", "Str", "Strength"],
    "physical_defense": ["Physical Defense", "PHYSICAL DEFENCE", "PD", "Phys Def"],
    "mystic_defense": ["Mystic Defense", "Spell Defense"],
    "wound_threshold": ["Wound Threshold"],
    "physical_armor": ["Physical Armor", "Armor"],
    "knockdown_step": ["Knockdown"],
}


def read(text, **answers):
    return read_roster(text.encode(), RULESETS["earthdawn"], answers=answers)


@pytest.mark.parametrize(
    "pasted",
    [
        HOUND,
        HOUND.replace(" ", "\xa0").replace("\n", "\r\n\r\n"),
        HOUND.replace("STR:", "**STR:**").replace("Barrow Hound", "## Barrow Hound"),
        HOUND.replace("STR: 7   Physical Defense: 9", "STR:\n7\nPhysical Defense:\n9"),
        HOUND.replace(
            "STR: 7   Physical Defense: 9   Wound Threshold: 10", "STR 7, PD 9, Wound Threshold 10"
        ),
        HOUND.replace("STR: 7", "Strength (16): 7/D12"),
        HOUND.replace("STR: 7", "STR: 17 (7)"),
        HOUND.replace("STR: 7", "STR: 7 1d12").replace("11 (13)", "11 d10+d8 (13)"),
        HOUND.replace("Actions: 1; Bite: 11 (13), ", "Attacks\nBite 11 1d10+1d8 13 1d12+1d10\n"),
        HOUND.replace("Wound Threshold", "Wound"),
        HOUND.replace("\n", "\n<br>\n"),
        HOUND.replace("\n", "<br />").replace("Defense: 9", "Defense:&nbsp;9²"),
        HOUND.replace("It hunts", "These hunt on the moors above the town and\nthe river. They come\nout"),
        HOUND.replace("1; Bite", "1\nBite"),
        HOUND.replace("Barrow Hound", "Name: Barrow Hound"),
    ],
)
def test_a_stat_block_reads_the_same_however_it_was_pasted(pasted):
    assert read(pasted).combatants == [{"name": "Barrow Hound", "stats": STATS}]


def test_the_choice_of_attack_is_told():
    assert "Barrow Hound: The Unarmed Step is 11, from Bite." in read(HOUND).assumed


@pytest.mark.parametrize(
    ("line", "more"),
    [
        ("Grab and Bite (10)", {"powers": ["grab_and_bite"]}),
        ("Powers: Ambush (5), Teleport, Grab & Bite", {"powers": ["grab_and_bite", "teleport"]}),
        ("Powers: Ambush (5)", {}),
        ("It hunts those who teleport, and will grab and bite them.", {}),
        ("Avoid Blow (9): As the talent.\nKarma Points: 12", {"avoid_blow_step": 9, "karma_points": 12}),
        ("Avoid Blow: 3 (9)", {"avoid_blow_step": 9}),
    ],
)
def test_powers_and_talents_are_given_only_where_they_are_listed(line, more):
    assert read(HOUND + line).combatants[0]["stats"] == STATS | more


def test_a_creature_may_be_on_one_line_or_have_no_name():
    line = "STR: 7   Physical Defense: 9   Actions: 1; Bite: 11 (13)"
    stats = {"strength_step": 7, "physical_defense": 9, "unarmed_step": 11, "attacks": STATS["attacks"][:1]}
    assert read(f"{line}\nGhoul 2: {line}").combatants == [
        {"name": "Creature", "stats": stats},
        {"name": "Ghoul 2", "stats": stats},
    ]


@pytest.mark.parametrize(
    ("pasted", "said"),
    [
        (HOUND.replace("STR: 7", "STR: 16 (9)"), "Line 7: STR is '16 (9)'"),
        (HOUND.replace("STR: 7", "STR: 7.5"), "Line 7: STR is '7.5'"),
        (HOUND.replace("Threshold: 10", "Threshold: 1O"), "Line 7: Wound Threshold is '1O'"),
        (HOUND.replace("Threshold: 10", "Threshold 10"), "Line 7: Physical Defense is"),
        (HOUND.replace("11 (13)", "1l (13)"), "Line 12: "),
        (HOUND + "DEX: 5", "Line 15: DEX was already given on line 6"),
        (HOUND.replace("STR: 7", "") + HOUND, "Line 5 (Barrow Hound): strength_step is missing"),
    ],
)
def test_a_faulty_block_is_refused_with_its_line(pasted, said):
    with pytest.raises(InvalidError) as refusal:
        read(pasted)
    assert said in refusal.value.message


@st.composite
def creatures(draw):
    name = draw(st.sampled_from(["Ghoul", "No", "T’skrang Zoë", "Guard 2", "Cave Troll (Elder)"]))
    stats = {stat: draw(st.integers(1, 40)) for stat in list(LABELS)[: draw(st.integers(2, len(LABELS)))]}
    pairs = [(draw(st.sampled_from(LABELS[stat])), figure) for stat, figure in stats.items()]
    pairs += [("Mystic Armor", 77), ("Social Defense", 78), ("Unconsciousness", "NA"), ("DEX", 79)]
    gaps = st.sampled_from([" ", "    ", "\t", "\n", "\xa0 ", ", ", "\n\n"])
    columns = "".join(
        f"{label}:{' ' * draw(st.integers(0, 9))}{figure}{draw(gaps)}"
        for label, figure in draw(st.permutations(pairs))
    )
    attack = draw(st.integers(1, 40))
    powers = draw(st.sampled_from(["", "Ambush (5)\n", "Hardened Armor\nFury (2): As the power.\n"]))
    text = f"{name}\nChallenge: Novice\n{columns}\nActions: 2; Bite: {attack} (80), Tail: 81 (82)\n{powers}"
    attacks = [
        {"name": "Bite", "step": attack, "damage_step": 80},
        {"name": "Tail", "step": 81, "damage_step": 82},
    ]
    return text, {
        "name": name,
        "stats": stats | {"unarmed_step": attack, "mystic_armor": 77, "attacks": attacks},
    }


@given(st.lists(creatures(), min_size=1, max_size=4), st.sampled_from(["", "\n", "\n---\n"]))
def test_ragged_blocks_give_back_the_creatures_that_they_were_written_from(written, between):
    assert read(between.join(text for text, _ in written)).combatants == [each for _, each in written]


@given(st.integers(0, len(HOUND)), st.integers(0, 30), st.text(max_size=5))
def test_a_damaged_block_is_refused_or_gives_stats_that_the_rules_take(start, length, noise):
    with suppress(InvalidError):
        for combatant in read(HOUND[:start] + noise + HOUND[start + length :]).combatants:
            assert RULESETS["earthdawn"].read_stats(combatant["stats"], "").strength_step > 0


def test_a_description_under_the_name_is_not_taken_for_it():
    pasted = "Bear\nA big animal\nSTR: 9   Physical Defense: 7\nActions: 1; Claws: 11 (13)"
    assert read(pasted).combatants[0]["name"] == "Bear"


def test_a_talent_is_its_step_where_rank_and_dexterity_add_up_to_it_and_is_otherwise_asked_about():
    pasted = "Odda\nDEX: 6  STR: 7\nPhysical Defense: 9\nUnarmed Combat: 5 (11)"
    assert read(pasted).combatants[0]["stats"]["unarmed_step"] == 11
    [question] = read(pasted.replace("DEX: 6", "DEX: 5")).questions
    assert [choice.value for choice in question.choices] == ["5", "11"]


def test_attributes_as_high_as_values_are_asked_about():
    pasted = "Odda\nDEX: 16 STR: 16 TOU: 14\nPhysical Defense: 9"
    assert [question.id for question in read(pasted).questions] == ["odda_attributes"]
    for answer, steps in {"value": (7, 7, 6), "step": (16, 16, 14)}.items():
        stats = read(pasted, odda_attributes=answer).combatants[0]["stats"]
        assert (stats["unarmed_step"], stats["strength_step"], stats["toughness_step"]) == steps


def test_wounds_in_place_of_a_threshold_are_asked_about():
    pasted = HOUND.replace("Wound Threshold", "Wounds")
    assert read(pasted, barrow_hound_wounds="threshold").combatants[0]["stats"] == STATS


def test_a_side_and_being_hidden_are_read_and_prose_is_said_to_be_left_out():
    roster = read(HOUND + "Hidden: yes\nSide: horrors")
    assert roster.combatants == [{"name": "Barrow Hound", "side": "horrors", "hidden": True, "stats": STATS}]
    assert any("line 3 and line 14" in line for line in roster.assumed)


@pytest.mark.parametrize("separator", [",", "\t", ";", " | "])
def test_a_table_and_a_stat_block_in_one_paste_are_both_read_in_order(separator):
    table = "Name,Strength Step,Unarmed,PD\nMica,7,12,9\nAsh,6,8,7\n".replace(",", separator)
    assert [each["name"] for each in read(table + HOUND).combatants] == ["Mica", "Ash", "Barrow Hound"]
    first, *rest = read(HOUND + table).combatants
    assert (first["stats"], [each["name"] for each in rest]) == (STATS, ["Mica", "Ash"])


def test_a_note_with_a_label_under_a_table_is_no_stat_block():
    roster = read("Name,Strength Step,Unarmed,PD\nMica,7,12,9\n\nInitiative: roll it each round")
    assert [each["name"] for each in roster.combatants] == ["Mica"]


@pytest.mark.parametrize("heading", ["Wound", "Wnd"])
def test_a_column_that_may_be_wounds_or_their_threshold_is_asked_about(heading):
    table = f"Name,STR Step,Unarmed,PD,{heading}\nOdda,7,8,9,9"
    [question] = read_roster(table.encode(), RULESETS["earthdawn"]).questions
    assert {"wounds", "wound_threshold"} <= {choice.value for choice in question.choices}

"""Attacks and their damage in the words of other publishers and of GMs' notes."""

import pytest

from tests.engine.rulesets.dnd5e.pasted_actions import AIM, HELD, HIT, HOOK, TOP, block_with
from tussle.engine.rulesets.dnd5e.stat_blocks.text import read_stat_blocks


@pytest.mark.parametrize(
    "action",
    [
        AIM + "Hit 7 (1d8 + 3) piercing damage.",
        AIM + "Hit: 1d8+3 (7) piercing.",
        AIM + "Hit: The target takes 7 (1d8 + 3) piercing damage.",
        AIM + "Hit: The creature takes 7 (1d8 + 3) piercing damage.",
        "Hook. Melee Weapon Attack +6, reach 10 ft., 1d8+3 piercing",
        "**Hook.** *Melee:* +6 to hit, reach 10 ft. *Hit:* 7 (1d8 + 3) piercing damage.",
        "Hook: +6 to hit, 1d8+3 piercing",
        "Hook +6, 1d8+3 piercing",
        AIM + "Hit 7 1d8+3 piercing damage.",
        AIM + "Hit: 7 (1d8 + 3) [piercing] damage.",
        "Hook. {@atk mw} {@hit 6} to hit, reach 10 ft. {@h}7 ({@damage 1d8 + 3}) piercing damage.",
        "- **Hook** +6 to hit, reach 10 ft., 7 (1d8+3)",
        "**Hook**\n- **Attack:** +6 to hit\n- **Damage:** 1d8+3 piercing",
    ],
)
def test_an_attack_is_read_in_full_or_in_brief(action):
    block = block_with(action)
    assert (block.stats["attacks"], block.left_out) == ([HOOK], [])


@pytest.mark.parametrize(
    ("more", "damage"),
    [
        (" + 1d6 acid.", "1d8+3+1d6"),
        (" plus an extra 3 (1d6) acid damage.", "1d8+3+1d6"),
        (", plus 1d6 acid if it is wet.", "1d8+3"),
        (" plus 3 (1d6) poison damage (DC 12 Con save for half).", "1d8+3"),
        (" and 3 (1d6) acid damage each round.", "1d8+3"),
        (" plus 3 (1d6) poison damage, or half of it if a DC 12 Constitution save is made.", "1d8+3"),
        (" plus 3 (1d6) poison damage, halved by a DC 12 Constitution save.", "1d8+3"),
        (" plus 3 (1d6) poison damage (half on a save).", "1d8+3"),
        (" plus 3 (1d6) necrotic damage, half of which the creeper regains.", "1d8+3+1d6"),
        (" plus 3 (1d6) acid daamge plus 2 (1d4) fire damage.", "1d8+3+1d6+1d4"),
    ],
)
def test_only_damage_that_every_hit_deals_is_added(more, damage):
    assert block_with(HIT + more).stats["attacks"][0]["damage"] == damage


@pytest.mark.parametrize(
    "action",
    [
        HIT + ", and the creeper attaches to the target.",
        HELD + "That head can't bite another target.",
        HELD + "It can grapple one creature per hook.",
        HELD + "It can grapple one Large creature or two Medium ones.",
        HIT + ", and a target of its own size is grappled (escape DC 14).",
        HIT + ", and the target is grappled (escape DC 10 plus PB).",
        "Hook. Melee Weapon Attack: +3 plus PB to hit. Hit: 1d8 piercing damage.",
        "Hook. It lashes out at +6 to hit for 1d8+3.",
    ],
)
def test_what_is_not_understood_is_said_to_be_left_out(action):
    assert any("Hook" in each for each in block_with(action).left_out)


def test_misprinted_damage_is_not_replaced_by_the_next_figure():
    [block] = read_stat_blocks(TOP + AIM + "Hit: 7 (1dB + 3) piercing damage plus 3 (1d6) acid damage.")
    assert "Hook" in block.fault


def test_a_short_sentence_after_a_title_is_no_title():
    assert block_with(f"Multiattack. Two Hooks.\n{HIT}.").left_out == ["Multiattack"]


@pytest.mark.parametrize(
    "when", [", if the target is undead.", " every round.", " from Sneak Attack.", " (1/day)."]
)
def test_damage_that_is_added_only_at_times_is_left_out(when):
    block = block_with(f"{HIT} plus 3 (1d6) acid damage{when}")
    assert (block.stats["attacks"], block.left_out) == ([HOOK], ["the rest of Hook"])


def test_a_reach_may_have_no_unit():
    assert block_with("Hook: +6 to hit, reach 5, 1d8+3 piercing").stats["attacks"] == [HOOK]


@pytest.mark.parametrize(
    "action",
    [
        AIM.replace("Weapon", "Power") + "Hit: +7 (1d8 + 3) piercing damage.",
        (
            "***Hook.*** *Melee Weapon Attack:* `dice: d20+6` (+6 to hit), reach 10 ft., one target. "
            "Hit: `dice: 1d8 + 3|avg` (`1d8 + 3`) piercing damage."
        ),
    ],
)
def test_a_signed_average_and_a_dice_rollers_marks_hide_no_figure(action):
    block = block_with(action)
    assert (block.stats["attacks"], block.left_out) == ([HOOK], [])


@pytest.mark.parametrize(
    ("action", "attack"),
    [
        ("**Hook.** m +6, reach 10 ft. *Hit:* 7 (1d8 + 3) Piercing damage.", {}),
        ("**Hook.** r +6, range 30 ft. *Hit:* 7 (1d8 + 3) Piercing damage.", {"ranged": True}),
        (
            HIT.replace(" damage", " (slashing in eel form) damage plus 3 (1d6) acid damage."),
            {"damage": "1d8+3+1d6"},
        ),
        (
            HELD + "Until the grapple ends, it can't make Hook attacks.",
            {"grapples": {"escape_dc": 14, "at_most": 1}},
        ),
        (
            HELD + "It can't use the same claw on another target. It has ten claws.",
            {"grapples": {"escape_dc": 14, "at_most": 10}},
        ),
    ],
)
def test_a_converters_leavings_and_a_books_asides_lose_nothing(action, attack):
    assert block_with(action).stats["attacks"] == [HOOK | attack]


def test_a_converters_short_form_of_an_attack_is_read_without_its_bold_marks():
    assert block_with("Hook. m +6, reach 10 ft. Hit: 7 (1d8 + 3) Piercing damage.").stats["attacks"] == [HOOK]


@pytest.mark.parametrize(
    "action",
    [
        HIT.replace("Weapon Attack", "Attack Weapon") + ".",
        HIT.replace("Hook.", "Hook .") + ".",
        HIT.replace("Hook.", "Hook") + ".",
        HIT.replace("Hook.", "***Hook***") + ".",
        HIT.replace("(1d8", "(or 1d8") + ".",
        HIT.replace("1d8 + 3", r"$1\text{d}8 + 3$") + ".",
    ],
)
def test_an_attack_is_read_through_a_typesetters_slips(action):
    assert block_with(action).stats["attacks"] == [HOOK]

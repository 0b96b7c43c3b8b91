"""What it takes to get a pasted 5e hold: a hit, a choice, a second hit or a failed save."""

import re

import pytest

from tests.engine.rulesets.dnd5e.pasted_actions import HIT, HOOK, block_with
from tests.engine.rulesets.pastes import FIFTH_2014, read, stats_of


@pytest.mark.parametrize(
    "rider",
    [
        ". If the creeper is in eel form, the target is grappled (escape DC 14).",
        ". If it hits by 5 or more, the target is grappled (escape DC 14).",
        ", and the target is grappled (escape DC 14) if both hooks hit.",
        ", and the target is grappled (escape DC 14) if it is Large or smaller, and both hooks hit it.",
        ", and the target is grappled (escape DC 14), provided the creeper moved 20 feet.",
        ", and the target must win a contested grapple check or be grappled.",
    ],
)
def test_a_hold_that_needs_more_than_a_hit_is_only_told_of(rider):
    block = block_with(HIT + rider)
    assert block.stats["attacks"] == [HOOK]
    assert any("Hook" in line for line in block.assumed)


def test_a_hold_that_is_a_choice_is_an_attack_of_its_own():
    block = block_with(HIT + ", and the target is either grappled (escape DC 14) or pushed away.")
    assert block.stats["attacks"] == [HOOK, HOOK | {"name": "Hook (grapple)", "grapples": {"escape_dc": 14}}]


@pytest.mark.parametrize(
    ("save", "terms"),
    [("DC 13 DEX save", {"save_with": "dexterity"}), ("DC 13 Strength or Dexterity save", {})],
)
def test_a_powers_save_may_be_shortened_or_a_choice(save, terms):
    block = block_with(f"Snare. One creature must make a {save} or be grappled (escape DC 14).")
    assert block.stats["power"] == {"escape_dc": 14, "save_dc": 13} | terms


def test_what_is_done_to_the_held_is_no_power():
    block = block_with(
        "Wring. A held foe makes a DC 13 Strength saving throw. The grapple lasts (escape DC 14)."
    )
    assert ("power" in block.stats, block.left_out) == (False, ["Wring"])


def test_a_second_hit_holds_with_the_attack_that_is_named():
    both = (
        "It makes two Spit or Hook attacks. If both Hook attacks hit, the target is grappled (escape DC 14)."
    )
    second = HOOK | {"name": "Hook (second hit)", "grapples": {"escape_dc": 14}}
    assert block_with(f"Multiattack. {both}\n{HIT}.").stats["attacks"] == [HOOK, second]


def test_a_second_hit_holds_with_an_attack_whose_name_is_plural():
    both = "It makes two Hooks attacks. If both attacks hit, the target is grappled (escape DC 14)."
    _, second = block_with(f"Multiattack. {both}\n{HIT.replace('Hook', 'Hooks')}.").stats["attacks"]
    assert (second["name"], second["grapples"]) == ("Hooks (second hit)", {"escape_dc": 14})


@pytest.mark.parametrize(
    "more",
    [
        ". If the target is grappled, it takes an extra 3 (1d6) damage.",
        ". If the creeper is grappled, it can slip away.",
        ", DC 13 Str or grappled (escape DC 13).",
        ", and the target is grappled on 19-20.",
        ", and the target is grappled (escape DC 13) unless it succeeds on a DC 13 Strength saving throw.",
        ", and the target is grappled if it fails a DC 13 Strength saving throw.",
        ". The target may make a DC 13 Dexterity saving throw. Otherwise, it is grappled (escape DC 13).",
    ],
)
def test_a_hold_that_is_supposed_or_can_be_avoided_does_not_come_with_every_hit(more):
    block = block_with(HIT + more)
    assert block.stats["attacks"] == [HOOK]
    assert block.left_out or block.assumed


def test_an_escape_dc_whose_grapple_is_not_understood_is_pointed_out():
    block = block_with(f"{HIT}, and a grapple of sorts begins at once (escape DC 14).")
    assert block.stats["attacks"] == [HOOK]
    assert "Hook has an escape DC, but no grapple was understood in it. Check it." in block.assumed


@pytest.mark.parametrize(
    "rest",
    [
        "If it moved 20 ft. straight at the target, the target is grappled (escape DC 14).",
        "If the target is Large or smaller and grappled, the grapple ends and it is swallowed.",
    ],
)
def test_a_hold_that_needs_a_charge_or_is_only_supposed_does_not_come_with_a_hit(rest):
    assert block_with(f"{HIT}. {rest}").stats["attacks"] == [HOOK]


@pytest.mark.parametrize("title", ["Coil.", "**Coil.**"])
def test_a_converters_short_form_of_a_save_begins_an_action_of_its_own(title):
    coil = "str DC 15, one Large or smaller creature. The target has the Grappled condition (escape DC 14)."
    block = block_with(f"{HIT}.\n{title} {coil}")
    power = {"escape_dc": 14, "largest": "large", "save_dc": 15, "save_with": "strength"}
    assert (block.stats["attacks"], block.stats["power"]) == ([HOOK], power)


def test_a_hold_with_both_hooks_needs_only_a_hit():
    block = block_with(
        f"{HIT}. If the target is Small or smaller, it is grappled (escape DC 14) from both hooks."
    )
    assert block.stats["attacks"][0]["grapples"] == {"escape_dc": 14, "largest": "small", "at_most": 1}


def test_a_hold_that_a_trait_gives_has_the_attacks_terms_too():
    glue = "Glue. A Small or smaller creature stuck to it is also grappled (escape DC 14).\n"
    stuck = (
        ", and the target is subjected to its Glue trait. Until this grapple ends, the target is restrained."
    )
    _, holding = block_with(glue + HIT + stuck).stats["attacks"]
    assert holding["grapples"] == {"escape_dc": 14, "largest": "small", "restrains": True}


@pytest.mark.parametrize(
    ("sentence", "name", "damage"),
    [
        (
            "It can grapple the target (escape DC 15) instead of dealing the bludgeoning damage.",
            "grapple",
            "1d6",
        ),
        (
            "Instead of dealing bludgeoning damage, it can grapple the target (escape DC 15).",
            "grapple",
            "1d6",
        ),
        ("In place of the damage, it can grapple the target (escape DC 15).", "grapple", None),
        ("It can grapple the target (escape DC 15) instead of dealing its damage.", "grapple", None),
        (
            "It can grapple the target (escape DC 15). It does this instead of dealing damage.",
            "grapple",
            None,
        ),
        ("It can grapple the target (escape DC 15) instead of dealing its normal damage.", "grapple", None),
        (
            "If both Pincer attacks hit the same target, it is grappled (escape DC 15).",
            "second hit",
            "2d6+4+1d6",
        ),
    ],
)
def test_a_grapple_that_is_a_form_of_the_attack_keeps_the_damage_that_is_left(sentence, name, damage):
    text = re.sub(r"If the target is Medium.*", sentence, FIFTH_2014)
    plain, grappling, _ = stats_of(text, "dnd5e")["attacks"]
    assert plain == {"name": "Pincer", "bonus": 7, "damage": "2d6+4+1d6"}
    assert (grappling["name"], grappling.get("damage")) == (f"Pincer ({name})", damage)
    assert grappling["grapples"] == {"escape_dc": 15}


def test_other_damage_against_one_who_is_already_held_makes_no_second_form():
    more = "(escape DC 15). If it is already grappled, it takes 9 (2d8) acid damage instead of the slashing damage."
    assert stats_of(FIFTH_2014.replace("(escape DC 15).", more), "dnd5e") == stats_of(FIFTH_2014, "dnd5e")


def test_what_is_only_escaped_like_a_grapple_is_none_and_is_told_of():
    worn = "It can be doffed as if escaping from a grapple (escape DC 15)."
    roster = read(re.sub(r"If the target is Medium.*", worn, FIFTH_2014), "dnd5e")
    assert "grapples" not in roster.combatants[0]["stats"]["attacks"][0]
    assert "no grapple was understood" in " ".join(roster.assumed)


def test_leave_to_try_a_grapple_is_no_hold():
    block = block_with(f"{HIT}, and the creeper may then try to grapple the target.")
    assert (block.stats["attacks"], block.left_out) == ([HOOK], ["the rest of Hook"])


@pytest.mark.parametrize(
    ("way_out", "terms"),
    [("It can escape the grapple", {"escape_dc": 13}), ("Once swallowed, it can escape", {})],
)
def test_an_escape_dc_in_a_sentence_of_its_own_must_be_the_grapples(way_out, terms):
    action = f"{HIT}, and the target is grappled. {way_out} with a successful DC 13 Strength check."
    assert block_with(action).stats["attacks"][0]["grapples"] == terms

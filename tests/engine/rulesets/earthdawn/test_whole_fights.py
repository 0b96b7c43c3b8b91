import re

import pytest

from tests.engine.random_play import example_table, play_randomly
from tests.engine.rulesets.earthdawn.crypt import crypt
from tussle.projections.result import step_result

FIGHT = [
    ("mica", "grapple", "ghoul", {"rolls": {"attack": 9000, "control": 9000}}),
    ("mica", "override", "ghoul", {"control": 1}),
    ("ghoul", "escape", None, {"rolls": {"escape": 3}}),
    ("ghoul", "break_free", None, {"rolls": {"attack": 20, "control": 3}}),
    ("mica", "drag", "ghoul", {"rolls": {"attack": 9000}}),
    ("wight", "pry_loose", "mica", {"ally": "ghoul", "rolls": {"attack": 20, "escape": 3}}),
    ("mica", "override", "ghoul", {"control": 9000}),
    ("mica", "cause_pain", "ghoul", {"rolls": {"attack": 20, "resist": 3}}),
    ("mica", "take_item", "ghoul", {"item": "key", "rolls": {"attack": 20}}),
    ("mica", "takedown", "ghoul", {"rolls": {"attack": 20, "knockdown": 3}}),
    ("brand", "attack", "ghoul", {"rolls": {"attack": 20, "damage": 9000}}),
    ("mica", "stand", None, {}),
    ("mica", "release", None, {}),
    ("ghoul", "grab_and_bite", "mica", {}),
    ("mica", "test", None, {"step": 9}),
    ("mica", "teleport", None, {}),
    (None, "initiative", None, {"rolls": {"ghoul": 3}}),
    (None, "next_turn", None, {}),
    ("ghoul", "act", None, {"name": "Howl", "step": 9, "karma": ["act"]}),
    ("ghoul", "attack", "mica", {"using": "amulet", "rolls": {"attack": 20, "damage": 3}}),
    ("mica", "attack", "ghoul", {"avoid": True, "rolls": {"attack": 9000, "avoid_blow": 3, "damage": 3}}),
    ("mica", "attack", "ghoul", {"against": "mystic", "damage_step": 3, "rolls": {"attack": 9000}}),
    (None, "adjust", "ghoul", {"damage": 9000, "wounds": 1, "karma": -1}),
    (None, "next_round", None, {}),
]
GHOUL = {"items": ["amulet"], "attacks": [{"name": "amulet", "step": 7750, "damage_step": 7750}]}


def test_every_maneuver_can_be_undone_and_redone():
    table = crypt(
        ghoul=GHOUL
        | {"items": ["key"], "wound_threshold": 9, "avoid_blow_step": 9, "karma_points": 5, "death": 9500}
    )
    for actor, do, target, parameters in FIGHT[1:]:
        before = table.chronicle.state
        table.do(actor, do, target, **parameters)
        after = table.chronicle.state
        table.gm("undo")
        assert table.chronicle.state == before, do
        table.gm("redo")
        assert table.chronicle.state == after, do


def test_no_stat_of_a_hidden_combatant_is_told_to_a_spectator():
    steps = ("strength", "unarmed", "control", "escape", "knockdown", "toughness", "initiative", "avoid_blow")
    stats = [*(f"{each}_step" for each in steps), "physical_defense", "physical_armor", "wound_threshold"]
    stats += ["mystic_armor", "karma_points", "unconsciousness", "death"]
    table = crypt(ghoul=dict.fromkeys(stats, 7750) | GHOUL | {"hidden": True})
    for actor, do, target, parameters in FIGHT:
        table.do(actor, do, target, **parameters)

    def told(role):
        return " ".join(line for act in table.encounter.seen_by(role).acts for line in step_result(act).lines)

    assert "7750" in told("gm")
    assert re.findall(r"\b77\d\d\b|amulet", told("spectator")) == []


def test_the_options_against_a_hidden_combatant_state_no_stat():
    table = crypt(ghoul={"hidden": True, "strength_step": 15500, "items": ["amulet"]})
    assert re.findall(r"7750|15500|amulet", str(table.options("mica", "spectator"))) == []


def positions_follow_from_control(table):
    for each in table.state.combatants.values():
        strength, holds = each["stats"]["strength_step"], {}
        for holder, control in each["control_against"].items():
            fits = {
                "immobilized": control > strength,
                "pinned": control == strength,
                "clinched": control >= strength / 2,
                "grappled": control >= 1,
            }
            holds[holder] = next(position for position in fits if fits[position])
        assert each["positions"] == holds
        assert each["modifiers"]["movement_action"] <= each["modifiers"]["action"] <= 0
        assert holds or not each["pry_bonus"]


@pytest.mark.parametrize(
    ("seed", "options"),
    list(enumerate([{}, {"modifiers": "result", "pinned_action_penalty": -5}, {"strict_turns": True}], 20)),
)
def test_positions_follow_from_control_all_through_random_play(seed, options):
    play_randomly(example_table("earthdawn", seed, **options), seed, invariant=positions_follow_from_control)

"""A scenario as people write it means what the tidy one does."""

import json

import pytest

from tests.table import RULESETS
from tussle.adapters.cli import main
from tussle.adapters.formats.scenario import ScenarioFileError, load_scenario, open_scenario
from tussle.engine.rulesets import example_path

CAST = """ruleset: Earthdawn
combatants:
  - {name: Old Mica, stats: {Strength Step: "7", unarmedStep: 12.0, physical-defense: 9}}
  - {Name: 7, hidden: yes, stats: {strength_step: 6, unarmed_step: 8, physical_defense: 7, items: [007, 1.10]}}
"""


@pytest.fixture
def saved(tmp_path):
    def save(text, name="f.yaml"):
        (tmp_path / name).write_text(text, "utf-8")
        return tmp_path / name

    return save


def test_a_set_up_is_brought_to_the_rulesets_types_and_spellings(saved):
    scenario = load_scenario(saved(CAST + "Title: 1984\noptions: {Clinch: Over Half, strict turns: 'No'}"))
    assert (scenario["ruleset"], scenario["title"]) == ("earthdawn", "1984")
    assert scenario["options"] == {"clinch": "over_half", "strict_turns": False}
    mica, seven = scenario["combatants"]
    assert json.dumps(mica["stats"]) == '{"strength_step": 7, "unarmed_step": 12, "physical_defense": 9}'
    assert (seven["name"], seven["hidden"], seven["stats"]["items"]) == ("7", True, ["007", "1.10"])


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("{Do: Take Item, target: 7, item: 007}", {"do": "take_item", "target": "7", "item": "007"}),
        (
            "{do: grapple, One Handed: 'yes', note: True}",
            {"do": "grapple", "one_handed": True, "note": "True"},
        ),
        ("{do: grapple, karma: Attack}", {"do": "grapple", "karma": ["attack"]}),
        (
            "{do: grapple, rolls: {a: '13', b: [8, 3], c: [['8', 3], '5'], d: '8, 3', e: 8+3}}",
            {"do": "grapple", "rolls": {"a": 13, "b": [8, 3], "c": [[8, 3], 5], "d": "8, 3", "e": "8+3"}},
        ),
        (
            "{do: Insert, before: '1', command: {do: Cause Pain, modifiers: {attack: '−2'}}}",
            {"do": "insert", "before": 1, "command": {"do": "cause_pain", "modifiers": {"attack": -2}}},
        ),
        (
            "{do: amend, set: {One Handed: no, step: }}",
            {"do": "amend", "set": {"one_handed": False, "step": None}},
        ),
        ("{do: correct, stats: {Wounds: '2'}}", {"do": "correct", "stats": {"wounds": 2}}),
        (
            "{do: add, combatant: {name: 8, stats: {Wounds: '2'}}}",
            {"do": "add", "combatant": {"name": "8", "stats": {"wounds": 2}}},
        ),
        ("{do: test, step: '1.000', Colour: 007}", {"do": "test", "step": "1.000", "Colour": 7}),
        (
            "{do: Test, step: '7', Expect: {Refused: Invalid}}",
            {"do": "Test", "step": "7", "expect": {"refused": "invalid"}},
        ),
    ],
)
def test_a_step_is_read_as_it_was_meant_or_else_left_as_typed(saved, typed, meant):
    assert load_scenario(saved(f"{CAST}steps:\n  - {typed}"))["steps"] == [meant]


EXPECTING = """steps:
  - actor: old mica
    do: Grapple
    target: 7
    rolls: {Attack: "8", Control: 7}
    expect:
      Outcome: Success
      rolls: {Attack: {result: "8", roller: Old Mica}}
      combatants: {7: {name: 7, position: Grappled, Control Against: {Old Mica: "1"}}}
  - {do: remove, target: Old Mica}
  - do: add
    combatant: {name: Old Mica, stats: {strength_step: 3, unarmed_step: 3, physical_defense: 3}}
    expect: {combatants: {Old Mica: {stats: {Strength Step: "3"}}}}
  - {do: initiative, rolls: {Old Mica: 9, 7: 2}, expect: {scene: {initiative: [Old Mica, 7]}}}
"""


def test_an_expectation_may_use_names_and_is_still_checked(saved, capsys):
    assert main(["run", str(saved(CAST + EXPECTING))]) == 0
    assert main(["run", str(saved(CAST + EXPECTING.replace('Mica: "1"', 'Mica: "2"')))]) == 1
    assert "line 13: step 1: combatants.7.control_against.old-mica: expected 2" in capsys.readouterr().err


def test_a_game_and_a_limb_may_go_by_their_titles(saved):
    text = '{"ruleset": "Naruto World", "combatants": [{"name": 7, "stats": {"STR": "9", "knows": ["Arm Lock"]}}]}'
    assert load_scenario(saved(text, "f.json")) == {
        "ruleset": "naruto_world",
        "combatants": [{"name": "7", "stats": {"str": 9, "knows": ["arm_lock"]}}],
    }
    text = 'ruleset = "HIBRID"\n[[steps]]\ndo = "Damage"\nlimb = "Left Arm"'
    assert load_scenario(saved(text, "f.toml"))["steps"] == [{"do": "damage", "limb": "left_arm"}]


def test_two_spellings_of_one_key_are_a_repeated_key(saved):
    with pytest.raises(ScenarioFileError, match="line 7: The key 'Strict Turns' is repeated"):
        load_scenario(saved(CAST + "options:\n  strict_turns: true\n  Strict Turns: false"))


def test_a_key_keeps_its_line_under_its_proper_spelling(saved):
    source = open_scenario(saved(CAST + "Options:\n  dice: manual\n  Strict Turns: maybe"))
    assert source.place_of("options.strict_turns").endswith("line 7")


def in_quotes(value):
    if isinstance(value, dict):
        return {key.replace("_", " ").title(): in_quotes(inner) for key, inner in value.items()}
    if isinstance(value, list):
        return list(map(in_quotes, value))
    return str(value) if isinstance(value, int) else value


@pytest.mark.parametrize("name", RULESETS)
def test_each_example_plays_with_every_key_capitalised_and_every_number_in_quotes(saved, name):
    assert main(["run", str(saved(json.dumps(in_quotes(load_scenario(example_path(name)))), "f.json"))]) == 0

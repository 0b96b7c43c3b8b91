import json

import pytest

from tests.adapters.formats.roster.test_spreadsheets import CLEAN, read
from tussle.adapters.formats.roster import read_roster
from tussle.engine.api import BaseStats, Doubt, Reading, Ruleset, StatBlock, StatNames
from tussle.engine.validation.refusals import InvalidError

SHAPES = {
    "a list": CLEAN,
    "a scenario": {"ruleset": "earthdawn", "combatants": CLEAN, "steps": []},
    "flat": [{**{key: each[key] for key in each if key != "stats"}, **each["stats"]} for each in CLEAN],
    "by name": {each["name"]: {key: each[key] for key in each if key != "name"} for each in CLEAN},
}


@pytest.mark.parametrize("shape", SHAPES)
def test_json_gives_its_combatants(shape):
    assert read(json.dumps(SHAPES[shape])).combatants == CLEAN


def test_a_scenario_in_yaml_gives_its_combatants_in_the_games_spelling():
    scenario = "ruleset: hibrid\ncombatants:\n  - {Name: 007, stats: {Grapple: '+2'}}"
    assert read(scenario, "hibrid").combatants == [{"name": "007", "stats": {"grapple": 2}}]


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ('[{"name": "Mica",\n"stats": }]', "Line 2: This is not JSON"),
        ('[{"name": "Mica", "stats": {"strength_step": 7}}]', r"Entry 1 \(Mica\): unarmed_step"),
        ('[{"name": 5, "stats": []}]', "Entry 1"),
        ('{"ruleset": "hibrid", "combatants": [{"name": "Mica"}]}', "not for earthdawn"),
        ('{"name": "Mica", "system": {"abilities": {}}}', "JSON of a shape"),
        ("[]", "0 combatants"),
    ],
)
def test_bad_json_is_refused_with_the_place_and_the_cause(text, said):
    with pytest.raises(InvalidError, match=said):
        read(text)


def test_a_game_reads_its_own_creatures_and_a_faulty_one_is_in_the_way_only_if_picked():
    class Stats(BaseStats):
        might: int

    def creature(record):
        readings = [Reading(each, each, {"might": record[each]}) for each in ("calm", "angry")]
        fault = "" if record["calm"] else "It has no might."
        return StatBlock(record["title"], 0, {}, doubts=[Doubt("mood", "Which?", readings)], fault=fault)

    rules = type("Homebrew", (Ruleset,), {"stats": Stats, "stat_names": StatNames(json_creature=creature)})()
    data = b'[{"title": "Bear", "calm": 3, "angry": 5}, {"title": "Mist", "calm": 0, "angry": 0}]'
    with pytest.raises(InvalidError, match="Entry 2: It has no might"):
        read_roster(data, rules)
    assert [each.id for each in read_roster(data, rules, answers={"pick": "bear"}).questions] == ["bear_mood"]
    picked = read_roster(data, rules, answers={"pick": "bear", "bear_mood": "angry"})
    assert picked.combatants == [{"name": "Bear", "stats": {"might": 5}}]

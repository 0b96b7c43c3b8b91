import pytest

from tussle.engine.encounter.scenario import unmet

RESULT = {
    "outcome": "success",
    "refused": None,
    "rolls": {"attack": {"result": 1}},
    "state": {"round": 2, "combatants": {"a": {"items": ["key"], "holds": {}}}},
}


@pytest.mark.parametrize(
    "expect", [None, {}, {"round": 2, "outcome": "success"}, {"combatants": {"a": {"holds": {}}}}]
)
def test_maps_match_on_the_keys_given(expect):
    assert unmet(expect, RESULT) == []


@pytest.mark.parametrize(
    ("expect", "miss"),
    [
        ({"rolls": {}}, 'rolls: expected {}, got {"attack":{"result":1}}'),
        ({"combatants": {"a": {"items": []}}}, 'combatants.a.items: expected [], got ["key"]'),
        ({"rolls": {"attack": {"result": True}}}, "rolls.attack.result: expected true, got 1"),
        ({"rund": 2}, "rund: expected 2, but there is no such field"),
        ({"refused": "illegal"}, 'refused: expected "illegal", got null'),
    ],
)
def test_a_miss_names_its_place(expect, miss):
    assert unmet(expect, RESULT) == [miss]

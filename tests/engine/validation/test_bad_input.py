import pytest

from tests.fights import BITE, CELLAR, GHOUL, MICA, cellar
from tests.table import RULESETS, Table
from tussle.engine.encounter.scenario import read_scenario
from tussle.engine.validation.names import find_combatant
from tussle.engine.validation.refusals import InvalidError
from tussle.events.state import Combatant, State

GRAPPLE = {"do": "grapple", "actor": "mica", "target": "ghoul"}


@pytest.mark.parametrize(
    ("command", "field", "says"),
    [
        ({}, "do", "do must name what to do"),
        (GRAPPLE | {"do": "graple"}, "do", "Did you mean 'grapple'?"),
        (GRAPPLE | {"target": "gohul"}, "target", "Did you mean 'ghoul'?"),
        (GRAPPLE | {"onehanded": True}, "onehanded", "Did you mean 'one_handed'?"),
        (GRAPPLE | {"one_handed": "yes"}, "one_handed", 'must be true or false, not "yes"'),
        (GRAPPLE | {"rolls": {"atack": 3}}, "rolls.atack", "Did you mean 'attack'?"),
        (GRAPPLE | {"rolls": {"attack": 2.5}}, "rolls.attack", "must be a whole number"),
        (GRAPPLE | {"rolls": {"attack": True}}, "rolls.attack", "must be a whole number"),
        (GRAPPLE | {"rolls": {"attack": 10**30}}, "rolls.attack", "1,000,000"),
        (GRAPPLE | {"modifiers": {"damage": 1}}, "modifiers.damage", "Unknown roll"),
        (GRAPPLE | {"spend": [{"gain": "nobody"}]}, "spend[0].gain", "Unknown combatant"),
        (GRAPPLE | {"spend": [{"gian": "ghoul"}]}, "spend[0].gian", "Did you mean 'gain'?"),
        ({"do": "grapple", "target": "ghoul"}, "actor", "actor is missing"),
        (
            {"do": "set_stats", "target": "mica", "stats": {"strenght_step": 3}},
            "stats.strenght_step",
            "strength_step",
        ),
        ({"do": "add", "combatant": {"name": "Rat"}}, "combatant.stats.strength_step", "is missing"),
        ({"do": "add", "combatant": {"id": "mica", "stats": MICA}}, "combatant.id", "already"),
        ({"do": "condition", "target": "mica", "add": "haried"}, "add", "Did you mean 'harried'?"),
        ({"do": "undo", "ruling": 9}, "ruling", "There is no ruling 9"),
        ({"do": "undo", "ruling": "1"}, "ruling", "must be a whole number"),
    ],
)
def test_a_malformed_command_names_the_field_and_the_fix(command, field, says):
    table = cellar()
    with pytest.raises(InvalidError) as refused:
        table.send(command)
    assert refused.value.field == field
    assert says in refused.value.message
    assert table.chronicle.history.next_number == 1


def nested(depth):
    value = []
    for _ in range(depth):
        value = [value]
    return value


@pytest.mark.parametrize(
    "command", [[], "grapple", None, BITE | {"note": nested(5000)}, BITE | {"note": "\ud800"}]
)
def test_what_is_not_a_command_at_all_is_invalid(command):
    with pytest.raises(InvalidError):
        cellar().send(command)


@pytest.mark.parametrize(
    ("change", "says"),
    [
        ({"ruleset": "earthdown"}, "Did you mean 'earthdawn'?"),
        ({"combatants": []}, "combatants must be a list of 1 to 100"),
        ({"combatants": [{"stats": MICA}]}, "combatants[0]: A combatant needs a name or an id."),
        ({"step": []}, "Did you mean 'steps'?"),
    ],
)
def test_a_malformed_scenario_names_the_place(change, says):
    with pytest.raises(InvalidError) as refused:
        read_scenario(CELLAR | change, RULESETS)
    assert says in refused.value.message


def test_a_name_is_found_however_its_case_and_quotes_are_typed():
    table = Table("earthdawn", a=MICA | {"name": "T’skrang “Zoë” 影"}, b=GHOUL)
    table.do('t\'skrang "Zoë" 影', "Grab and Bite", "B")
    assert table["b"]["control_against"] == {"a": 1}


def test_a_name_that_two_share_is_asked_about():
    """Namesakes are numbered as they enter, but those that the first release stored were not."""
    state = State(combatants={who: Combatant(name="Ghoul", side=who) for who in "ab"})
    with pytest.raises(InvalidError, match="could be a or b"):
        find_combatant(state, "Ghoul", "target")


def test_an_illegal_maneuver_says_what_is_missing_and_what_is_possible():
    table = cellar()
    table.do("mica", "grab_and_bite", "ghoul")
    message = table.refusal("mica", "cause_pain", "ghoul")
    assert message.startswith("Cause Pain needs ghoul Clinched: 1 more Control. mica can: grapple, drag,")

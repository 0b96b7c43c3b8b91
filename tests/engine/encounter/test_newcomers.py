import pytest

from tests.engine.play.rest_of_the_fight.scuffle import RULESETS, scuffle
from tests.engine.proof.forgery import report_on
from tussle.engine.validation.refusals import InvalidError


def added(table, *combatants):
    before = set(table.state.combatants)
    now = table.gm("add", combatants=list(combatants)).state.combatants
    return {who: each["name"] for who, each in now.items() if who not in before}


def test_namesakes_are_numbered_and_one_side_has_one_spelling():
    table = scuffle()
    crew = [{"name": "Ghoul", "side": "Horrors"}, {"name": "ghoul", "side": "horrors"}, {"name": "Ghoul 2"}]
    assert added(table, *crew) == {"ghoul": "Ghoul", "ghoul-2": "ghoul 3", "ghoul-2-2": "Ghoul 2"}
    assert added(table, {"name": "Ghoul", "side": " HORRORS"}) == {"ghoul-3": "Ghoul 4"}
    assert {table[who]["side"] for who in ("ghoul", "ghoul-2", "ghoul-3")} == {"Horrors"}


@pytest.mark.parametrize("newcomer", [{"name": "Assassin"}, {"name": "cy", "hidden": True}])
@pytest.mark.parametrize("how", ["add", "insert", "amend"])
def test_the_id_of_someone_who_has_gone_passes_to_nobody_else(how, newcomer):
    table, add = scuffle(), {"do": "add", "combatant": {"id": "cy", **newcomer}}
    table.gm("remove", target="cy")
    table.gm("next_round")
    table.send(
        {
            "add": add,
            "insert": {"do": "insert", "before": 3, "command": add},
            "amend": {"do": "amend", "ruling": 3, "set": add},
        }[how]
    )
    assert len(table.state.combatants) == 3
    assert "cy" not in table.state.combatants
    assert report_on(table.records, rulesets=RULESETS).ok


def test_someone_who_comes_back_or_is_amended_keeps_their_id_and_name():
    table = scuffle()
    table.gm("remove", target="cy")
    assert added(table, {"id": "cy", "name": "Cy"}) == {"cy": "Cy"}
    table.gm("amend", ruling=3, set={"combatants": [{"name": "Cy", "stats": {"hp": 4}}]})
    assert (table["cy"]["name"], table["cy"]["stats"]) == ("Cy", {"hp": 4})


def test_a_creature_is_picked_by_name_and_its_figures_are_stored():
    table = scuffle()
    crabs = added(table, {"creature": "giant crab"}, {"creature": "Giant Crab", "stats": {"hp": 20}})
    assert crabs == {"giant-crab": "Giant Crab", "giant-crab-2": "Giant Crab 2"}
    stored = table.chronicle.history.order[-1].command["combatants"]
    assert [(each["stats"]["hp"], len(each["stats"]["attacks"])) for each in stored] == [(13, 1), (20, 1)]
    assert "creature" not in stored[0]
    with pytest.raises(InvalidError, match="Giant Crab"):
        added(table, {"creature": "Giant Carb"})

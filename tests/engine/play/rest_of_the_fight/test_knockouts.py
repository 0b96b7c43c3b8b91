import pytest

from tests.engine.play.rest_of_the_fight.scuffle import scuffle


@pytest.mark.parametrize(
    "command",
    [
        {"do": "adjust", "target": "bo", "damage": 7},
        {"do": "set_stats", "target": "bo", "stats": {"hp": 3}},
        {"do": "condition", "target": "bo", "add": "dead"},
    ],
)
def test_whoever_is_out_lets_go_and_cannot_act_until_it_is_undone(command):
    table = scuffle()
    table.gm("adjust", target="bo", damage=3)
    before = table.state.combatants
    table.send(command)
    assert table["al"]["position"] == "free"
    assert not any(each.legal for each in table.options("bo"))
    table.gm("undo")
    assert table.state.combatants == before


def test_whoever_is_out_can_still_be_held():
    table = scuffle()
    table.do("bo", "attack", "al", using="Kick")
    assert (table["al"]["conditions"], table["al"]["position"]) == (["unconscious"], "held")


def test_healing_wakes_and_the_gms_word_holds_until_a_threshold_is_crossed_again():
    table = scuffle()
    table.gm("adjust", target="cy", damage=10)
    table.gm("adjust", target="cy", damage=-1)
    assert table["cy"]["conditions"] == []
    table.gm("adjust", target="cy", damage=1)
    table.gm("condition", target="cy", remove="unconscious")
    table.gm("adjust", target="cy", damage=1)
    assert table["cy"]["conditions"] == []

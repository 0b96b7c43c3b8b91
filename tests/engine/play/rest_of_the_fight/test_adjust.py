import pytest

from tests.engine.play.rest_of_the_fight.scuffle import scuffle
from tussle.engine.validation.refusals import ForbiddenError, InvalidError


def test_damage_and_counters_move_both_ways_and_stop_at_0():
    table = scuffle()
    table.gm("adjust", target="al", damage=6, luck=2)
    table.gm("adjust", target="al", damage=-2, luck=-1)
    assert (table["al"]["damage"], table["al"]["luck"]) == (4, 1)
    table.gm("adjust", target="al", damage=-30, luck=-30)
    assert (table["al"]["damage"], table["al"]["luck"]) == (0, 0)
    assert table.gm("undo", ruling=2).revised.changed == [3, 4]


def test_it_is_the_gms_and_must_change_something():
    with pytest.raises(ForbiddenError):
        scuffle().send({"do": "adjust", "target": "al", "damage": -1}, "player:al")
    with pytest.raises(InvalidError, match="luck"):
        scuffle().gm("adjust", target="al")


def test_a_hidden_combatants_counter_is_sealed_unless_it_is_open():
    table = scuffle(hidden=True)
    table.gm("adjust", target="bo", luck=777, breath=555)
    seen = repr(table.encounter.seen_by("spectator").acts[-1])
    assert ("777" in seen, "555" in seen) == (False, True)

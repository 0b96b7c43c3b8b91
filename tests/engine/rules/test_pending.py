import pytest

from tests.table import Table
from tussle.engine.validation.refusals import IllegalError
from tussle.projections.summary import Tries, summary


def waiting_suplex():
    ninja = {"str": 60, "dex": 30, "agi": 30, "knows": ["suplex", "reversal"]}
    table = Table("naruto_world", options={"fatigue": False}, kuma=ninja, sora=ninja)
    table.do("kuma", "grab", "sora", undefended=True)
    table.do("kuma", "suplex", rolls={"damage": 10})
    return table


def test_a_move_that_waited_is_counted_by_how_it_ended():
    table = waiting_suplex()
    assert summary(table.chronicle).combatants["kuma"].maneuvers["suplex"] == Tries(1, 0, 1)
    table.do("sora", "pass")
    assert summary(table.chronicle).combatants["kuma"].maneuvers["suplex"] == Tries(1, 1, 0)


def test_a_roll_that_came_with_a_waiting_move_is_amended_where_it_fell():
    table = waiting_suplex()
    table.gm("amend", ruling=2, set={"rolls": {"damage": 20}})
    table.do("sora", "pass")
    with pytest.raises(IllegalError, match="Amend the ruling that shows that roll"):
        table.gm("amend", ruling=2, set={"rolls": {"damage": 50}})
    assert table["sora"]["damage"] == 20


@pytest.mark.parametrize("ending", [{"do": "pass", "actor": "sora"}, {"do": "remove", "target": "sora"}])
def test_a_secret_move_stays_secret_while_it_waits_and_however_the_wait_ends(ending):
    table = waiting_suplex()
    table.gm("undo")
    table.do("kuma", "suplex", secret=True, rolls={"damage": 1}, modifiers={"damage": 7711})
    first = len(table.chronicle.acts) - 1
    assert "uplex" not in str(
        [each.reason for each in table.options("sora", "player:sora") if each.do != "suplex"]
    )
    table.send(ending, by="player:sora" if ending["do"] == "pass" else "gm")
    seen = str([act.events for act in table.encounter.seen_by("player:sora").acts[first:]])
    assert ("uplex" in seen, "7711" in seen, "Secret Move" in seen) == (False, False, True)

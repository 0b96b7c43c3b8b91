import pytest

from tests.fights import BITE, GHOUL, MICA
from tests.table import Table
from tussle.engine.play.holds import Hold, holds
from tussle.engine.rules.positions import PositionTable


def listed(table, role="gm"):
    return holds(table.rules, table.chronicle.state, role)


def test_each_of_two_mutual_holds_has_its_own_distance_unless_that_is_hidden():
    table = Table("earthdawn", mica=MICA, ghoul=GHOUL | {"hidden": True})
    table.send(BITE)
    table.do("mica", "override", "ghoul", control=2)
    assert [(hold.combatant, hold.next, hold.distance) for hold in listed(table)] == [
        ("mica", "clinched", "3 more Control"),
        ("ghoul", "pinned", "2 more Control"),
    ]
    assert [hold.distance for hold in listed(table, "player:mica")] == ["3 more Control", None]


def test_a_mirrored_pair_is_listed_once_from_the_leaders_side():
    table = Table("hibrid", ana={}, bo={})
    table.do("bo", "override", "ana", position="deuce")
    assert len(listed(table)) == 1
    table.do("bo", "override", "ana", position="advantage")
    assert listed(table) == [
        Hold(combatant="bo", opponent="ana", position="advantage", next="game", distance="one Win")
    ]


def test_a_track_that_is_given_must_have_each_held_position_once():
    with pytest.raises(ValueError, match="each position"):
        PositionTable({"pinned": "", "held": "", "free": ""}, [], track=["held"])

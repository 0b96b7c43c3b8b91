import pytest

from tests.fights import GHOUL, MICA, robbed_ghoul
from tests.first_engine import first_engine
from tests.projections.viewing import views_of
from tests.table import Table
from tussle.adapters.conformance.laws import check_export_verifies
from tussle.engine.validation.refusals import IllegalError, InvalidError
from tussle.projections.audit import audit_trail


def disputed(ruling=1):
    table = robbed_ghoul()
    result = table.send({"do": "dispute", "ruling": ruling, "reason": "I had cover"}, by="player:ghoul")
    assert result.ruling is None
    return table


def fates(table, ruling=1):
    return [(each.status, each.answer) for each in views_of(table.reloaded().chronicle)[ruling].disputes]


def test_a_dispute_is_open_and_takes_no_ruling_number():
    table = disputed()
    [dispute] = audit_trail(table.chronicle)[1].disputes
    assert (dispute.by_name, dispute.reason, dispute.status) == ("ghoul's player", "I had cover", "open")
    assert table.gm("next_round").ruling == 4


def test_the_gm_upholds_the_ruling_once():
    table = disputed()
    table.gm("uphold", ruling=1, reason="Not from there")
    assert fates(table) == [("upheld", "Not from there")]
    with pytest.raises(IllegalError, match="no open dispute"):
        table.gm("uphold", ruling=1)


@pytest.mark.parametrize(
    "revision",
    [
        {"do": "undo", "ruling": 1},
        {"do": "amend", "ruling": 1, "set": {"modifiers": {"attack": -2}}},
        {"do": "rewind", "ruling": 1},
    ],
)
def test_a_revision_that_names_the_ruling_closes_its_dispute(revision):
    table = disputed()
    table.send(revision | {"reason": "Fair"})
    assert fates(table) == [("revised", "Fair")]


def test_a_revision_that_keeps_the_ruling_leaves_its_dispute_open():
    table = disputed(3)
    table.gm("undo", ruling=1)
    assert fates(table, 3) == [("open", None)]


def test_a_ruling_can_be_disputed_after_the_end_and_the_end_still_undone():
    table = robbed_ghoul()
    table.gm("end")
    table.send({"do": "dispute", "ruling": 2, "reason": "That die is wrong"}, by="player:ghoul")
    table.gm("undo")
    assert (table.state.ended, fates(table, 2)) == (False, [("open", None)])


def test_a_dispute_needs_a_reason_a_ruling_that_is_not_struck_and_is_raised_once():
    table = disputed()
    table.gm("undo")
    for ruling, reason, error in [
        (2, " ", InvalidError),
        (3, "No", IllegalError),
        (1, "Again", IllegalError),
    ]:
        with pytest.raises(error):
            table.send({"do": "dispute", "ruling": ruling, "reason": reason}, by="player:ghoul")


def test_a_dispute_stays_open_through_revisions_that_leave_the_ruling_as_it_was():
    table = disputed()
    table.gm("amend", ruling=1, set={"target": "ghoul"})
    assert fates(table) == [("open", None)]
    table.gm("undo", ruling=1)
    table.gm("redo")
    assert fates(table) == [("open", None)]


@pytest.mark.parametrize(
    ("revision", "ruling"),
    [
        ({"do": "undo", "ruling": 1}, 2),
        ({"do": "correct", "target": "ghoul", "stats": {"strength_step": 9}}, 1),
    ],
)
def test_a_ruling_that_is_voided_or_changed_in_passing_stays_disputed_with_a_warning(revision, ruling):
    table = disputed(ruling)
    [warning] = table.send(revision).warnings
    assert f"ruling {ruling}" in warning
    assert fates(table, ruling) == [("open", None)]
    check_export_verifies(table)


def test_a_dispute_outlives_the_undo_and_restore_of_an_earlier_ruling():
    table = disputed(2)
    table.gm("undo", ruling=1)
    table.gm("redo")
    table.gm("uphold", ruling=2)
    assert fates(table, 2) == [("upheld", None)]


def test_a_redo_reopens_the_dispute_even_if_the_ruling_comes_back_void():
    table = disputed(2)
    table.gm("undo", ruling=2, reason="Fair")
    table.gm("undo", ruling=1)
    table.gm("redo", ruling=2)
    assert fates(table, 2) == [("open", None)]


def test_only_amending_it_back_reopens_what_an_amendment_closed():
    table = disputed()
    table.gm("amend", ruling=1, set={"rolls": {"control": 25}})
    table.gm("undo", ruling=1)
    table.gm("redo")
    table.gm("amend", ruling=1, set={"rolls": {"control": 24}})
    assert fates(table) == [("revised", None)]
    table.gm("amend", ruling=1, set={"rolls": {"control": 19}})
    assert fates(table) == [("open", None)]
    check_export_verifies(table)


def test_a_player_sees_a_dispute_closed_by_an_amendment_that_is_hidden_from_them():
    table = Table("earthdawn", mica=MICA, ghoul=GHOUL)
    table.do("ghoul", "grapple", "mica", rolls={"attack": 2}, secret=True)
    table.send({"do": "dispute", "ruling": 1, "reason": "Why?"}, by="player:mica")
    table.gm("amend", ruling=1, set={"rolls": {"attack": 3}})
    [dispute] = table.encounter.seen_by("player:mica").history.entries[1].disputes
    assert dispute.status == "revised"


def test_the_first_engine_still_closes_a_dispute_in_passing():
    with first_engine():
        table = disputed(2)
    assert table.gm("undo", ruling=1).warnings == []
    assert fates(table, 2) == [("revised", None)]
    check_export_verifies(table)

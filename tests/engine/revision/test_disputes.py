import pytest

from tests.fights import robbed_ghoul
from tussle.engine.validation.refusals import IllegalError, InvalidError
from tussle.projections.audit import audit_trail
from tussle.projections.rulings import view_ruling


def disputed(ruling=1):
    table = robbed_ghoul()
    result = table.send({"do": "dispute", "ruling": ruling, "reason": "I had cover"}, by="player:ghoul")
    assert result.ruling is None
    return table


def fates(table, ruling=1):
    return [
        (each.status, each.answer)
        for each in view_ruling(table.reloaded().chronicle.history.entries[ruling]).disputes
    ]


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
        {"do": "correct", "target": "ghoul", "stats": {"strength_step": 9}},
    ],
)
def test_a_revision_that_changes_the_ruling_closes_its_dispute(revision):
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

import gc
import weakref

import pytest

from tests.fights import GHOUL, MICA, robbed_ghoul
from tests.table import Table
from tussle.engine.encounter.aggregate import Encounter
from tussle.engine.play.decision import Decision
from tussle.engine.validation.refusals import IllegalError
from tussle.events.facts import UnknownFact
from tussle.events.record import DamagedRecordError, Stored
from tussle.events.sealing import Draft
from tussle.projections.summary import summary


@pytest.mark.parametrize("hidden", [False, True])
def test_an_edited_record_is_damage_whether_the_edit_is_public_or_sealed(hidden):
    table = Table("earthdawn", mica=MICA, ghoul=GHOUL | {"hidden": hidden})
    edited = [record.encode().replace(b'"strength_step":4', b'"strength_step":5') for record in table.records]
    with pytest.raises(DamagedRecordError, match="at event 3, what is stored does not match its hash"):
        Encounter("table").load([Stored(seq, record) for seq, record in enumerate(edited, 1)])


def test_an_encounter_with_a_newer_kind_of_fact_is_read_but_not_ruled_on():
    table = robbed_ghoul()
    table._store(Decision([Draft(UnknownFact(line="Mica is tickled."))]), "gm")
    assert table.reloaded().chronicle.state.round == 2
    with pytest.raises(IllegalError, match="newer Tussle"):
        table.gm("next_round")


def test_an_encounter_that_is_dropped_is_freed_without_waiting_for_the_garbage_collector():
    encounter = robbed_ghoul().reloaded()
    summary(encounter.chronicle)
    credits = weakref.ref(encounter.chronicle.history._credits)
    gc.disable()
    try:
        del encounter
        assert credits() is None
    finally:
        gc.enable()

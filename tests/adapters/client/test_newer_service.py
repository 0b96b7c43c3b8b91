"""A service that is newer than the client sends types, fields and choices that it has not heard of."""

import json

import msgspec
import pytest

from tests.adapters.client.cellar import GRAPPLE, cellar
from tussle.adapters.client import Client, facts
from tussle.adapters.client.decoding import decode
from tussle.adapters.client.in_process_transport import InProcessTransport
from tussle.projections.result import StepResult

CHOICES = ("outcome", "source", "status", "kind", "verdict")


def newer(value):
    if isinstance(value, list):
        return [newer(each) for each in value]
    if not isinstance(value, dict):
        return value
    changed = {name: "novel" if name in CHOICES and each else newer(each) for name, each in value.items()}
    if value.get("type") == "combatant_added":
        changed["type"] = "combatant_summoned"
    return changed | ({"novelty": 1} if {*CHOICES, "seq", "version"} & value.keys() else {})


@pytest.fixture
def fight(monkeypatch):
    ask = InProcessTransport.send

    async def ask_a_newer(self, call):
        return json.dumps(newer(json.loads(await ask(self, call)))).encode()

    monkeypatch.setattr(InProcessTransport, "send", ask_a_newer)
    with Client.in_process() as client:
        yield client.create(cellar())


def test_results_and_views_keep_a_new_choice_as_text(fight):
    result = fight.do(GRAPPLE)
    assert (result.outcome, result.rolls["attack"].source, result.rolls["attack"].result) == (
        "novel",
        "novel",
        13,
    )
    fight.dispute(1, "Cover")
    assert fight.undo().revised.kept == []
    assert fight.rulings()[0].status == fight.audit()[1].kind == "novel"
    assert fight.replay()[-1].state == fight.state()
    assert "Cover" in fight.audit_as("text")


def test_the_live_state_stays_right_past_a_fact_that_the_client_cannot_read(fight):
    states = fight.states()
    assert next(states) == fight.state()
    assert fight.do(GRAPPLE).state == next(states)
    strange = next(event.fact for event in fight.events() if isinstance(event.fact, facts.UnknownFact))
    assert (strange.data["type"], "Mica" in strange.line) == ("combatant_summoned", True)


def test_an_answer_that_lacks_what_it_must_have_is_still_refused():
    with pytest.raises(msgspec.ValidationError, match="state"):
        decode(b'{"outcome": "novel"}', StepResult)

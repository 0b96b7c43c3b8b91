"""A refusal's complaint stands beside a form's field, so it has no path, wherever the request is nested."""

import msgspec
import pytest

from tussle.engine.validation.checking import read
from tussle.engine.validation.field_types import Positive
from tussle.engine.validation.refusals import Discreet, IllegalError, InvalidError


class Stats(msgspec.Struct):
    step: Positive


@pytest.mark.parametrize(
    ("stats", "tells_the_bound"), [({}, False), ({"step": "x"}, False), ({"step": 10**7}, True)]
)
def test_a_complaint_has_neither_the_path_nor_what_was_said_before_it(stats, tells_the_bound):
    with pytest.raises(InvalidError) as raised:
        read(stats, Stats, "stats")
    refused = raised.value.reworded("As ruling 3: ", within="command").refused
    assert refused.message == f"As ruling 3: {raised.value.message}"
    assert refused.field == "command.stats.step"
    assert refused.complaint.startswith("Give a whole number")
    assert ("1,000,000" in refused.complaint) == tells_the_bound


def test_a_complaint_gives_away_no_more_than_its_message():
    discreet = Discreet(("gm",), "rolls.attack: it is hidden.")
    refusal = InvalidError("rolls.attack: it is 2d10.", field="rolls.attack", discreet=discreet)
    for each in refusal, refusal.reworded("As ruling 3: ", within="set"):
        assert each.as_told_to("gm").complaint == "It is 2d10."
        assert each.as_told_to("spectator").complaint == "It is hidden."


def test_a_message_with_no_path_needs_no_complaint():
    assert IllegalError("Mica holds nobody.").refused.complaint is None

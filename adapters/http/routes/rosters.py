"""Combatants from a spreadsheet or stat blocks."""

import asyncio

from tussle.adapters.formats.roster import MOST_BYTES, Roster, read_roster
from tussle.adapters.formats.roster.answers import read_answers
from tussle.adapters.http.parameters import Parameter
from tussle.adapters.http.route import Answer, Body, Call, Route, answer
from tussle.engine.validation.refusals import unknown

_RULESET = Parameter("ruleset", "the game whose stats to read", ".{1,200}", required=True)
_FILENAME = Parameter("filename", "the file's name, for messages", ".{0,1000}")
_ANSWER = Parameter("answer", "a question's id and a choice's value, as ID:CHOICE", ".{1,1000}", repeats=True)


async def read_combatants(call: Call) -> Answer:
    """The combatants in a file, or the questions to answer first. Nothing is stored."""
    assert isinstance(call.body, bytes)
    name, rulesets = call.given.text(_RULESET), call.referee.rulesets
    if name not in rulesets:
        raise unknown("ruleset", name, rulesets, field="ruleset")
    filename, answers = call.given.text(_FILENAME) or None, read_answers(call.given.every(_ANSWER))
    return answer(
        await asyncio.to_thread(read_roster, call.body, rulesets[name], filename=filename, answers=answers)
    )


ROUTES = (
    Route(
        "POST",
        "/v1/rosters",
        read_combatants,
        Roster,
        (_RULESET, _FILENAME, _ANSWER),
        body=Body("application/octet-stream", MOST_BYTES),
        access="any_token",
        heavy=True,
    ),
)

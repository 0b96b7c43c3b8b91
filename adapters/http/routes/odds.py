"""The chances of a maneuver."""

import asyncio
from collections.abc import Coroutine
from typing import Any, TypeVar

import msgspec

from tussle.adapters.http.body import MIB
from tussle.adapters.http.parameters import COMBATANT
from tussle.adapters.http.route import ANY_COMMAND, ENCOUNTER, Answer, Body, Call, Route, answer, hung_up
from tussle.engine.odds.chances import Odds
from tussle.engine.validation.refusals import InvalidError

T = TypeVar("T")


class OddsList(msgspec.Struct, frozen=True):
    items: list[Odds]


async def list_odds(call: Call) -> Answer:
    """The odds of each of a combatant's legal options, in the same order."""
    work = call.referee.odds.for_combatant(call.encounter, call.given.text(COMBATANT), role=call.caller.role)
    return answer(OddsList(await _while_awaited(work, call)))


async def get_odds(call: Call) -> Answer:
    """The odds of one maneuver, with its parameters and modifiers. Nothing is stored."""
    work = call.referee.odds.for_command(call.encounter, call.body, role=call.caller.role)
    return answer(await _while_awaited(work, call))


async def _while_awaited(work: Coroutine[Any, Any, T], call: Call) -> T:
    """Odds are worked out one at a time, so those that nobody waits for would hold up the rest."""
    working, leaving = asyncio.create_task(work), asyncio.create_task(hung_up(call.request.receive))
    try:
        await asyncio.wait([working, leaving], return_when=asyncio.FIRST_COMPLETED)
        if working.done():
            return working.result()
        raise InvalidError("The caller hung up.")
    finally:
        working.cancel()
        leaving.cancel()


ROUTES = (
    Route("GET", f"{ENCOUNTER}/odds", list_odds, OddsList, (COMBATANT,), heavy=True),
    Route("POST", f"{ENCOUNTER}/odds", get_odds, Odds, body=Body(ANY_COMMAND, MIB), heavy=True),
)

"""What the table does: look, choose and act."""

from typing import Annotated

import msgspec

from tussle.adapters.http.body import MIB
from tussle.adapters.http.parameters import (
    COMBATANT,
    IDEMPOTENCY_KEY,
    IF_MATCH,
    VERSION,
)
from tussle.adapters.http.route import ANY_COMMAND, ENCOUNTER, Answer, Body, Call, Route, answer
from tussle.engine.play.holds import Hold
from tussle.engine.play.legal_options import Option
from tussle.engine.play.set_up import Entrant
from tussle.engine.validation.checking import as_json, read
from tussle.events.record import digest
from tussle.projections.result import StepResult
from tussle.projections.state import StateView


class Options(msgspec.Struct, frozen=True):
    items: list[Option]


class Holds(msgspec.Struct, frozen=True):
    items: list[Hold]


class Latecomers(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    combatants: Annotated[list[Entrant], msgspec.Meta(min_length=1)]


async def get_state(call: Call) -> Answer:
    """The state now, or at the end of the last ruling or revision complete by a version."""
    version = call.given.number(VERSION, None)
    state = await call.referee.queries.state(call.encounter, role=call.caller.role, version=version)
    return answer(state, version=state.version)


async def submit_command(call: Call) -> Answer:
    """Rule on a maneuver, a GM's command, a revision or a dispute. One that is refused stores nothing."""
    return await _submit(call, call.body)


async def add_combatants(call: Call) -> Answer:
    """Bring in latecomers, all in one ruling: the command `add`."""
    given = as_json(call.body, "request")
    read(given, Latecomers)
    return await _submit(call, {"do": "add", **given})


async def _submit(call: Call, command: object) -> Answer:
    key = call.given.text(IDEMPOTENCY_KEY)
    result = await call.referee.submit(
        call.encounter,
        command,
        by=call.caller.role,
        key=f"{digest(call.caller.token.encode())} {key}" if key else None,
        expected_version=call.given.number(IF_MATCH, None),
    )
    return answer(result, version=result.state.version)


async def list_options(call: Call) -> Answer:
    """A combatant's maneuvers: those that are legal now, and why the others are not."""
    combatant = call.given.text(COMBATANT)
    return answer(
        Options(await call.referee.queries.options(call.encounter, combatant, role=call.caller.role))
    )


async def list_holds(call: Call) -> Answer:
    """Each hold, and how far it is from the next position."""
    return answer(Holds(await call.referee.queries.holds(call.encounter, role=call.caller.role)))


_COMMAND = Body(ANY_COMMAND, 1 * MIB)

ROUTES = (
    Route("GET", ENCOUNTER, get_state, StateView, (VERSION,), versioned=True),
    Route(
        "POST",
        f"{ENCOUNTER}/commands",
        submit_command,
        StepResult,
        (IDEMPOTENCY_KEY, IF_MATCH),
        body=_COMMAND,
        versioned=True,
    ),
    Route(
        "POST",
        f"{ENCOUNTER}/combatants",
        add_combatants,
        StepResult,
        (IDEMPOTENCY_KEY, IF_MATCH),
        body=Body(Latecomers, 16 * MIB),
        access="gm",
        versioned=True,
    ),
    Route("GET", f"{ENCOUNTER}/holds", list_holds, Holds),
    Route("GET", f"{ENCOUNTER}/options", list_options, Options, (COMBATANT,)),
)

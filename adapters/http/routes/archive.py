"""Whole encounters: opened, listed, forked, exported, imported and verified."""

import msgspec

from tussle.adapters.discovery.links import Links, links_for
from tussle.adapters.http.body import MIB
from tussle.adapters.http.parameters import AFTER, HEAD, LIMIT
from tussle.adapters.http.route import ENCOUNTER, JSON_LINES, Answer, Body, Call, Route, answer, document
from tussle.engine.encounter.fork import ForkPoint
from tussle.engine.encounter.scenario import Scenario
from tussle.engine.encounter.tokens import Tokens
from tussle.engine.proof import Report
from tussle.engine.referee.encounters import Opened
from tussle.engine.referee.queries import Listing
from tussle.engine.validation.checking import as_json, read
from tussle.projections.page import Page


class Created(msgspec.Struct, frozen=True):
    """Only their hashes are kept, so the tokens are told this once."""

    id: str
    tokens: Tokens
    links: Links


class Deleted(msgspec.Struct, frozen=True):
    id: str


async def create_encounter(call: Call) -> Answer:
    """Open an encounter from a scenario, and play its steps if it has any."""
    return _created(call, await call.referee.open(call.body, by=call.caller.role))


async def list_encounters(call: Call) -> Answer:
    """The encounters, the most recently created first."""
    after, limit = call.given.number(AFTER, 0), call.given.limit(50)
    return answer(await call.referee.queries.encounters(after=after, limit=limit))


async def delete_encounter(call: Call) -> Answer:
    """Remove an encounter for good, with its tokens and webhooks. Its streams end."""
    await call.referee.encounters.delete(call.encounter)
    call.site.live.cut_off(call.encounter)
    return answer(Deleted(call.encounter))


async def fork_encounter(call: Call) -> Answer:
    """Open a new encounter with its own dice, and the standing rulings up to one: by default, all."""
    point = read(as_json(call.body, "fork"), ForkPoint)
    opened = await call.referee.fork(
        call.encounter, ruling=point.ruling, title=point.title, by=call.caller.role
    )
    return _created(call, opened)


async def export_encounter(call: Call) -> Answer:
    """All that the token may see, as CloudEvents in JSON Lines."""
    exported = await call.referee.proofs.export(call.encounter, role=call.caller.role)
    return document(exported, JSON_LINES, save_as=f"{call.encounter}.jsonl")


async def import_encounter(call: Call) -> Answer:
    """Take in an export, under its own id and with new tokens. It never overwrites."""
    assert isinstance(call.body, bytes)
    return _created(call, await call.referee.encounters.import_(call.body, by=call.caller.role))


async def verify_encounter(call: Call) -> Answer:
    """Check the stored hash chain, dice and rulings. A fault is told in the report, with status 200."""
    head = call.given.text(HEAD) or None
    return answer(await call.referee.proofs.verify(call.encounter, role=call.caller.role, head=head))


def _created(call: Call, opened: Opened) -> Answer:
    links = links_for(call.base_url, opened.tokens)
    response = answer(Created(opened.id, opened.tokens, links), status=201)
    response.headers["Location"] = f"/v1/encounters/{opened.id}"
    return response


_ALL = "/v1/encounters"
_SCENARIO = Body(Scenario, 16 * MIB)
_FORK = Body(ForkPoint, 1 * MIB, required=False)
_EXPORT = Body(JSON_LINES, 256 * MIB)

ROUTES = (
    Route("POST", _ALL, create_encounter, Created, body=_SCENARIO, access="operator", status=201),
    Route("GET", _ALL, list_encounters, Page[Listing], (AFTER, LIMIT), access="operator"),
    Route("DELETE", ENCOUNTER, delete_encounter, Deleted, access="operator"),
    Route("POST", f"{ENCOUNTER}/forks", fork_encounter, Created, body=_FORK, status=201, heavy=True),
    Route("GET", f"{ENCOUNTER}/export", export_encounter, None, documents=(JSON_LINES,), heavy=True),
    Route("POST", "/v1/imports", import_encounter, Created, body=_EXPORT, access="operator", status=201),
    Route("GET", f"{ENCOUNTER}/verify", verify_encounter, Report, (HEAD,), heavy=True),
)

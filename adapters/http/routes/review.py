"""Reading back what happened."""

import asyncio

from tussle.adapters.formats.audit import FORMATS
from tussle.adapters.http.parameters import AFTER, COMBATANT, LIMIT, Parameter, choice, count
from tussle.adapters.http.route import ENCOUNTER, Answer, Call, Route, answer, document
from tussle.engine.validation.refusals import InvalidError
from tussle.projections.audit import AuditEntry
from tussle.projections.audit_filter import STATUSES
from tussle.projections.difference import Difference
from tussle.projections.page import Page
from tussle.projections.replay import Frame
from tussle.projections.rulings import RulingView
from tussle.projections.summary import Summary

_FORMAT = choice("format", ["json", *FORMATS], "JSON comes in pages, and the others whole")
_SPOKEN_OF = COMBATANT._replace(required=False)
_ROUND = count("round", "only this round", least=1)
_STATUS = choice("status", STATUSES, "only the rulings with this status")
_CORRECTED = Parameter(
    "corrected",
    "true for the standing rulings only, or false for all as it was played",
    "(?i:true|false|1|0)",
    {"type": "boolean"},
)
_FROM_RULING = count("from", "the ruling to begin at")
_FROM = count("from", "a version, by default just before the last thing that happened by `to`", least=1)
_TO = count("to", "a version, by default the latest", least=1)


async def list_rulings(call: Call) -> Answer:
    """The rulings in play order, each with its status."""
    after, limit, role = call.given.number(AFTER, 0), call.given.limit(), call.caller.role
    return answer(await call.referee.queries.rulings(call.encounter, role=role, after=after, limit=limit))


async def get_audit(call: Call) -> Answer:
    """All that happened, in words: the arithmetic, who, when, and what was struck and why."""
    given, queries, role = call.given, call.referee.queries, call.caller.role
    name = given.text(_FORMAT)
    whole = FORMATS.get(name)
    if whole and (given.text(AFTER) or given.text(LIMIT)):
        raise InvalidError(f"The audit as {name} comes whole. Leave out after and limit.", field="format")
    page = await queries.audit(
        call.encounter,
        role=role,
        combatant=given.text(_SPOKEN_OF) or None,
        round=given.number(_ROUND, None),
        status=given.text(_STATUS) or None,
        after=given.number(AFTER, 0),
        limit=None if whole else given.limit(),
    )
    if not whole:
        return answer(page)
    title = (await queries.state(call.encounter, role=role)).title
    written = await asyncio.to_thread(whole.write, title, page.items)
    return document(written.encode(), whole.media_type, save_as=f"{call.encounter}.csv" * (name == "csv"))


async def get_replay(call: Call) -> Answer:
    """The fight frame by frame, as played or as corrected."""
    frames = await call.referee.queries.replay(
        call.encounter,
        role=call.caller.role,
        corrected=call.given.flag(_CORRECTED),
        from_ruling=call.given.number(_FROM_RULING, None),
        after=call.given.number(AFTER, 0),
        limit=call.given.limit(),
    )
    return answer(frames)


async def get_difference(call: Call) -> Answer:
    """What differs between two versions, as data and in words."""
    found = await call.referee.queries.difference(
        call.encounter,
        role=call.caller.role,
        from_version=call.given.number(_FROM, None),
        to_version=call.given.number(_TO, None),
    )
    return answer(found)


async def get_summary(call: Call) -> Answer:
    """Time in each position, maneuvers tried and won, and luck, over the rulings that stand."""
    return answer(await call.referee.queries.summary(call.encounter, role=call.caller.role))


ROUTES = (
    Route("GET", f"{ENCOUNTER}/rulings", list_rulings, Page[RulingView], (AFTER, LIMIT)),
    Route(
        "GET",
        f"{ENCOUNTER}/audit",
        get_audit,
        Page[AuditEntry],
        (_FORMAT, _SPOKEN_OF, _ROUND, _STATUS, AFTER, LIMIT),
        documents=tuple(each.media_type for each in FORMATS.values()),
    ),
    Route("GET", f"{ENCOUNTER}/replay", get_replay, Page[Frame], (_CORRECTED, _FROM_RULING, AFTER, LIMIT)),
    Route("GET", f"{ENCOUNTER}/difference", get_difference, Difference, (_FROM, _TO)),
    Route("GET", f"{ENCOUNTER}/summary", get_summary, Summary),
)

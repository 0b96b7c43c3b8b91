"""The events: of one encounter, in pages or live, and of them all."""

from typing import Annotated, Any

from tussle.adapters.operations.answers import Stream
from tussle.adapters.operations.context import Context
from tussle.adapters.operations.operation import ENCOUNTER, operation
from tussle.adapters.operations.parameters import (
    AFTER,
    DIGITS,
    EncounterId,
    Limit,
    Parameter,
    number_in,
    type_names,
)
from tussle.adapters.subscriptions.resuming import CURSOR, check_place
from tussle.engine.referee.queries import PAGE, known_types
from tussle.events.envelope import Event
from tussle.projections.page import Page

_AFTER_HASH = Parameter(
    "after_hash", "the `hash` of the event to resume after, which must still have it", "[0-9a-f]{64}"
)
_LAST_SEQ = Parameter(
    "Last-Event-ID",
    "the `seq` of the last event that was received",
    f"({DIGITS})?",
    place="header",
    read=number_in,
)
_CURSOR = Parameter("after", "a message's id, or 0 for the oldest event that the feed still holds", CURSOR)
_LAST_CURSOR = Parameter("Last-Event-ID", "the last id that was received", CURSOR, place="header")
_TYPES = Parameter("types", "types of event, parted by commas", ".{0,2000}", read=type_names, write=",".join)

Types = Annotated[tuple[str, ...], _TYPES]
FlatEvent = dict[str, Any]


@operation("GET", f"{ENCOUNTER}/events", described_as=Page[Event])
async def list_events(
    context: Context,
    encounter: EncounterId,
    after: Annotated[int | None, AFTER] = None,
    after_hash: Annotated[str, _AFTER_HASH] = "",
    limit: Limit = PAGE,
    types: Types = (),
    last_seq: Annotated[int | None, _LAST_SEQ] = None,
) -> Page[FlatEvent] | Stream:
    """A page of events or, with `Accept: text/event-stream`, the history and then each as it happens."""
    referee, caller, wanted = context.referee, context.caller, known_types(types)
    if not context.streaming:
        await check_place(referee, encounter, after or 0, after_hash)
        page = await referee.queries.events(
            encounter, role=caller.role, after=after or 0, limit=limit, types=wanted
        )
        return Page([event.to_json() for event in page.items], page.next)
    # A browser reconnects to the address it began with, so the header is the later word.
    last = (after or 0) if last_seq is None else last_seq
    if after is not None and last != after:
        await check_place(referee, encounter, after, after_hash)
        after_hash = ""
    token = caller.token if caller.encounter else None
    subscribing = context.require_service().subscriptions.subscribe(
        encounter, role=caller.role, token=token, after=last, after_hash=after_hash
    )
    return Stream(subscribing, wanted)


@operation("GET", "/v1/events", access="operator")
async def follow_all(
    context: Context,
    after: Annotated[str, _CURSOR] = "",
    types: Types = (),
    last_cursor: Annotated[str, _LAST_CURSOR] = "",
) -> Stream:
    """Every encounter's events as they happen, as server-sent events."""
    subscribing = context.require_service().subscriptions.subscribe_to_all(after=last_cursor or after)
    return Stream(subscribing, known_types(types), marks=True)

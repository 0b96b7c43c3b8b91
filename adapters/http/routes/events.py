"""The events: of one encounter, in pages or live, and of them all."""

from litestar.types import ASGIApp

from tussle.adapters.http.event_stream import EventStream, is_wanted
from tussle.adapters.http.parameters import AFTER, AFTER_HASH, LAST_EVENT_ID, LIMIT, TOKEN, TYPES, Parameter
from tussle.adapters.http.route import ENCOUNTER, Call, Route, answer
from tussle.adapters.subscriptions.resuming import check_place
from tussle.adapters.subscriptions.whole_feed import CURSOR
from tussle.engine.referee.queries import known_types
from tussle.events.envelope import Event
from tussle.projections.page import Page

_CURSOR = Parameter("after", "a message's id, or 0 for the oldest event that the feed still holds", CURSOR)
_LAST_CURSOR = Parameter("Last-Event-ID", "the last id that was received", CURSOR, in_header=True)


async def list_events(call: Call) -> ASGIApp:
    """A page of events or, with `Accept: text/event-stream`, the history and then each as it happens."""
    given, caller = call.given, call.caller
    after, types = given.number(AFTER, 0), known_types(given.names(TYPES))
    after_hash = given.text(AFTER_HASH)
    if is_wanted(call.request):
        # A browser reconnects to the address it began with, so the header is the later word.
        last = given.number(LAST_EVENT_ID, after)
        if given.text(AFTER) and last != after:
            await check_place(call.referee, call.encounter, after, after_hash)
            after_hash = ""
        token = caller.token if caller.encounter else None
        subscribing = call.site.live.subscribe(
            call.encounter, role=caller.role, token=token, after=last, after_hash=after_hash
        )
        return EventStream(subscribing, types)
    await check_place(call.referee, call.encounter, after, after_hash)
    page = await call.referee.queries.events(
        call.encounter, role=caller.role, after=after, limit=given.limit(), types=types
    )
    return answer(Page([event.to_json() for event in page.items], page.next))


async def follow_all(call: Call) -> ASGIApp:
    """Every encounter's events as they happen, as server-sent events."""
    after = call.given.text(_LAST_CURSOR) or call.given.text(_CURSOR)
    types = known_types(call.given.names(TYPES))
    return EventStream(call.site.live.subscribe_to_all(after=after), types, marks=True)


_OF_ONE = (AFTER, AFTER_HASH, LIMIT, TYPES, TOKEN, LAST_EVENT_ID)
_OF_ALL = (_CURSOR, TYPES, TOKEN, _LAST_CURSOR)

ROUTES = (
    Route("GET", f"{ENCOUNTER}/events", list_events, Page[Event], _OF_ONE, streams=True),
    Route("GET", "/v1/events", follow_all, None, _OF_ALL, access="operator", streams=True),
)

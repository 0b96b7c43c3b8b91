"""The routes as a Litestar application."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, nullcontext
from functools import cache, partial
from typing import Any
from urllib.parse import parse_qsl

from litestar import Litestar, Request, get
from litestar.handlers import HTTPRouteHandler
from litestar.types import ASGIApp, Receive, Scope, Send

from tussle.adapters import web
from tussle.adapters.http import allowances
from tussle.adapters.http.access import Caller, Door, bearer_token
from tussle.adapters.http.allowances import Places
from tussle.adapters.http.body import parse_json, read_body
from tussle.adapters.http.cors import cors_for
from tussle.adapters.http.event_schemas import asyncapi, event_schema
from tussle.adapters.http.event_stream import is_wanted
from tussle.adapters.http.observed import notes_on, observed
from tussle.adapters.http.openapi import describe
from tussle.adapters.http.parameters import TOKEN, Given
from tussle.adapters.http.problems import answer_problem
from tussle.adapters.http.route import Body, Call, Route, Site, answer
from tussle.adapters.http.routes import ROUTES
from tussle.engine.encounter.aggregate import ENCOUNTER_ID
from tussle.engine.referee import Referee
from tussle.events.roles import SPECTATOR

_STRANGER = Caller(SPECTATOR, token="")


def create_app(
    referee: Referee, site: Site, operator_token: str, cors_origins: Sequence[str] = ()
) -> ASGIApp:
    desk = _Desk(referee, site, Door(referee, operator_token))
    descriptions = [
        _description("/openapi.json", lambda: describe(ROUTES, referee.rulesets)),
        _description("/asyncapi.json", asyncapi),
        _description("/schemas/events.json", event_schema),
    ]
    app = Litestar(
        [*descriptions, *web.handlers(), *(_handler(route, desk) for route in ROUTES)],
        exception_handlers={Exception: answer_problem},
        request_max_body_size=None,  # Each route has its own limit.
        cors_config=cors_for(cors_origins),
        openapi_config=None,
        logging_config=None,
        debug=False,
    )
    return observed(app, site.metrics)


def _description(path: str, make: Callable[[], object]) -> HTTPRouteHandler:
    made = cache(make)

    async def serve() -> ASGIApp:
        return answer(made())

    return get(path)(serve)


def _handler(route: Route, desk: "_Desk") -> HTTPRouteHandler:
    serve = partial(desk.serve, route)

    async def handle() -> ASGIApp:
        return serve

    path = route.path.replace("}", ":str}")
    return HTTPRouteHandler(
        path, http_method=route.method, name=route.handler.__name__, status_code=route.status
    )(handle)


class _Desk:
    """Lets a request in, reads it, and holds its place until it has been answered."""

    def __init__(self, referee: Referee, site: Site, door: Door) -> None:
        self._referee = referee
        self._site = site
        self._door = door
        self._streams = Places(allowances.MOST_STREAMS, "streams open")
        self._jobs = Places(allowances.MOST_JOBS, "heavy jobs under way")

    async def serve(self, route: Route, scope: Scope, receive: Receive, send: Send) -> None:
        request: Request[Any, Any, Any] = Request(scope, receive, send)
        encounter = scope["path_params"].get("id", "")
        headers = [(name.decode("latin-1"), value.decode("latin-1")) for name, value in scope["headers"]]
        first = dict(reversed(headers))
        asked = scope["query_string"]
        query = parse_qsl(asked.decode(errors="replace"), keep_blank_values=True) if asked else []
        streaming = route.streams and (route.answers is None or is_wanted(request))
        caller = _STRANGER
        if route.access != "anyone":
            # An address gets into logs and histories, so it may hold the token only where nothing else can.
            in_query = dict(query).get(TOKEN.name, "").strip() if streaming else ""
            token = bearer_token(first.get("authorization", "")) or in_query
            caller = await self._door.admit(token, route.access, encounter)
            notes_on(scope)["role"] = caller.role
            if ENCOUNTER_ID.fullmatch(encounter) and encounter != token:
                notes_on(scope)["encounter"] = encounter
        given = Given(route.parameters, query, headers)
        with self._place(caller, streaming) if streaming or route.heavy else nullcontext():
            body = (
                await _body(receive, int(first.get("content-length", 0)), route.body) if route.body else None
            )
            call = Call(self._referee, self._site, request, caller, encounter, given, body)
            response = await route.handler(call)
            await response(scope, receive, send)

    @contextmanager
    def _place(self, caller: Caller, streaming: bool) -> Iterator[None]:
        metrics = self._site.metrics
        places, gauge = (self._streams, metrics.streams) if streaming else (self._jobs, metrics.jobs)
        with places.one_for(caller.token) if caller.encounter else nullcontext(), gauge.track_inprogress():
            yield


async def _body(receive: Receive, announced: int, body: Body) -> object:
    sent = await read_body(receive, announced, body.most_bytes)
    if not body.is_json:
        return sent
    return parse_json(sent) if sent or body.required else {}

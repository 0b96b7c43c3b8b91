"""A route is declared once. Its access, its checks and its OpenAPI entry all come from that."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from typing import Any, NamedTuple

import msgspec
from litestar import Request
from litestar.types import ASGIApp, Method, Receive, Scope, Send

from tussle.adapters.http.access import Access, Caller
from tussle.adapters.http.metrics import Metrics
from tussle.adapters.http.parameters import Given, Parameter
from tussle.adapters.subscriptions import Live
from tussle.adapters.webhooks import Webhooks
from tussle.engine.referee import Referee

ENCOUNTER = "/v1/encounters/{id}"
ANY_COMMAND = "AnyCommand"
JSON_LINES = "application/x-ndjson"
PRIVATE = {"Cache-Control": "no-store", "X-Content-Type-Options": "nosniff"}


class Body(NamedTuple):
    schema: type | str
    """Its struct or ANY_COMMAND, for JSON. Otherwise the media type of a file, which is handed on as bytes."""
    most_bytes: int
    required: bool = True

    @property
    def is_json(self) -> bool:
        return isinstance(self.schema, type) or self.schema == ANY_COMMAND


class Site(NamedTuple):
    """What one running service has beside its referee."""

    live: Live
    webhooks: Webhooks
    addresses: Callable[[], list[str]]
    metrics: Metrics


class Call(NamedTuple):
    """A request that has been let in and read."""

    referee: Referee
    site: Site
    request: Request[Any, Any, Any]
    caller: Caller
    encounter: str
    """Empty on a route that is not about one."""
    given: Given
    body: object

    @property
    def base_url(self) -> str:
        """The service, as the caller named it."""
        host = self.request.headers.get("host") or self.request.url.netloc
        return f"{self.request.scope['scheme']}://{host}"


Handler = Callable[[Call], Awaitable[ASGIApp]]


@dataclass(frozen=True)
class Route:
    method: Method
    path: str
    handler: Handler
    """Its name and docstring are the operation's id and description."""
    answers: object
    """The type of its answer in JSON, if it has one."""
    parameters: tuple[Parameter, ...] = ()
    body: Body | None = None
    access: Access = "encounter"
    status: int = 200
    versioned: bool = False
    """Its answer has an ETag."""
    streams: bool = False
    heavy: bool = False
    """It can take long, so a token may have only a few under way."""
    documents: tuple[str, ...] = ()
    """The other media types that it can answer in."""


@dataclass(slots=True)
class Answer:
    """A whole response. Litestar's own costs several times as much to send."""

    status: int
    headers: dict[str, str]
    content: bytes

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        headers = [(name.encode(), value.encode()) for name, value in self.headers.items()]
        headers.append((b"content-length", b"%d" % len(self.content)))
        await send({"type": "http.response.start", "status": self.status, "headers": headers})
        await send({"type": "http.response.body", "body": self.content, "more_body": False})


def answer(content: object, *, version: int | None = None, status: int = 200) -> Answer:
    headers = PRIVATE | {"Content-Type": "application/json"}
    if version is not None:
        headers["ETag"] = f'"{version}"'
    return Answer(status, headers, msgspec.json.encode(content))


async def hung_up(receive: Receive) -> None:
    while (await receive())["type"] != "http.disconnect":
        pass


def document(content: bytes, media_type: str, *, save_as: str = "") -> Answer:
    headers = PRIVATE | {"Content-Type": media_type + "; charset=utf-8" * media_type.startswith("text/")}
    if save_as:
        headers["Content-Disposition"] = f'attachment; filename="{save_as}"'
    return Answer(200, headers, content)

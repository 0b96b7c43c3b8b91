"""A line in the log, and a count, for each request. Neither holds the address as it was sent."""

import logging
from time import perf_counter
from typing import Any

from litestar.types import ASGIApp, Message, Receive, Scope, Send

from tussle.adapters.http.metrics import Metrics

_METHODS = ("GET", "POST", "DELETE", "OPTIONS", "HEAD")

_log = logging.getLogger("tussle.requests")


def notes_on(scope: Scope) -> dict[str, Any]:
    """What the request's line will say beside its route: `role`, `encounter` and `code`."""
    notes: dict[str, Any] = scope["state"].setdefault("notes", {})
    return notes


def logged(app: ASGIApp, metrics: Metrics) -> ASGIApp:
    async def log_request(scope: Scope, receive: Receive, send: Send) -> None:
        began = perf_counter()

        async def send_and_note(message: Message) -> None:
            if message["type"] == "http.response.start":
                _note(scope, message["status"], perf_counter() - began, metrics)
            await send(message)

        await app(scope, receive, send_and_note)

    return log_request


def _note(scope: Scope, status: int, seconds: float, metrics: Metrics) -> None:
    method, route, notes = str(scope.get("method")), scope.get("path_template", "none"), notes_on(scope)
    method = method if method in _METHODS else "other"
    metrics.count_request(method, route, status, seconds)
    if "code" in notes:
        metrics.problems.labels(notes["code"]).inc()
    # The table's files, health checks and scrapes would drown the rest.
    level = logging.INFO if status >= 400 or route.startswith("/v1/") else logging.DEBUG
    if _log.isEnabledFor(level):
        if status == 404:
            notes.pop("encounter", None)  # It could be anything, such as a token pasted in the wrong place.
        fields = {"method": method, "route": route, **notes, "status": status, "ms": round(seconds * 1000, 1)}
        # Not `log`, which would search the stack for its caller.
        _log.handle(_log.makeRecord(_log.name, level, "", 0, "request", (), None, extra={"fields": fields}))

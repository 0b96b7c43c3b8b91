"""A subscription as server-sent events.

Litestar's own stream cannot be ended while it waits on a reader who has stopped reading, and it sends its
status before we know that the history can be read.
"""

import asyncio
from collections.abc import Collection
from contextlib import AbstractContextManager, suppress
from typing import Any

from litestar import Request
from litestar.types import Receive, Scope, Send

from tussle.adapters.http.route import PRIVATE, hung_up
from tussle.adapters.subscriptions import Delivery, Following

EVENT_STREAM = "text/event-stream"
_HEARTBEAT_SECONDS = 10.0
_HEARTBEAT = b": still here\n\n"
_FAREWELL_SECONDS = 1.0
_HEADERS = PRIVATE | {"Content-Type": f"{EVENT_STREAM}; charset=utf-8", "X-Accel-Buffering": "no"}


def is_wanted(request: Request[Any, Any, Any]) -> bool:
    return EVENT_STREAM in request.headers.get("accept", "").lower()


class EventStream:
    """Of these types, or with none named, of all. `marks` tells the id even of what is left out."""

    def __init__(
        self, subscribing: AbstractContextManager[Following], types: Collection[str], *, marks: bool = False
    ) -> None:
        self._subscribing = subscribing
        self._types = types
        self._marks = marks

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        with self._subscribing as subscription:
            history = await subscription.history()
            headers = [(name.lower().encode(), value.encode()) for name, value in _HEADERS.items()]
            await send({"type": "http.response.start", "status": 200, "headers": headers})
            async with asyncio.TaskGroup() as group:
                relay = group.create_task(self._relay(history, subscription, send))
                watch = group.create_task(_end_on_disconnect(subscription, receive))
                del history  # A stream can stay open for days.
                await subscription.ended.wait()
                relay.cancel()
                watch.cancel()
        with suppress(TimeoutError):
            async with asyncio.timeout(_FAREWELL_SECONDS):
                await send({"type": "http.response.body", "body": b"", "more_body": False})

    async def _relay(self, deliveries: list[Delivery], subscription: Following, send: Send) -> None:
        while not subscription.ended.is_set():
            body = self._messages(deliveries) or _HEARTBEAT
            await send({"type": "http.response.body", "body": body, "more_body": True})
            deliveries = await subscription.next(wait=_HEARTBEAT_SECONDS)

    def _messages(self, deliveries: list[Delivery]) -> bytes:
        wanted = [each for each in deliveries if each.json and (not self._types or each.type in self._types)]
        messages = [b"id: %b\ndata: %b\n\n" % (each.id.encode(), each.json) for each in wanted]
        if self._marks and deliveries and deliveries[-1:] != wanted[-1:]:
            messages.append(b"id: %b\n\n" % deliveries[-1].id.encode())
        return b"".join(messages)


async def _end_on_disconnect(subscription: Following, receive: Receive) -> None:
    await hung_up(receive)
    subscription.end()

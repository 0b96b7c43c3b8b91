"""A member of a consumer group, as its author uses it."""

import asyncio
import inspect
import os
import re
import secrets
import socket
from collections.abc import Callable
from functools import partial
from typing import Self

from tussle.adapters.feed_consumer.group import Group, SetAside
from tussle.adapters.feed_consumer.worker import Handling, Worker
from tussle.adapters.stores.errors import StoreSetupError
from tussle.adapters.stores.redis.layout import connect, partition_of
from tussle.adapters.stores.redis.url import is_redis_url
from tussle.events.envelope import Event
from tussle.events.record import DamagedRecordError
from tussle.events.roles import GM, OPERATOR, SPECTATOR, Role, combatant_of
from tussle.projections.visibility import served_event

Handler = Callable[[Event], object]
"""A coroutine function, or a quick plain one. Either is called on the thread that awaits `run`."""


class FeedConsumer:
    """Use it with `async with`, which joins the group, creating it if it is new."""

    def __init__(
        self,
        url: str,
        group: str,
        *,
        role: Role = OPERATOR,
        history: bool = False,
        attempts: int = 5,
        reclaim_after: float = 30,
    ) -> None:
        if not re.fullmatch(r"[A-Za-z0-9_.-]{1,64}", group):
            raise ValueError(f"A group's name is 1 to 64 letters, digits and _ . or -, not {group[:70]!r}.")
        if role not in (OPERATOR, GM, SPECTATOR) and not combatant_of(role):
            raise ValueError(f"A role is operator, gm, spectator or player:<id>, not {role[:60]!r}.")
        if attempts < 1 or not reclaim_after > 0:
            raise ValueError("attempts and reclaim_after must be more than 0.")
        self._url = url.strip()
        self._name = group
        self._role = role
        self._history = history
        self._attempts = attempts
        self._reclaim_after = reclaim_after
        self._joined: list[Group] = []

    async def __aenter__(self) -> Self:
        if not is_redis_url(self._url):
            raise StoreSetupError("Consumer groups need Redis: a URL such as redis://localhost:6379/0.")
        self._link, partitions = await connect(self._url)
        me = f"{socket.gethostname()}-{os.getpid()}-{secrets.token_hex(2)}"
        groups = [Group(self._link, each, self._name, me, self._reclaim_after) for each in range(partitions)]
        try:
            for group in groups:
                await group.join(history=self._history)
        except BaseException:
            await self._link.close()
            raise
        self._joined = groups
        return self

    async def __aexit__(self, *_: object) -> None:
        self._joined = []
        await self._link.close()

    async def run(self, handler: Handler) -> None:
        """Hand it events, one at a time, until cancelled. It waits out a restart of Redis."""
        handling = Handling(partial(self._hand, handler), self._attempts, self._reclaim_after, asyncio.Lock())
        workers = [Worker(group, handling) for group in self._groups]
        async with asyncio.TaskGroup() as tasks:
            for worker in workers:
                tasks.create_task(worker.run())

    async def set_aside(self) -> list[SetAside]:
        """The events that kept failing, in each encounter's order."""
        events = [event for group in self._groups for event in await group.set_aside()]
        return sorted(events, key=lambda event: (event.encounter, event.seq))

    async def retry(self, event: SetAside, handler: Handler) -> None:
        """Handle it now. If the handler raises, so does this, and the event stays aside."""
        group = self._groups[partition_of(event.encounter, len(self._groups))]
        await self._hand(handler, await group.record_of(event))
        await group.forget(event)

    async def discard(self, event: SetAside) -> None:
        """Give up on it."""
        await self._groups[partition_of(event.encounter, len(self._groups))].forget(event)

    @property
    def _groups(self) -> list[Group]:
        if not self._joined:
            raise RuntimeError("Use the consumer inside `async with`.")
        return self._joined

    async def _hand(self, handler: Handler, record: bytes) -> None:
        if not record:
            raise DamagedRecordError("it is missing from its encounter's stream")
        result = handler(served_event(record, self._role))
        if inspect.isawaitable(result):
            await result

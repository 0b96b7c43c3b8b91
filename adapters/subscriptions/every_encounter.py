"""One subscriber's place among the events of every encounter: a position in each partition's feed."""

import asyncio
import logging
import re
from typing import NamedTuple

from tussle.adapters.stores.feed import cursor_at, position_of
from tussle.adapters.subscriptions.resuming import CURSOR, OLDEST
from tussle.adapters.subscriptions.subscription import RETRY_SECONDS, Delivery, Subscription
from tussle.engine.validation.refusals import InvalidError
from tussle.events.record import DamagedRecordError
from tussle.events.roles import OPERATOR
from tussle.events.store import FeedEntry, FeedTrimmedError, Store, StoreUnavailableError
from tussle.projections.visibility import served_event

_log = logging.getLogger(__name__)


class Batch(NamedTuple):
    """All of one feed's entries from a position on, each with its own. A deleted encounter's are skipped."""

    after: int
    entries: list[tuple[int, Delivery]]


def batch_of(after: str, entries: list[FeedEntry]) -> Batch:
    return Batch(position_of(after), [(position_of(entry.cursor), _delivery(entry)) for entry in entries])


def _delivery(entry: FeedEntry) -> Delivery:
    try:
        return Delivery.of(served_event(entry.record, OPERATOR))
    except DamagedRecordError:
        _log.warning("Event %d of encounter %s is damaged, and is passed over", entry.seq, entry.encounter)
        return Delivery("", entry.seq)


class FeedSubscription(Subscription):
    """Each delivery's id is the cursor from which to resume after it. With none given, it begins now."""

    def __init__(self, store: Store, after: str) -> None:
        super().__init__()
        self._store = store
        self._after = after
        self._positions: list[int] = []
        self._offered: dict[int, Batch] = {}
        self._waiting = 0
        self._behind = set(range(store.partitions))

    async def history(self) -> list[Delivery]:
        """Raises FeedTrimmedError. It opens with a bare id, so that one who hears nothing can resume too."""
        self._positions = await self._start()
        for partition, position in enumerate(self._positions):
            await self._store.read_feed(partition, cursor_at(position), wait=0, limit=1)
        return [Delivery(self._cursor())]

    async def next(self, *, wait: float) -> list[Delivery]:
        await self._wait_for(lambda: bool(self._offered or self._behind), wait)
        offered, self._offered, self._waiting = self._offered, {}, 0
        if self.ended.is_set():
            return []
        taken = [each for partition, batch in offered.items() for each in self._take(partition, batch)]
        return taken + await self._catch_up()

    def offer(self, partition: int, batch: Batch) -> None:
        """Only the latest is kept. One who was too slow for the last reads it from the feed."""
        self._waiting += len(batch.entries)
        self._offered[partition] = batch
        self._announce(self._waiting)

    def may_have_missed(self, partition: int) -> None:
        self._behind.add(partition)
        self._announce(self._waiting)

    async def _start(self) -> list[int]:
        partitions = range(self._store.partitions)
        if self._after not in ("", OLDEST):
            given = self._after.split(".")[1:] if re.fullmatch(CURSOR, self._after) else []
            positions = [int(each) for each in given]
            if len(positions) != len(partitions):
                raise InvalidError("That is not an id from this store's stream of all events.", field="after")
            return positions
        positions = [position_of(await self._store.feed_end(each)) for each in partitions]
        for partition in partitions if self._after else ():
            for first in await self._store.read_feed(partition, "", wait=0, limit=1):
                positions[partition] = position_of(first.cursor) - 1
        return positions

    def _cursor(self) -> str:
        return ".".join(["at", *map(str, self._positions)])

    def _take(self, partition: int, batch: Batch) -> list[Delivery]:
        if batch.after > self._positions[partition]:
            self._behind.add(partition)
            return []
        taken = []
        for position, delivery in batch.entries:
            if position > self._positions[partition]:
                self._positions[partition] = position
                taken.append(delivery._replace(id=self._cursor()))
        return taken

    async def _catch_up(self) -> list[Delivery]:
        taken: list[Delivery] = []
        for partition in list(self._behind):
            self._behind.discard(partition)
            after = cursor_at(self._positions[partition])
            try:
                entries = await self._store.read_feed(partition, after, wait=0)
            except FeedTrimmedError:
                self.end()  # Subscribing again raises it, at a point where the subscriber can be told.
                return []
            except StoreUnavailableError:
                self._behind.add(partition)
                await asyncio.sleep(RETRY_SECONDS)
                break
            if entries:
                self._behind.add(partition)
                taken += self._take(partition, batch_of(after, entries))
        return taken

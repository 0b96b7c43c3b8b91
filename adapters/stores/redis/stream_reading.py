"""Reading one encounter's stream, and noticing what it has lost."""

from itertools import count

from tussle.adapters.stores.errors import headless, missing
from tussle.adapters.stores.redis.calls import RedisLink
from tussle.adapters.stores.redis.layout import key_in
from tussle.events.record import Stored

_PAGE = 1000

_EXTENT = b"""#!lua flags=no-writes
return { tonumber(redis.call('HGET', KEYS[1], 'version')) or 0, redis.call('XLEN', KEYS[2]) }
"""


class EncounterStream:
    def __init__(self, link: RedisLink, partition: int, encounter: str) -> None:
        self._link = link
        self._encounter = encounter
        self._head = key_in(partition, f"head:{encounter}")
        self._stream = key_in(partition, f"encounter:{encounter}")

    async def read(self, after: int, limit: int | None) -> list[Stored]:
        records: list[Stored] = []
        reached = after
        while (wanted := _PAGE if limit is None else min(_PAGE, limit - len(records))) > 0:
            page, version, length = await self._page(reached, wanted)
            records += page
            if page:
                reached = page[-1].seq
            if len(page) < wanted:
                if reached < version or (after and length < version):
                    await self.check()
                return records if page or length else []  # It may have been deleted between pages.
        return records

    async def check(self) -> None:
        """Raises DamagedRecordError unless the stream is as long as its version. Only then is it read."""
        version, length = await self._link.script(_EXTENT, [self._head, self._stream])
        if length == version:
            return
        whole = 0
        while page := (await self._page(whole, _PAGE))[0]:
            in_place = sum(stored.seq == seq for seq, stored in enumerate(page, whole + 1))
            whole += in_place
            if in_place < len(page):
                break
        raise missing(self._encounter, whole + 1) if whole < version else headless(self._encounter, version)

    async def _page(self, after: int, wanted: int) -> tuple[list[Stored], int, int]:
        """With the version, and the stream's length a moment later."""
        version, entries, length = await self._link.calls(
            [
                ("HGET", self._head, "version"),
                ("XRANGE", self._stream, after + 1, "+", "COUNT", wanted),
                ("XLEN", self._stream),
            ]
        )
        if entries and entries[-1][0] == b"%d-0" % (after + len(entries)):  # No gap, so no id need be parsed.
            page = list(map(Stored, count(after + 1), [fields[1] for _, fields in entries]))
        else:
            page = [Stored(int(entry_id.partition(b"-")[0]), fields[1]) for entry_id, fields in entries]
        return page, int(version or 0), length

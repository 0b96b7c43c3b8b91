"""Reading a partition's feed in Redis."""

import asyncio

from tussle.adapters.stores import feed
from tussle.adapters.stores.redis.calls import RedisLink
from tussle.adapters.stores.redis.layout import key_in
from tussle.adapters.stores.redis.node import Command
from tussle.events.store import FeedEntry

_LONGEST_BLOCK = 1.0  # A frozen Redis looks like a quiet one until the block is over.

_END = b"""#!lua flags=no-writes
if redis.call('EXISTS', KEYS[1]) == 0 then return '0-0' end
local info = redis.call('XINFO', 'STREAM', KEYS[1])
for i = 1, #info, 2 do
  if info[i] == 'last-generated-id' then return info[i + 1] end
end
"""


async def end_of(link: RedisLink, partition: int) -> str:
    cursor: bytes = await link.script(_END, [key_in(partition, "feed")])
    return cursor.decode()


async def read(link: RedisLink, partition: int, after: str, wait: float, limit: int) -> list[FeedEntry]:
    loop = asyncio.get_running_loop()
    until = loop.time() + wait
    while True:
        position, end = feed.position_of(after), feed.position_of(await end_of(link, partition))
        block = 0 if after and position != end else min(until - loop.time(), _LONGEST_BLOCK)
        entries = await _entries(link, partition, position, limit, milliseconds=round(block * 1000))
        reached = feed.position_of(entries[-1].cursor) if entries else end
        erased = []
        if reached - position > len(entries):
            erased = await link.call("ZRANGE", key_in(partition, "erased"), position + 1, reached, "BYSCORE")
        entries = feed.unbroken(entries, after=after, end=end, erased=set(map(int, erased)))
        if entries or loop.time() >= until:
            return entries
        after = after and feed.cursor_at(end)  # Anything up to there was erased.


async def _entries(
    link: RedisLink, partition: int, position: int, limit: int, *, milliseconds: int
) -> list[FeedEntry]:
    block: Command = ("BLOCK", milliseconds) if milliseconds > 0 else ()  # BLOCK 0 is for ever.
    streams = ("STREAMS", key_in(partition, "feed"), feed.cursor_at(position))
    (reply,) = await link.calls(
        [("XREAD", "COUNT", limit, *block, *streams)], blocks_for=max(milliseconds, 0) / 1000
    )
    return [
        FeedEntry(cursor.decode(), encounter.decode(), int(seq), record)
        for cursor, (_, encounter, _, seq, _, record) in (reply[0][1] if reply else ())
    ]

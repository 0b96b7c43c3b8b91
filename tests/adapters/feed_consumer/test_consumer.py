import asyncio
import random
import sqlite3
import subprocess
import sys
from collections import defaultdict
from contextlib import asynccontextmanager, closing
from itertools import groupby
from pathlib import Path

import pytest

from tests.adapters.client.cellar import GRAPPLE, cellar
from tests.adapters.waiting import until
from tests.serving import running_service
from tussle.adapters.feed_consumer import FeedConsumer, SetAside, StoreSetupError, worker
from tussle.adapters.stores import open_store
from tussle.adapters.wiring import referee_on

ROUND = {"do": "next_round"}
FEED = "tussle:{0}:feed"


class Bot:
    def __init__(self):
        self.events = []

    async def handle(self, event):
        self.events.append(event)

    @property
    def seen(self):
        seen = defaultdict(list)
        for event in self.events:
            seen[event.encounter].append(event.seq)
        return seen

    async def gets_all(self, referee):
        """What there is to get, once the last of each encounter has come."""
        store = referee.store
        stored = {each: [seq for seq, _ in await store.read(each)] for each in await store.encounters()}
        await until(lambda: all(seqs[-1] in self.seen[each] for each, seqs in stored.items()))
        return stored


@asynccontextmanager
async def consuming(url, handler, **settings):
    async with FeedConsumer(url, "bots", **{"history": True, "reclaim_after": 0.5} | settings) as consumer:
        running = asyncio.create_task(consumer.run(handler))
        try:
            yield consumer
        finally:
            running.cancel()
            await asyncio.wait([running])
        assert running.cancelled()


@pytest.fixture
async def referee_at(monkeypatch):
    monkeypatch.setattr(worker, "FIRST_PAUSE", 0.01)
    stores = []

    async def open_one(url, **options):
        stores.append(await open_store(url, **options))
        return referee_on(stores[-1])

    yield open_one
    for store in stores:
        await store.close()


@pytest.fixture
def cancelling_kills(monkeypatch):
    """As in a crash, nothing is handed back."""
    monkeypatch.setattr(worker.Worker, "_leave", lambda _: asyncio.sleep(0))


async def fight(referee, *commands):
    encounter = (await referee.open(cellar())).id
    for command in commands:
        await referee.submit(encounter, command)
    return encounter


@pytest.mark.parametrize("role", ["operator", "spectator"])
async def test_a_plain_function_gets_typed_events_as_its_role_sees_them(redis_url, referee_at, role):
    referee, bot, scenario = await referee_at(redis_url), Bot(), cellar()
    scenario["combatants"][1]["hidden"] = True
    async with consuming(redis_url, bot.events.append, role=role):
        encounter = (await referee.open(scenario)).id
        await referee.submit(encounter, GRAPPLE)
        await bot.gets_all(referee)
    assert bot.events == (await referee.queries.events(encounter, role=role)).items
    assert ("Physical Defense 7" in str(bot.events)) == (role == "operator")


async def test_a_plain_function_can_use_an_sqlite_connection_made_outside_it(redis_url, referee_at):
    referee, bot = await referee_at(redis_url), Bot()
    encounter = await fight(referee)
    with closing(sqlite3.connect(":memory:")) as db:
        db.execute("CREATE TABLE seen (seq)")

        def save(event):
            bot.events.append(event)
            db.execute("INSERT INTO seen VALUES (?)", (event.seq,))

        async with consuming(redis_url, save, attempts=1):
            stored = await bot.gets_all(referee)
        assert [seq for (seq,) in db.execute("SELECT seq FROM seen")] == stored[encounter]


@pytest.mark.parametrize("trimmed", [False, True])
async def test_a_cancelled_consumer_hands_its_work_back_at_once_with_no_try_used(
    redis_url, shared_redis, referee_at, trimmed
):
    referee, bot, begun, redis = await referee_at(redis_url), Bot(), asyncio.Event(), shared_redis.client

    async def hang(_):
        begun.set()
        await asyncio.Event().wait()

    async with consuming(redis_url, hang, attempts=1, reclaim_after=600):
        await until(lambda: redis.hget("tussle:{0}:group:bots:gaps", "mended"))
        await fight(referee)
        await begun.wait()
        if trimmed:
            redis.xtrim(FEED, maxlen=0, approximate=False)
    async with consuming(redis_url, bot.handle, attempts=1, reclaim_after=600):
        assert await bot.gets_all(referee) == bot.seen


async def test_a_handler_that_awaits_something_cancelled_has_only_failed(redis_url, referee_at):
    referee, bot, cancelled = await referee_at(redis_url), Bot(), asyncio.Future()
    cancelled.cancel()
    await fight(referee)
    async with consuming(
        redis_url, lambda event: cancelled if event.seq == 1 else bot.handle(event), attempts=1
    ) as consumer:
        await bot.gets_all(referee)
        assert [each.seq for each in await consumer.set_aside()] == [1]


@pytest.mark.parametrize("then", ["returns", "raises", "is cancelled"])
async def test_nothing_is_kept_of_an_encounter_deleted_in_mid_handler(
    redis_url, shared_redis, referee_at, then
):
    referee, deleted, redis = await referee_at(redis_url), [], shared_redis.client
    await fight(referee)

    async def delete(event):
        deleted.append(await referee.store.delete(event.encounter))
        if then == "raises":
            raise KeyError("no")
        if then == "is cancelled":
            await asyncio.Event().wait()

    async with consuming(redis_url, delete, attempts=1):
        await until(lambda: deleted)
    assert (deleted, redis.keys("tussle:{0}:group:*")) == ([True], [b"tussle:{0}:group:bots:gaps"])


async def test_a_new_group_starts_from_now_and_an_old_one_from_where_it_was(redis_url, referee_at):
    referee, bot = await referee_at(redis_url), Bot()
    old = await fight(referee, GRAPPLE)
    version = (await referee.queries.state(old)).version
    async with FeedConsumer(redis_url, "bots"):
        await referee.submit(old, ROUND)
        new = await fight(referee)
    async with consuming(redis_url, bot.handle, history=False):
        stored = await bot.gets_all(referee)
    assert bot.seen == {old: stored[old][version:], new: stored[new]}


async def test_consumers_share_the_work_and_keep_each_encounters_order(redis_url, referee_at):
    referee, bot, chance = await referee_at(redis_url, partitions=3), Bot(), random.Random(1)
    workers = set()

    def handler(name):
        async def handle(event):
            await asyncio.sleep(chance.random() / 200)
            workers.add(name)
            bot.events.append(event)

        return handle

    async with consuming(redis_url, handler("a")), consuming(redis_url, handler("b")):
        await asyncio.gather(*(fight(referee, GRAPPLE, ROUND, ROUND) for _ in range(6)))
        assert await bot.gets_all(referee) == bot.seen
    assert workers == {"a", "b"}


@pytest.mark.usefixtures("cancelling_kills")
async def test_a_slow_consumer_keeps_its_event_and_a_dead_ones_is_reclaimed(
    redis_url, shared_redis, referee_at
):
    referee, bot, stuck = await referee_at(redis_url), Bot(), asyncio.Event()

    async def hang(_):
        stuck.set()
        await asyncio.Event().wait()

    def pending():
        return shared_redis.client.xpending(FEED, "bots")["pending"]

    slow = consuming(redis_url, hang, reclaim_after=1)
    await slow.__aenter__()
    await fight(referee)
    await stuck.wait()
    async with consuming(redis_url, bot.handle):
        await asyncio.sleep(1.5)
        assert (bot.events, pending() > 0) == ([], True)
        await slow.__aexit__(None, None, None)
        assert await bot.gets_all(referee) == bot.seen
        await until(lambda: not pending())


async def test_an_event_that_keeps_failing_is_set_aside_and_can_be_retried(redis_url, referee_at):
    referee, bot, failed = await referee_at(redis_url), Bot(), []
    encounter = await fight(referee)

    async def picky(event):
        if event.seq in (2, 4) or (event.seq == 3 and 3 not in failed):
            failed.append(event.seq)
            raise KeyError("no")
        await bot.handle(event)

    async with consuming(redis_url, picky, attempts=3) as consumer:
        await bot.gets_all(referee)
        assert (failed, bot.seen[encounter][:3]) == ([2, 2, 2, 3, 4, 4, 4], [1, 3, 5])
        second, fourth = await consumer.set_aside()
        assert second == SetAside(encounter, 2, "KeyError: 'no'")
        with pytest.raises(KeyError):
            await consumer.retry(second, picky)
        await consumer.discard(fourth)
        assert await consumer.set_aside() == [second]
        await consumer.retry(second, bot.handle)
        assert (await consumer.set_aside(), bot.events[-1].seq) == ([], 2)


@pytest.mark.usefixtures("cancelling_kills")
async def test_an_event_that_kills_its_consumers_or_is_lost_is_set_aside(redis_url, shared_redis, referee_at):
    referee, bot, begun = await referee_at(redis_url), Bot(), asyncio.Event()
    encounter = await fight(referee)
    shared_redis.client.xdel(f"tussle:{{0}}:encounter:{encounter}", "3-0")

    async def hang(_):
        begun.set()
        await asyncio.Event().wait()

    async with consuming(redis_url, hang, attempts=1):
        await begun.wait()
    async with consuming(redis_url, bot.handle, attempts=1) as consumer:
        await bot.gets_all(referee)
        died, lost = await consumer.set_aside()
    assert (died.seq, "died" in died.error, lost.seq, "missing" in lost.error) == (1, True, 3, True)


@pytest.mark.parametrize("loss", ["unread", "pending", "emptied"])
async def test_encounters_trimmed_wholly_from_the_feed_are_read_from_their_streams(
    redis_url, shared_redis, referee_at, loss
):
    referee, bot, redis = await referee_at(redis_url, feed_length=10), Bot(), shared_redis.client
    async with consuming(redis_url, bot.handle):
        await until(lambda: redis.hget("tussle:{0}:group:bots:gaps", "mended"))
    trimmed = await fight(referee)
    if loss == "pending":
        redis.xreadgroup("bots", "dead", {FEED: ">"})
    if loss == "emptied":
        redis.xtrim(FEED, maxlen=0, approximate=False)
    else:
        await referee.open(cellar(steps=[GRAPPLE]))
    assert trimmed.encode() not in {fields[b"encounter"] for _, fields in redis.xrange(FEED)}
    async with consuming(redis_url, bot.handle):
        assert await bot.gets_all(referee) == bot.seen


@pytest.mark.parametrize("entries", ["unread", "pending"])
async def test_a_group_forgets_a_deleted_encounter_and_takes_it_for_no_loss(
    redis_url, shared_redis, referee_at, entries
):
    referee, bot, redis = await referee_at(redis_url), Bot(), shared_redis.client
    doomed = await fight(referee)

    async def refuse(_):
        raise KeyError("no")

    async with consuming(redis_url, refuse, attempts=1) as consumer:
        await until(lambda: redis.hget("tussle:{0}:group:bots:gaps", "mended"))
        assert await consumer.set_aside()
    await referee.submit(doomed, GRAPPLE)
    kept = await fight(referee)
    await referee.submit(doomed, ROUND)
    if entries == "pending":
        redis.xreadgroup("bots", "dead", {FEED: ">"})
    export = await referee.proofs.export(doomed)
    await referee.store.delete(doomed)
    async with consuming(redis_url, bot.handle) as consumer:
        await bot.gets_all(referee)
        await until(lambda: not redis.xpending(FEED, "bots")["pending"])
        assert (await consumer.set_aside(), bot.seen[doomed]) == ([], [])
        assert (await referee.encounters.import_(export)).id == doomed
        assert await bot.gets_all(referee) == {doomed: bot.seen[doomed], kept: bot.seen[kept]}
    assert redis.hget("tussle:{0}:group:bots:gaps", "found") == b"1"  # That of joining.


async def test_a_group_is_made_again_if_redis_comes_back_empty(redis_url, shared_redis, referee_at):
    referee, bot = await referee_at(redis_url), Bot()
    async with consuming(redis_url, bot.handle, history=False):
        shared_redis.client.flushall()
        await fight(referee, GRAPPLE)
        assert await bot.gets_all(referee) == bot.seen


async def test_the_example_gets_every_event_in_order_across_kills_of_the_service_and_redis(
    own_redis, tmp_path, referee_at
):
    example, log = Path(__file__).parents[3] / "examples/consumer_group.py", tmp_path / "printed"

    def printed():
        return [int(line.split()[1]) for line in log.read_text().split("\n")[:-1]]

    def post(path, body):
        with service.client() as client:
            return client.post(path, json=body).raise_for_status().json()

    with running_service(tmp_path, redis=own_redis.url) as service, log.open("w") as out:
        consumer = subprocess.Popen([sys.executable, example, own_redis.url], stdout=out)
        try:
            encounter = post("/v1/encounters", cellar())["id"]
            await until(printed)
            for disaster in (service.restart, lambda: (own_redis.kill(), own_redis.start()), lambda: None):
                for _ in range(5):
                    post(f"/v1/encounters/{encounter}/commands", ROUND)
                disaster()
            version = (await (await referee_at(own_redis.url)).queries.state(encounter)).version
            await until(lambda: version in printed(), seconds=60)
        finally:
            consumer.kill()
            consumer.wait()
    assert [seq for seq, _ in groupby(printed())] == list(range(1, version + 1))


async def test_a_consumer_says_what_is_wrong_with_its_settings():
    for wrong in ({"group": "a{b}"}, {"role": "mica"}, {"attempts": 0}):
        with pytest.raises(ValueError, match=r"group's name|A role is|more than 0"):
            FeedConsumer("redis://", **{"group": "bots"} | wrong)
    with pytest.raises(StoreSetupError, match="need Redis"):
        await FeedConsumer("sqlite://", "bots").__aenter__()

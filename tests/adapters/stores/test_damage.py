"""What every store promises of an encounter that has lost an event."""

import asyncio

import pytest

from tests.adapters.client.cellar import GRAPPLE, cellar
from tests.adapters.stores.commits import commit, seqs
from tests.adapters.stores.places import shareable
from tussle.adapters.wiring import referee_on
from tussle.events.record import DamagedRecordError
from tussle.events.store import Receipt

pytestmark = shareable


async def test_a_read_from_the_start_shows_what_is_left(store, place):
    await store.append(commit(count=3))
    place.lose("pit", 2)
    assert seqs(await store.read("pit")) == [1, 3]
    place.lose("pit", 3)
    with pytest.raises(DamagedRecordError, match="event 2 is missing"):
        await store.read("pit")


@pytest.mark.parametrize("lost", [[1], [1002, 1004], [1005]])
async def test_appending_and_catching_up_name_the_first_lost_event(store, place, lost):
    await store.append(commit(count=1005))
    for seq in lost:
        place.lose("pit", seq)
    for attempt in (store.append(commit(after=1005)), store.append(commit()), store.read("pit", 1004)):
        with pytest.raises(DamagedRecordError, match=f"event {lost[0]} is missing"):
            await attempt
    assert await store.feed_end(0) == "1005-0"


async def test_events_without_their_head_are_damage_and_no_conflict_to_retry_for_ever(store, place):
    await store.append(commit(count=2))
    place.lose_head("pit")
    for after in (0, 2):
        with pytest.raises(DamagedRecordError, match="beyond its version"):
            await store.append(commit(after=after, key="new"))


async def test_commits_sent_together_each_get_their_own_answer(store, place):
    for name in ("damaged", "ahead", "repeated"):
        await store.append(commit(name, count=2))
    place.lose("damaged", 1)
    results = await asyncio.gather(
        store.append(commit("first")),
        store.append(commit("damaged", after=2)),
        store.append(commit("ahead", after=1)),
        store.append(commit("unwritable", private={"secret": "\ud800"})),
        store.append(commit("repeated")),
        store.append(commit("last", count=3)),
        return_exceptions=True,
    )
    assert [each if isinstance(each, Receipt) else type(each).__name__ for each in results] == [
        Receipt("", 1, 1),
        "DamagedRecordError",
        "VersionConflictError",
        "UnicodeEncodeError",
        Receipt("", 1, 2),
        Receipt("", 1, 3),
    ]
    assert [entry.encounter for entry in await store.read_feed(0, "6-0", wait=0)] == ["first"] + ["last"] * 3
    assert await store.read("unwritable") == []


async def test_a_running_referee_refuses_rulings_once_an_event_is_lost(store, place):
    referee = referee_on(store)
    damaged, whole = [(await referee.open(cellar())).id for _ in range(2)]
    place.lose(damaged, 2)
    with pytest.raises(DamagedRecordError, match="event 2 is missing"):
        await referee.submit(damaged, GRAPPLE)
    with pytest.raises(DamagedRecordError, match="event 2 is missing"):
        await referee.queries.state(damaged)
    await referee.submit(whole, GRAPPLE)

"""An encounter that is deleted or damaged takes no other with it."""

import json
from contextlib import contextmanager

import pytest
from httpx_sse import connect_sse

from tests.adapters.http.fights import (
    AMBUSH,
    GRAPPLE,
    NEXT_ROUND,
    Fight,
    bearer,
    events_up_to,
    problem,
)
from tests.adapters.stores.redis_server import RedisServer
from tests.serving import running_service
from tussle.adapters.client import Client, UnknownEncounterError
from tussle.adapters.operations.index import OPERATIONS


@pytest.fixture(scope="module")
def redis(tmp_path_factory):
    with RedisServer(tmp_path_factory.mktemp("redis")) as server:
        yield server


@pytest.fixture(scope="module")
def service(tmp_path_factory, redis):
    with running_service(tmp_path_factory.mktemp("service"), redis=redis.url) as running:
        yield running


@contextmanager
def all_watched(operator, **query):
    with connect_sse(operator, "GET", "/v1/events", params=query) as source:
        yield source.iter_sse()


def heard_of(fight, messages):
    """The numbers of its events, up to its latest."""
    seqs, version = [], fight.version
    for event in (json.loads(message.data) for message in messages if message.data):
        seqs += [event["seq"]] if event["encounter"] == fight.id else []
        if seqs[-1:] == [version]:
            break
    return seqs


@pytest.mark.parametrize("by", ["this service", "another process"])
def test_deleting_ends_an_encounters_streams_and_tokens_and_no_others(redis, service, operator, by):
    doomed, spared = Fight(operator), Fight(operator)
    doomed.send(NEXT_ROUND)
    with (
        doomed.watched(after=doomed.version) as as_operator,
        doomed.watched(bearer(doomed.tokens["gm"]), after=doomed.version) as as_gm,
        Client(service.url, service.token)
        if by == "this service"
        else Client.in_process(redis.url) as client,
    ):
        client.delete(doomed.id)
        assert list(as_operator) == list(as_gm) == []
        with pytest.raises(UnknownEncounterError):
            client.delete(doomed.id)
    problem(doomed.send(NEXT_ROUND), 404, "not_found")
    problem(doomed.send(NEXT_ROUND, bearer(doomed.tokens["gm"])), 401, "unauthorized")
    with all_watched(operator, after="0") as messages:
        spared.send(NEXT_ROUND)
        assert heard_of(spared, messages) == list(range(1, spared.version + 1))


def rewritten(change):
    def damage(redis, key):
        entries = redis.xrange(key)
        redis.delete(key)
        for entry_id, fields in entries:
            redis.xadd(key, change(fields[b"record"]) if entry_id != b"1-0" else fields, id=entry_id)

    return damage


DAMAGE = {
    "an event is gone": lambda redis, key: redis.xdel(key, "2-0"),
    "every event is gone": lambda redis, key: redis.delete(key),
    "rubbish": rewritten(lambda record: {"record": b"\xff{"}),
    "a changed word": rewritten(lambda record: {"record": record.replace(b"Mica", b"Mina")}),
    "a broken seal": rewritten(lambda record: {"record": record.replace(b'"audience"', b'"a"')}),
}


@pytest.mark.parametrize("damage", DAMAGE.values(), ids=DAMAGE)
def test_a_damaged_encounter_is_reported_on_every_route_and_the_others_play_on(
    redis, operator, fight, damage
):
    with Client.in_process(redis.url) as elsewhere:
        damaged = elsewhere.create(AMBUSH)
    damage(redis.client, f"tussle:{{0}}:encounter:{damaged.id}")
    for route in (each for each in OPERATIONS if "{id}" in each.path and each.method != "DELETE"):
        query = {
            each.name: "mica"
            for argument, each in route.parameters
            if argument.required and each.place == "query"
        }
        for token in (damaged.tokens.gm, damaged.tokens.spectator):
            path, body = (
                route.path.format(id=damaged.id, hook="0", key="unused"),
                GRAPPLE if route.body else None,
            )
            response = operator.request(route.method, path, params=query, json=body, headers=bearer(token))
            assert response.status_code < 500 or response.json()["code"] == "damaged", (
                route.path,
                response.text,
            )
    listed = {each["id"]: each["damaged"] for each in operator.get("/v1/encounters").json()["items"]}
    assert listed[damaged.id]
    assert not listed[fight.id]
    assert fight.send(NEXT_ROUND).status_code == 200
    assert operator.delete(f"/v1/encounters/{damaged.id}").status_code == 200


@pytest.mark.parametrize("record", [b"\xff{", b'{"public":{},"sealed":[{"digest":"","part":1}],"hash":""}'])
def test_a_damaged_entry_in_the_feed_is_passed_over(redis, operator, fight, record):
    other, start = Fight(operator), fight.version
    with (
        all_watched(operator) as everything,
        other.watched(bearer(other.tokens["spectator"])),
        fight.watched(after=start) as messages,
    ):
        position = redis.client.incr("tussle:{0}:feed-end")
        entry = {"encounter": other.id, "seq": other.version + 1, "record": record}
        redis.client.xadd("tussle:{0}:feed", entry, id=f"{position}-0")
        fight.send(NEXT_ROUND)
        played = list(range(start + 1, fight.version + 1))
        assert heard_of(fight, everything) == played
        assert [each["seq"] for each in events_up_to(fight.version, messages)] == played

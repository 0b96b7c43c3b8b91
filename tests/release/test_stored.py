import json

import pytest

from tests.release.fixtures import FOLDERS, load_redis, load_sqlite, reading, unpacked
from tests.table import RULESETS
from tussle.adapters.conformance.frozen import NEVER_CHECKABLE, what_differs
from tussle.adapters.stores import open_store
from tussle.adapters.wiring import referee_on
from tussle.events.envelope import FORMAT

EXPECTED = {folder: json.loads((folder / "expected.json").read_text("utf-8")) for folder in FOLDERS.iterdir()}
FIGHTS = [
    pytest.param(folder, store, fight, id=f"{folder.name}-{store}-{ruleset}")
    for folder, stores in EXPECTED.items()
    for store, fights in stores.items()
    for ruleset, fight in fights.items()
]


def within(old, new):
    """Later releases may add fields."""
    if isinstance(old, dict):
        return all(name in new and within(value, new[name]) for name, value in old.items())
    return old == new


def test_todays_format_has_its_fixtures():
    assert FOLDERS / f"format-{FORMAT}" in EXPECTED


@pytest.mark.parametrize(("folder", "kind", "fight"), FIGHTS)
async def test_what_a_release_stored_opens_whole_verifies_and_plays_on(
    folder, kind, fight, redis_url, shared_redis, tmp_path
):
    if kind == "redis":
        load_redis(folder, shared_redis.client)
    else:
        load_sqlite(folder, tmp_path / "old.db")
    store = await open_store(redis_url if kind == "redis" else f"sqlite://{tmp_path}/old.db")
    try:
        referee, encounter, state = referee_on(store), fight["id"], fight["reading"]["state"]
        assert within(fight["reading"], await reading(referee, encounter))
        assert encounter in await store.encounters()
        assert await referee.role_of(fight["token"]) == (encounter, "gm")
        await referee.submit(encounter, {"do": "undo", "ruling": 1})
        await referee.submit(encounter, {"do": "redo"})
        assert (await referee.submit(encounter, {"do": "end"})).state.round == state["round"]
        for role in ("gm", "spectator"):
            report = await referee.proofs.verify(encounter, role=role, head=fight["reading"]["head"])
            assert report.ok, report.lines
        assert what_differs(RULESETS[state["ruleset"]], await referee.proofs.export(encounter)) is None
    finally:
        await store.close()


@pytest.mark.parametrize("folder", EXPECTED, ids=lambda folder: folder.name)
async def test_what_a_release_exported_imports(folder):
    store = await open_store("sqlite://")
    referee, fight = referee_on(store), EXPECTED[folder]["sqlite"]["earthdawn"]
    await referee.encounters.import_(unpacked(folder / "export.jsonl.gz"))
    export = await referee.proofs.export(fight["id"])
    assert (
        what_differs(RULESETS["earthdawn"], export, NEVER_CHECKABLE | {"unfinished", "secret_lost"}) is None
    )
    assert within(
        fight["reading"]["state"]["combatants"], (await reading(referee, fight["id"]))["state"]["combatants"]
    )
    await store.close()

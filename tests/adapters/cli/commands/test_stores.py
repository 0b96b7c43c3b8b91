import json
import sqlite3
from contextlib import closing, contextmanager

import pytest

from tests.fights import BITE, CELLAR
from tests.serving import running_service
from tussle.adapters.cli.output import terminal
from tussle.adapters.client import Client


@pytest.fixture
def old(tmp_path, tussle):
    """The ids of two encounters in old.db."""
    with Client.in_process("sqlite://old.db") as client:
        return [client.create(CELLAR | {"steps": [BITE]}).id for _ in range(2)]


@pytest.fixture
def doomed(service, tussle, save, request):
    save(CELLAR | {"title": f"Doomed {request.node.name}"})
    return json.loads(tussle("new fight.json --json").out)["id"]


def ids_in(url):
    with Client.in_process(url) as client:
        return sorted(each.id for each in client.encounters())


@contextmanager
def attended(monkeypatch, answer):
    questions = []
    with monkeypatch.context() as patch:
        patch.setattr(terminal, "is_attended", lambda: True)
        patch.setattr(terminal, "ask", lambda question: questions.append(question) or answer)
        yield questions


def test_a_migration_shows_progress_and_can_be_run_again(tussle, old, redis_url):
    first = tussle(f"migrate sqlite://old.db {redis_url}")
    assert (first.status, first.out) == (0, "2 encounters: 2 copied, 0 already there, 0 failed.\n")
    assert f"2/2 {old[1]} copied" in first.err
    assert json.loads(tussle(f"migrate sqlite://old.db {redis_url} --json").out)["already_there"] == 2
    assert ids_in(redis_url) == sorted(old)


def test_a_damaged_encounter_is_named_and_the_rest_are_copied(tussle, old):
    with closing(sqlite3.connect("old.db")) as database, database:
        database.execute("DELETE FROM events WHERE encounter = ? AND seq = 2", old[:1])
    ran = tussle("migrate sqlite://old.db sqlite://new.db")
    assert ran.status == 1
    assert f"{old[0]} failed" in ran.err
    assert ids_in("sqlite://new.db") == old[1:]


def test_a_redis_that_may_evict_is_copied_from_but_not_to(tussle, old, own_redis):
    own_redis.client.config_set("maxmemory", "100mb")
    own_redis.client.config_set("maxmemory-policy", "allkeys-lru")
    assert tussle(f"migrate sqlite://old.db {own_redis.url}").status == 2
    assert tussle(f"migrate sqlite://old.db {own_redis.url} --allow-eviction").status == 0
    assert tussle(f"backup all.db --redis {own_redis.url}").status == 0


@pytest.mark.parametrize(
    "line",
    [
        "migrate sqlite://old.db redis://:hunter2@{host}",
        "migrate sqlite://old.db redis:/:hunter2@{host}",
        "migrate sqlite://old.db :hunter2@{host}",
        "migrate :hunter2@{host} new",
        "migrate a b redis://:hunter2@{host}",
        "migrate sqlite://old.db sqlite://",
        "backup all.db --redis :hunter2@{host}",
        "backup all.db --rediss=redis://:hunter2@{host}",
    ],
)
def test_a_wrong_place_is_refused_with_no_password_shown_and_nothing_made(
    tussle, old, own_redis, tmp_path, line
):
    own_redis.client.config_set("requirepass", "other")
    before = set(tmp_path.iterdir())
    ran = tussle(line.format(host=own_redis.url.partition("://")[2]))
    assert ran.status in (2, 3)
    assert "hunter2" not in ran.out + ran.err
    assert set(tmp_path.iterdir()) == before


def test_backup_and_restore_find_the_running_service(tussle, doomed, service):
    ran = tussle("backup all.db")
    assert ran.status == 0
    assert str(service.data) in ran.err
    assert tussle("backup all.db").status == 2
    assert tussle(f"delete {doomed} --yes").status == 0
    assert json.loads(tussle("restore all.db --json").out)["copied"] == 1
    assert tussle(f"show -e {doomed}").status == 0


def test_a_service_on_its_own_redis_is_never_mistaken_for_its_folder(
    tussle, old, redis_url, tmp_path, monkeypatch
):
    assert tussle("migrate sqlite://old.db data").status == 0
    with running_service(tmp_path, redis=redis_url, example=True):
        for line in ("backup all.db", "backup all.db --data data", "restore old.db", "migrate data new"):
            ran = tussle(line)
            assert (ran.status, "started with --redis" in ran.err) == (2, True), line
        monkeypatch.setenv("TUSSLE_REDIS", redis_url)
        assert json.loads(tussle("backup all.db --json").out)["copied"] == 1


def test_no_backup_is_made_of_nothing_or_in_place_of_a_distant_service(
    tussle, redis_url, tmp_path, monkeypatch
):
    assert "not a Tussle data folder" in tussle("backup all.db").err
    assert "empty" in tussle(f"backup all.db --redis {redis_url}").err
    monkeypatch.setenv("TUSSLE_URL", "https://tussle.invalid")
    assert "TUSSLE_URL" in tussle("backup all.db").err
    assert not (tmp_path / "all.db").exists()


def test_delete_names_the_encounter_and_asks(tussle, doomed, monkeypatch):
    with attended(monkeypatch, "n") as questions:
        assert tussle(f"delete {doomed[:10]}").status == 1
    assert f"{doomed} (Doomed " in questions[0]
    assert tussle(f"show -e {doomed}").status == 0
    with attended(monkeypatch, "y"):
        assert json.loads(tussle(f"delete -e {doomed[:10]} --json").out) == {"deleted": doomed}
    assert tussle(f"show -e {doomed}").status == 2


def test_delete_never_guesses(tussle, doomed, monkeypatch):
    monkeypatch.setenv("TUSSLE_ENCOUNTER", doomed)
    lines = ["delete --yes", "delete '' --yes", f"delete {doomed[:10]} --yes", f"delete {doomed}"]
    assert [tussle(line).status for line in lines] == [2, 2, 2, 1]
    assert tussle("show").status == 0


def test_a_damaged_encounter_can_be_deleted(tussle, old, tmp_path):
    with closing(sqlite3.connect("old.db")) as database, database:
        database.execute("DELETE FROM events WHERE encounter = ? AND seq = 2", old[:1])
    with running_service(tmp_path, redis=f"sqlite://{tmp_path}/old.db"):
        assert tussle(f"delete {old[0]} --yes").out == f"Deleted {old[0]} (damaged).\n"
    assert ids_in("sqlite://old.db") == old[1:]

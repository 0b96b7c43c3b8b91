import signal
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

import pytest
from prometheus_client.parser import text_string_to_metric_families

from tests.adapters.http.fights import NEXT_ROUND, Fight
from tests.serving import capped_service
from tussle.adapters.discovery.local_service import LocalService, find_local
from tussle.adapters.server.service import ServiceError, serve


def until(holds):
    deadline = time.monotonic() + 60
    while not holds():
        assert time.monotonic() < deadline
        time.sleep(0.05)


def workers_of(service):
    return [child for child in service.children() if "redis" not in child.name()]


def figure(client, name, **labels):
    families = text_string_to_metric_families(client.get("/metrics").text)
    samples = [each for family in families for each in family.samples if each.name == name]
    return sum(each.value for each in samples if labels.items() <= each.labels.items())


@contextmanager
def frozen(worker):
    worker.suspend()
    try:
        yield
    finally:
        worker.resume()


@pytest.mark.parametrize("store", ["its own Redis", "SQLite"])
def test_workers_share_a_port_a_store_and_their_figures_and_the_dead_are_replaced(
    tmp_path, monkeypatch, store
):
    if store == "SQLite":
        (tmp_path / "data").mkdir()
        (tmp_path / "data" / "tussle.sqlite3").touch()
    with capped_service(tmp_path, workers=2) as service, service.client() as operator:
        monkeypatch.setenv("XDG_STATE_HOME", service.env["XDG_STATE_HOME"])
        monkeypatch.setenv("HOME", service.env["HOME"])
        assert find_local(service.data) == LocalService(service.url, service.token)
        operator.headers["Connection"] = "close"
        fight, (first, second) = Fight(operator), workers_of(service)
        for ruling, worker in enumerate((first, second), 1):
            with frozen(worker):
                assert fight.send(NEXT_ROUND).json()["ruling"] == ruling
        first.kill()
        until(lambda: first not in workers_of(service))
        until(lambda: figure(operator, "tussle_worker_starts_total") == 3)
        with frozen(second):
            assert fight.send(NEXT_ROUND).json()["ruling"] == 3
        assert figure(operator, "tussle_requests_total", route="/v1/encounters/{id}/commands") == 3
        assert figure(operator, "tussle_workers") == 2
        assert service.stop(signal.SIGINT) == 0
        assert not service.children()
        assert "Traceback" not in service.output


@pytest.mark.parametrize("how", [signal.SIGTERM, signal.SIGKILL], ids=["SIGTERM", "SIGKILL"])
def test_workers_finish_what_is_in_flight_and_go_when_their_supervisor_does(tmp_path, own_redis, how):
    with capped_service(tmp_path, redis=own_redis.url, workers=2) as service, service.client() as operator:
        fight = Fight(operator)
        version = fight.version
        assert len(service.children()) == 2
        with fight.watched() as messages, ThreadPoolExecutor(1) as pool:
            until(lambda: own_redis.client.info("clients")["blocked_clients"] == 1)
            own_redis.client.client_pause(20_000, all=False)
            answer = pool.submit(fight.send, NEXT_ROUND)
            until(
                lambda: any(
                    each["cmd"].startswith("eval") and "b" in each["flags"]
                    for each in own_redis.client.client_list()
                )
            )
            service.process.send_signal(how)
            assert len(list(messages)) == version
            own_redis.client.client_unpause()
            assert answer.result().json()["ruling"] == 1
        assert service.process.wait(timeout=30) == (0 if how == signal.SIGTERM else -how)
        until(lambda: not service.children())


@pytest.mark.parametrize(
    ("settings", "said"),
    [
        ({"workers": 0}, "Choose 1 to 64"),
        ({"workers": 2, "redis": "sqlite://"}, "in memory"),
        ({"replicas": 1}, "name a Redis"),
        ({"partitions": 4, "redis": "sqlite://"}, "one partition"),
        ({"log_level": "loud"}, "no log level 'loud'"),
        ({"log_format": "xml"}, "text or json"),
    ],
)
def test_a_setting_that_cannot_work_is_explained(tmp_path, settings, said):
    with pytest.raises(ServiceError, match=said):
        serve(port=0, data=tmp_path, **settings)

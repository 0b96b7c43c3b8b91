import os
import re
import signal
import socket
import subprocess
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.adapters.http.fights import CELLAR, GRAPPLE, NEXT_ROUND, Fight, events_up_to, problem
from tests.serving import private_env, running_service
from tussle.adapters.discovery.local_service import LocalService, find_local
from tussle.adapters.server.service import ServiceError, serve


@pytest.fixture(autouse=True)
def own_folders(tmp_path, monkeypatch):
    for name in [name for name in os.environ if name.startswith("TUSSLE_")]:
        monkeypatch.delenv(name)
    for name, value in private_env(tmp_path).items():
        monkeypatch.setenv(name, value)


def until(holds):
    deadline = time.monotonic() + 20
    while not holds():
        assert time.monotonic() < deadline
        time.sleep(0.02)


def test_a_fight_outlives_kill_9_of_the_service_and_of_its_redis(tmp_path):
    with running_service(tmp_path, example=True) as service, service.client() as operator:
        fight = Fight(operator)
        ruled = fight.send(GRAPPLE, {"Idempotency-Key": "once"}).json()
        for redis_too in (False, True):
            service.restart(redis_too=redis_too)
            assert fight.send(GRAPPLE, {"Idempotency-Key": "once"}).json() == ruled
            assert fight.get().json() == ruled["state"]
        assert len(operator.get("/v1/encounters").json()["items"]) == 2
        assert (service.data / "operator-token").stat().st_mode & 0o077 == 0


@pytest.mark.parametrize("how", [signal.SIGINT, signal.SIGTERM], ids=["SIGINT", "SIGTERM"])
def test_a_signal_ends_the_streams_and_takes_redis_down(tmp_path, how):
    with running_service(tmp_path) as service, service.client() as operator:
        fight = Fight(operator)
        version = fight.version
        assert service.children()
        with fight.watched() as messages:
            assert service.stop(how) == 0
            assert len(list(messages)) == version
        assert not service.children()
        assert find_local() is None
        assert "Traceback" not in service.output
        assert "Cancel" not in service.output


def test_a_command_in_flight_is_finished_before_stopping(tmp_path, own_redis):
    with running_service(tmp_path, redis=own_redis.url) as service, service.client() as operator:
        fight = Fight(operator)
        own_redis.client.client_pause(20_000, all=False)
        with ThreadPoolExecutor(1) as pool:
            answer = pool.submit(fight.send, NEXT_ROUND)
            until(lambda: own_redis.client.info("clients")["blocked_clients"])
            service.process.terminate()
            until(lambda: find_local() is None)
            own_redis.client.client_unpause()
            assert answer.result().json()["state"]["round"] == 2
        assert service.process.wait(timeout=20) == 0


def test_a_reader_that_has_stopped_reading_does_not_hold_up_stopping(tmp_path, redis_url):
    with running_service(tmp_path, redis=redis_url) as service, service.client() as operator:
        fight = Fight(operator, CELLAR | {"steps": [NEXT_ROUND | {"note": "z" * 400}] * 3000})
        with socket.socket() as reader:
            reader.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1024)
            reader.connect(("127.0.0.1", service.port))
            headers = f"Host: here\r\nAccept: text/event-stream\r\nAuthorization: Bearer {service.token}"
            reader.sendall(f"GET {fight.path}/events HTTP/1.1\r\n{headers}\r\n\r\n".encode())
            assert reader.recv(12) == b"HTTP/1.1 200"
            time.sleep(0.5)
            assert service.stop() == 0
        assert "Cancel" not in service.output
        assert "Traceback" not in service.output


def test_with_redis_down_requests_get_503_and_streams_carry_on_when_it_returns(tmp_path, own_redis):
    with running_service(tmp_path, redis=own_redis.url) as service, service.client() as operator:
        fight = Fight(operator)
        with fight.watched() as messages:
            seen = events_up_to(fight.version, messages)
            own_redis.kill()
            for response in (operator.get("/healthz"), fight.send(GRAPPLE)):
                problem(response, 503, "unavailable")
                assert response.headers["retry-after"] == "1"
            own_redis.start()
            assert fight.send(GRAPPLE).json()["ruling"] == 1
            seen += events_up_to(fight.version, messages)
        assert seen == fight.get("/events").json()["items"]


def test_the_local_service_is_found_but_a_stranger_on_its_port_is_not(tmp_path, redis_url):
    with running_service(tmp_path, redis=redis_url, token="open-sesame") as service:
        assert find_local() == find_local(service.data) == LocalService(service.url, "open-sesame")
        assert find_local(tmp_path / "elsewhere") is None
        service.kill()
        with socket.create_server(("127.0.0.1", service.port)):
            assert find_local() is None


def test_the_commands_that_a_newcomer_is_shown_work_as_printed(tmp_path):
    with running_service(tmp_path, example=True) as service:
        link, *commands, curl = [line for line in service.output.splitlines() if line.startswith("    ")]
        assert re.fullmatch(rf" +{service.url}/#token={service.token}&encounter=\w{{16}}", link)
        assert len(commands) == 5
        service.restart()
        for command in commands:
            done = subprocess.run(command, shell=True, env=service.env, capture_output=True, check=False)
            assert done.returncode == 0, (command, done.stderr)
        with subprocess.Popen(curl, shell=True, env=service.env, stdout=subprocess.PIPE) as watching:
            first = watching.stdout.readline()
            service.stop()
            watching.stdout.read()
        assert (first, watching.returncode) == (b"id: 1\n", 0)


def test_a_taken_port_and_a_held_folder_are_explained(tmp_path):
    with running_service(tmp_path) as service, service.client() as operator:
        with pytest.raises(ServiceError, match=f"Port {service.port} is taken"):
            serve(port=service.port, data=tmp_path / "other")
        with pytest.raises(ServiceError, match="Another Tussle service is using"):
            serve(port=0, data=service.data)
        assert operator.get("/healthz").status_code == 200


def test_a_redis_that_does_not_answer_is_named_without_its_password(tmp_path):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        port = deaf.getsockname()[1]
        with pytest.raises(ServiceError, match=str(port)) as raised:
            serve(port=0, data=tmp_path, redis=f"redis://:hunter2@127.0.0.1:{port}")
    assert "hunter2" not in str(raised.value)


@pytest.mark.parametrize(
    ("settings", "said"),
    [({"redis": "localhost"}, "starts with redis://"), ({"port": 70000}, "no port 70000")],
)
def test_a_bad_setting_is_explained(tmp_path, settings, said):
    with pytest.raises(ServiceError, match=said):
        serve(**{"port": 0, "data": tmp_path} | settings)


def test_a_token_that_could_never_be_sent_is_refused(tmp_path, monkeypatch):
    monkeypatch.setenv("TUSSLE_ADMIN_TOKEN", "two words")
    with pytest.raises(ServiceError, match="TUSSLE_ADMIN_TOKEN"):
        serve(port=0, data=tmp_path)

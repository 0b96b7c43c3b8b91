import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, HTTPServer
from itertools import islice

import pytest

from tests.adapters.client.cellar import GRAPPLE, cellar
from tests.serving import running_service
from tussle.adapters.client import Client, ClientError, UnauthorizedError


@contextmanager
def stand_in(handle):
    """A server of our own on loopback."""
    members = {"do_GET": handle, "do_POST": handle, "log_message": lambda *_: None}
    with HTTPServer(("127.0.0.1", 0), type("Handler", (BaseHTTPRequestHandler,), members)) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}"
        server.shutdown()


def not_found(request):
    request.send_error(404)


@pytest.fixture
def at_home(service, monkeypatch):
    for name in ("TUSSLE_URL", "TUSSLE_TOKEN", "TUSSLE_DATA", "NO_PROXY", "no_proxy"):
        monkeypatch.delenv(name, raising=False)
    for name in ("HOME", "XDG_DATA_HOME", "XDG_STATE_HOME"):
        monkeypatch.setenv(name, service.env[name])


@contextmanager
def losing_the_first_reply(service):
    """Gives a client, and the service's replies."""
    replies = []

    def pass_on(request):
        body = request.rfile.read(int(request.headers["Content-Length"]))
        headers = {name: request.headers[name] for name in ("Idempotency-Key", "Content-Type")}
        with service.client() as http:
            replies.append(http.post(request.path, content=body, headers=headers).content)
        if len(replies) > 1:
            request.wfile.write(b"HTTP/1.0 200 OK\r\nContent-Type: application/json\r\n\r\n" + replies[-1])

    with stand_in(pass_on) as url, Client(url, "any") as flaky:
        yield flaky, replies


def test_a_command_whose_reply_is_lost_is_sent_again_and_ruled_on_once(service):
    with losing_the_first_reply(service) as (flaky, replies), Client(service.url, service.token) as sound:
        fight = sound.create(cellar())
        assert flaky.encounter(fight.id).do(GRAPPLE).ruling == 1
        assert (len(replies), len(fight.rulings())) == (2, 1)


@pytest.mark.parametrize("made", ["encounter", "fork", "import", "token"])
def test_a_request_to_make_something_is_sent_again_and_gets_its_lost_reply(service, made):
    with losing_the_first_reply(service) as (flaky, replies), Client(service.url, service.token) as sound:
        fight, gone = flaky.encounter(sound.create(cellar()).id), sound.create(cellar())
        export = gone.export()
        sound.delete(gone.id)
        {
            "encounter": lambda: flaky.create(cellar()),
            "fork": fight.fork,
            "import": lambda: flaky.import_(export),
            "token": lambda: fight.replace_token("spectator"),
        }[made]()
        lost, heard = replies
        assert lost == heard


@pytest.mark.usefixtures("at_home")
def test_the_local_service_is_found_and_reached_past_any_proxy(monkeypatch):
    with stand_in(not_found) as proxy:
        for name in ("HTTP_PROXY", "http_proxy", "ALL_PROXY"):
            monkeypatch.setenv(name, proxy)
        with Client() as client:
            assert client.create(cellar()).state().title == "The cellar"


@pytest.mark.usefixtures("at_home")
def test_the_local_token_goes_to_no_other_address():
    with stand_in(not_found) as elsewhere, pytest.raises(UnauthorizedError, match="needs a token"):
        Client(elsewhere)


def test_an_encounters_token_names_its_encounter(service):
    with Client(service.url, service.token) as operator:
        own = operator.create(cellar())
        operator.create(cellar())
    with Client(service.url, own.tokens.gm) as gm:
        assert gm.encounter().state().id == own.id


def test_a_wrong_token_or_another_kind_of_server_is_reported(service):
    with Client(service.url, "wrong") as client, pytest.raises(UnauthorizedError):
        client.encounters()
    with stand_in(not_found) as url, Client(url, "any") as client, pytest.raises(ClientError, match="404"):
        client.encounters()


def test_following_outlasts_a_restart_with_no_gap_or_repeat(tmp_path):
    with running_service(tmp_path) as service, Client(service.url, service.token) as client:
        fight = client.create(cellar())
        stream = fight.follow()
        seen = list(islice(stream, fight.state().version))
        service.kill(redis_too=True)
        restart = threading.Thread(target=lambda: (service.start(), fight.do(GRAPPLE)))
        restart.start()
        seen.append(next(stream))
        restart.join()
        seen += islice(stream, fight.state().version - len(seen))
        assert seen == fight.events()

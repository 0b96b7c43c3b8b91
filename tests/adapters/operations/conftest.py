from contextlib import ExitStack

import pytest

from tests.adapters.http.fights import Fight
from tests.adapters.stores.redis_server import RedisServer
from tests.serving import Service


@pytest.fixture(scope="session", params=["redis", "sqlite"])
def store_url(request, tmp_path_factory):
    folder = tmp_path_factory.mktemp("store")
    if request.param == "sqlite":
        yield f"sqlite://{folder}/store.db"
    else:
        with RedisServer(folder) as server:
            yield server.url


@pytest.fixture(scope="session")
def services(store_url, tmp_path_factory):
    """Two processes on one store."""
    pair = [Service(tmp_path_factory.mktemp("service"), redis=store_url, token="operator") for _ in range(2)]
    with ExitStack() as stack:
        for service in pair:
            service._own_env["TUSSLE_ALLOW_WEBHOOKS_TO"] = "127.0.0.1"
            stack.callback(service.kill)
            service.start()
        yield pair
        assert not any("Traceback" in service.output for service in pair)


@pytest.fixture
def operator(services):
    with services[0].client() as client:
        yield client


@pytest.fixture
def fight(operator):
    return Fight(operator)

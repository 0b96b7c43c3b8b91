from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

from scripts.get_chromium import find_chromium
from tests.adapters.plugins.test_loading import offer
from tests.adapters.stores.redis_server import RedisServer
from tests.adapters.web.seat import HOME_NETWORK_HOST, PATIENCE_MS, PHONE, Seat
from tests.serving import running_service

QUIET = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"]
ON_LOOPBACK = ["--no-proxy-server", f"--host-resolver-rules=MAP {HOME_NETWORK_HOST} 127.0.0.1"]


@pytest.fixture(scope="package")
def service(tmp_path_factory):
    site = tmp_path_factory.mktemp("site")
    offer(site, "tug-of-war", "tug", Path(__file__).with_name("tug.py").read_text())
    with (
        RedisServer(tmp_path_factory.mktemp("redis")) as redis,
        running_service(tmp_path_factory.mktemp("service"), redis=redis.url, plug_ins=site) as running,
    ):
        yield running
        assert "Traceback" not in running.output
        assert running.token not in running.output.replace(f"#token={running.token}", "")


@pytest.fixture(scope="package")
def browser():
    """Playwright holds the thread's event loop, so it must be gone before another package's tests."""
    chromium = find_chromium() or pytest.fail("The browser tests need Chromium. `make chromium` installs it.")
    expect.set_options(timeout=PATIENCE_MS)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=QUIET + ON_LOOPBACK)


@pytest.fixture
def operator(service):
    with service.client() as client:
        yield client


@pytest.fixture
def sit(browser, service):
    """Opens a link, or a token's link, in a browser of its own. None of them may meet an error."""
    seats = []

    def sit(link, size=PHONE, scheme="light"):
        context = browser.new_context(viewport=size, color_scheme=scheme, reduced_motion="reduce")
        seats.append(Seat(context))
        seats[-1].page.goto(link if "://" in link else f"{service.url}/#token={link}")
        return seats[-1]

    yield sit
    for seat in seats:
        seat.page.context.close()
    assert [error for seat in seats for error in seat.errors] == []

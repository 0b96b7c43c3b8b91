import pytest

from tests.adapters.client.cellar import cellar
from tests.adapters.webhooks.endpoint import Endpoint
from tussle.adapters.stores import open_store
from tussle.adapters.webhooks import AddressGuard, NewWebhook, Webhooks, delivery, dispatch, sender
from tussle.adapters.wiring import referee_on

NAMES = {"bot.test": ["127.0.0.1"]}


async def resolve(host):
    return NAMES.get(host, [])


class Fight:
    """An encounter, and its GM's hand on its webhooks."""

    def __init__(self, referee):
        self.referee = referee
        self.guard = AddressGuard(["127.0.0.1"], resolve=resolve)
        self.webhooks = Webhooks(referee, self.guard)

    async def open(self, scenario=None):
        self.id = (await self.referee.open(scenario or cellar())).id
        return self

    async def add(self, url, **settings):
        return await self.webhooks.add(self.id, NewWebhook(url=url, **settings), by="gm")

    async def hooks(self, status=None):
        return [each for each in await self.webhooks.list(self.id, by="gm") if status in (None, each.status)]

    async def caught_up(self):
        return not any(each.behind for each in await self.hooks())

    async def play(self, *commands):
        for command in commands:
            await self.referee.submit(self.id, command)

    async def events(self, role="spectator"):
        return (await self.referee.queries.events(self.id, role=role)).items


@pytest.fixture(autouse=True)
def hurried(monkeypatch):
    monkeypatch.setattr(delivery, "FIRST_PAUSE", 0.02)
    monkeypatch.setattr(dispatch, "_POLL_SECONDS", 0.02)
    monkeypatch.setattr(sender, "_POLL_SECONDS", 0.02)


@pytest.fixture
async def fight(request, redis_url):
    store = await open_store(getattr(request, "param", None) or redis_url)
    yield await Fight(referee_on(store)).open()
    await store.close()


@pytest.fixture
async def endpoint():
    started = []

    async def start(*answers, tls=None):
        started.append(Endpoint(*answers))
        await started[-1].start(tls)
        return started[-1]

    yield start
    for each in started:
        each.server.close()

"""Nothing here resolves a name or opens a connection: both are stubbed."""

import httpx
import pytest

from tussle.adapters.server.service import ServiceError, serve
from tussle.adapters.webhooks import AddressGuard, NewWebhook, Webhooks
from tussle.adapters.webhooks.connection import Connector
from tussle.adapters.webhooks.hook import Hook, Progress
from tussle.adapters.webhooks.messages import Message
from tussle.engine.validation.refusals import InvalidError

PUBLIC = "93.184.215.14"
NOT_PUBLIC = [
    *("127.0.0.1", "0.0.0.0", "10.1.2.3", "172.16.0.1", "192.168.1.1", "169.254.1.1", "100.64.0.1"),
    *(
        "192.0.0.9",
        "198.18.0.1",
        "224.0.0.1",
        "255.255.255.255",
        "::",
        "::1",
        "fe80::1",
        "fc00::1",
        "fec0::1",
    ),
    *("ff0e::1", "::ffff:10.1.2.3", "::ffff:0:10.1.2.3", "::10.1.2.3", "64:ff9b::10.1.2.3", "64:ff9b:1::1"),
    *("2002:a01:203::1", "2001:0:a01:203::1", "2001:db8::1"),
]


@pytest.fixture(autouse=True)
def requests(monkeypatch):
    made = []

    async def pretend(_, request):
        made.append(request)
        return httpx.Response(204, stream=httpx.ByteStream(b""))

    monkeypatch.setattr(httpx.AsyncHTTPTransport, "handle_async_request", pretend)
    return made


def guard(*addresses, allowed=()):
    async def resolve(_):
        return list(addresses)

    return AddressGuard(allowed, resolve=resolve)


async def send(guard, url="https://bot.test/in", line=None):
    hook = Hook(url=url, secret="whsec_AAAA", role="gm", format="json", types=(), progress=Progress(0))
    return await (line or Connector(guard).connection()).send(hook, Message("msg", b"{}"))


@pytest.mark.parametrize("address", NOT_PUBLIC)
async def test_nothing_is_sent_to_an_address_that_is_not_public(address, requests):
    literal = f"http://[{address}]/" if ":" in address else f"http://{address}/"
    for outcome in (await send(guard(PUBLIC, address)), await send(guard(PUBLIC), literal)):
        assert "not a public address" in outcome.error
    assert requests == []


@pytest.mark.parametrize("host", ["bot.test", "2130706433", "0x7f.1", "127.1", "localhost."])
async def test_a_name_for_such_an_address_is_refused_when_it_is_set(fight, host):
    webhooks = Webhooks(fight.referee, guard("127.0.0.1"))
    with pytest.raises(InvalidError, match=r"not a public address.*--allow-webhooks-to"):
        await webhooks.add(fight.id, NewWebhook(url=f"http://{host}/t0ken"), by="gm")
    assert await fight.hooks() == []


async def test_a_name_is_checked_at_each_send_and_the_checked_address_is_the_one_used(requests):
    moved = "2606:4700::1"
    answers = [[PUBLIC], [moved, PUBLIC], [moved], ["10.1.2.3"]]

    async def rebinding(_):
        return answers.pop(0)

    fickle = AddressGuard(resolve=rebinding)
    line = Connector(fickle).connection()
    for _ in range(3):
        assert (await send(fickle, line=line)).error is None
    assert "not a public address" in (await send(fickle, line=line)).error
    assert [each.url.host for each in requests] == [PUBLIC, PUBLIC, moved]
    assert {each.headers["host"] for each in requests} == {"bot.test"}


async def test_an_internal_name_cannot_be_told_from_one_that_does_not_exist():
    async def fail(_):
        raise OSError

    guards = (guard("10.1.2.3"), guard(), AddressGuard(resolve=fail), guard(allowed=["bot.test"]))
    [error] = {(await send(each)).error for each in guards}
    assert "not a public address" in error


@pytest.mark.parametrize(
    ("address", "allowed", "sent"),
    [
        ("2606:4700::1", [], True),
        (f"64:ff9b::{PUBLIC}", [], True),
        ("10.1.2.3", ["10.0.0.0/8"], True),
        ("::ffff:10.1.2.3", "::1, 10.1.2.3", True),
        ("10.1.2.3", ["Bot.Test."], True),
        ("10.1.2.3", ["10.0.0.0/16", "test", "other.bot.test"], False),
    ],
)
async def test_the_operator_allows_networks_and_hosts(address, allowed, sent, requests):
    await send(guard(address, allowed=allowed))
    assert bool(requests) == sent


@pytest.mark.parametrize("entry", ["10.0.0.0/33", "http://bot.test", "bot.test:80", "*", "10.0.0.256"])
def test_the_service_does_not_start_with_an_allowance_that_it_cannot_read(entry, tmp_path):
    with pytest.raises(ServiceError, match="Cannot allow webhooks to"):
        serve(port=0, data=tmp_path, allow_webhooks_to=[entry])

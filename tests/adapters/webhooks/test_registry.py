import asyncio

import pytest

from tussle.adapters.webhooks import NewWebhook, Resumption
from tussle.engine.validation.refusals import (
    ForbiddenError,
    IllegalError,
    InvalidError,
    UnknownEncounterError,
)

URL = "https://bot.test/api/webhooks/1/t0ken?key=t0ken"


async def test_the_secret_is_shown_once_and_the_urls_token_never(fight):
    added = await fight.add(URL)
    [listed] = await fight.hooks()
    assert (listed.id, listed.url, listed.role, listed.behind) == (
        added.id,
        "https://bot.test/…",
        "spectator",
        0,
    )
    assert "t0ken" not in repr(added)
    assert added.secret not in repr([listed, await fight.webhooks.resume(fight.id, added.id, by="gm")])


@pytest.mark.parametrize("by", ["spectator", "player:mica"])
async def test_only_the_gm_sees_or_changes_webhooks(fight, by):
    hook, webhooks = await fight.add(URL), fight.webhooks
    for call in (
        webhooks.add(fight.id, NewWebhook(url=URL), by=by),
        webhooks.list(fight.id, by=by),
        webhooks.remove(fight.id, hook.id, by=by),
        webhooks.resume(fight.id, hook.id, by=by),
    ):
        with pytest.raises(ForbiddenError):
            await call


BAD_URLS = [
    *("", "bot.test/t0ken", "ftp://bot.test/t0ken", "http://me:t0ken@bot.test/", "http://bot.test:t0ken/"),
    *("http://bot.test:99999/", "http://[::1/t0ken", "http://bot.test/t0ken\r\nx: y", "http://xn--/t0ken"),
    *("http://unknown.test/t0ken", "http://bot test/t0ken", URL * 100, "http://bot.test/\ud800"),
]


@pytest.mark.parametrize(
    "wrong",
    [
        *({"url": url} for url in BAD_URLS),
        *({"role": "operator"}, {"role": "player:nobody"}, {"format": "xml"}, {"types": ("dice_roled",)}),
        *({"after": -1}, {"after": 999}),
    ],
)
async def test_a_wrong_setting_is_refused_without_quoting_the_token(fight, wrong):
    with pytest.raises(InvalidError) as refusal:
        await fight.add(**{"url": URL} | wrong)
    assert refusal.value.field in (*wrong, None)
    assert "t0ken" not in refusal.value.message
    assert await fight.hooks() == []


async def test_ten_webhooks_is_the_most_even_when_they_are_added_at_once(fight):
    tried = await asyncio.gather(*(fight.add(URL) for _ in range(13)), return_exceptions=True)
    assert sum(isinstance(each, IllegalError) for each in tried) == 3
    assert len(await fight.hooks()) == 10


async def test_removing_the_last_webhook_leaves_nothing_behind(fight):
    hook, store = await fight.add(URL), fight.referee.store
    await fight.webhooks.remove(fight.id, hook.id, by="operator")
    assert "webhooks" not in await store.private(fight.id)
    assert await store.with_webhooks(0) == []
    with pytest.raises(InvalidError, match="no webhook with that id"):
        await fight.webhooks.remove(fight.id, hook.id, by="gm")
    with pytest.raises(InvalidError, match="no webhook with that id"):
        await fight.webhooks.resume(fight.id, hook.id, Resumption(after=0), by="gm")
    with pytest.raises(UnknownEncounterError):
        await fight.webhooks.list("nowhere", by="gm")

"""An encounter's webhooks."""

import msgspec

from tussle.adapters.http.body import MIB
from tussle.adapters.http.route import ENCOUNTER, Answer, Body, Call, Route, answer
from tussle.adapters.webhooks import AddedWebhook, NewWebhook, Resumption, WebhookView
from tussle.engine.validation.checking import as_json, read


class WebhookList(msgspec.Struct, frozen=True):
    items: list[WebhookView]


async def add_webhook(call: Call) -> Answer:
    """Post the events that a role may see to a URL. Its secret is told this once."""
    wanted = read(as_json(call.body, "webhook"), NewWebhook)
    return answer(await call.site.webhooks.add(call.encounter, wanted, by=call.caller.role), status=201)


async def list_webhooks(call: Call) -> Answer:
    """The webhooks, and how each is doing."""
    return answer(WebhookList(await call.site.webhooks.list(call.encounter, by=call.caller.role)))


async def remove_webhook(call: Call) -> Answer:
    """Remove a webhook, and list those that are left."""
    await call.site.webhooks.remove(call.encounter, call.request.path_params["hook"], by=call.caller.role)
    return await list_webhooks(call)


async def resume_webhook(call: Call) -> Answer:
    """Forget a webhook's failures, and try it now."""
    hook, wanted = call.request.path_params["hook"], read(as_json(call.body, "resumption"), Resumption)
    return answer(await call.site.webhooks.resume(call.encounter, hook, wanted, by=call.caller.role))


_ALL = f"{ENCOUNTER}/webhooks"
_RESUMPTION = Body(Resumption, MIB, required=False)

ROUTES = (
    Route("POST", _ALL, add_webhook, AddedWebhook, body=Body(NewWebhook, MIB), access="gm", status=201),
    Route("GET", _ALL, list_webhooks, WebhookList, access="gm"),
    Route("DELETE", f"{_ALL}/{{hook}}", remove_webhook, WebhookList, access="gm"),
    Route("POST", f"{_ALL}/{{hook}}/resume", resume_webhook, WebhookView, body=_RESUMPTION, access="gm"),
)

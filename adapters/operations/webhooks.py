"""An encounter's webhooks."""

from typing import Annotated

import msgspec

from tussle.adapters.operations.context import Context
from tussle.adapters.operations.operation import ENCOUNTER, operation
from tussle.adapters.operations.parameters import Body, EncounterId, Key, in_path
from tussle.adapters.webhooks import AddedWebhook, NewWebhook, Resumption, WebhookView

_WEBHOOKS = f"{ENCOUNTER}/webhooks"

HookId = Annotated[str, in_path("hook", "the webhook's id")]


class WebhookList(msgspec.Struct, frozen=True):
    items: list[WebhookView]


@operation("POST", _WEBHOOKS, access="gm", status=201)
async def add_webhook(
    context: Context, encounter: EncounterId, wanted: Annotated[NewWebhook, Body("webhook")], key: Key = None
) -> AddedWebhook:
    """Post the events that a role may see to a URL. Its secret is told only now, and to a repeat."""
    webhooks = context.require_service().webhooks
    return await webhooks.add(encounter, wanted, by=context.role, key=context.own_key(key))


@operation("GET", _WEBHOOKS, access="gm")
async def list_webhooks(context: Context, encounter: EncounterId) -> WebhookList:
    """The webhooks, and how each is doing."""
    return WebhookList(await context.require_service().webhooks.list(encounter, by=context.role))


@operation("DELETE", _WEBHOOKS + "/{hook}", access="gm")
async def remove_webhook(context: Context, encounter: EncounterId, hook: HookId) -> WebhookList:
    """Remove a webhook, and list those that are left."""
    webhooks = context.require_service().webhooks
    await webhooks.remove(encounter, hook, by=context.role)
    return WebhookList(await webhooks.list(encounter, by=context.role))


@operation("POST", _WEBHOOKS + "/{hook}/resume", access="gm")
async def resume_webhook(
    context: Context,
    encounter: EncounterId,
    hook: HookId,
    wanted: Annotated[Resumption, Body("resumption", required=False)],
) -> WebhookView:
    """Forget a webhook's failures, and try it now."""
    return await context.require_service().webhooks.resume(encounter, hook, wanted, by=context.role)

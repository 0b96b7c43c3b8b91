"""Who else gets to see an encounter: tokens and webhooks. The webhooks' code is loaded only when it is used."""

from collections.abc import Iterable
from typing import TYPE_CHECKING, cast

from tussle.adapters.client.commanding import Commanding, key_to_send
from tussle.adapters.discovery.links import NewToken
from tussle.adapters.operations.parameters import type_names
from tussle.adapters.operations.tokens import TokenWanted, replace_token

if TYPE_CHECKING:
    from tussle.adapters.webhooks import AddedWebhook, WebhookView
    from tussle.adapters.webhooks.hook import Format


class Inviting(Commanding):
    async def replace_token(self, role: str, *, idempotency_key: str | None = None) -> NewToken:
        """For `gm`, `spectator` or `player:<id>`. The old one stops working, even if it is this client's."""
        return await self._ask(replace_token(self.id, TokenWanted(role), key_to_send(idempotency_key)))

    async def add_webhook(
        self,
        url: str,
        *,
        role: str = "spectator",
        format: str = "json",
        types: Iterable[str] = (),
        after: int | None = None,
        idempotency_key: str | None = None,
    ) -> "AddedWebhook":
        """Keep its `secret`, which is told only now."""
        from tussle.adapters.operations.webhooks import add_webhook
        from tussle.adapters.webhooks import NewWebhook

        wanted = NewWebhook(
            url=url, role=role, format=cast("Format", format), types=type_names(types), after=after
        )
        return await self._ask(add_webhook(self.id, wanted, key_to_send(idempotency_key)))

    async def webhooks(self) -> "list[WebhookView]":
        from tussle.adapters.operations.webhooks import list_webhooks

        return (await self._ask(list_webhooks(self.id))).items

    async def remove_webhook(self, hook: str) -> "list[WebhookView]":
        """Gives those that are left."""
        from tussle.adapters.operations.webhooks import remove_webhook

        return (await self._ask(remove_webhook(self.id, _hook_id(hook)))).items

    async def resume_webhook(self, hook: str, *, after: int | None = None) -> "WebhookView":
        """Try it again now, from where it stopped or after another event."""
        from tussle.adapters.operations.webhooks import resume_webhook
        from tussle.adapters.webhooks import Resumption

        return await self._ask(resume_webhook(self.id, _hook_id(hook), Resumption(after=after)))


def _hook_id(given: str) -> str:
    """What is no id, such as a URL, is sent as one that no webhook has. The refusal lists those there are."""
    return given if given.isalnum() else "-"

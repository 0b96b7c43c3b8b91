"""Who else gets to see an encounter: tokens and webhooks."""

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any
from urllib.parse import quote

from tussle.adapters.client.handle import Handle
from tussle.adapters.client.link import Items, answer, needs_a_service, type_names
from tussle.adapters.discovery.links import NewToken
from tussle.engine.referee import Referee
from tussle.engine.validation.checking import as_json

if TYPE_CHECKING:
    from tussle.adapters.webhooks import AddedWebhook, WebhookView


class Inviting(Handle):
    async def replace_token(self, role: str) -> NewToken:
        """For `gm`, `spectator` or `player:<id>`. The old one stops working, even if it is this client's."""
        body = as_json({"role": role}, "role")

        async def direct(referee: Referee) -> object:
            return NewToken(role, await referee.replace_token(self.id, role), link="")

        return await answer(self._link, NewToken, self._call("/tokens", direct, body=body))

    async def add_webhook(
        self,
        url: str,
        *,
        role: str = "spectator",
        format: str = "json",
        types: Iterable[str] = (),
        after: int | None = None,
    ) -> "AddedWebhook":
        """Keep its `secret`, which is told only now."""
        from tussle.adapters.webhooks import AddedWebhook

        wanted = {"url": url, "role": role, "format": format, "types": type_names(types), "after": after}
        call = self._call("/webhooks", needs_a_service, body=as_json(wanted, "webhook"))
        return await answer(self._link, AddedWebhook, call)

    async def webhooks(self) -> "list[WebhookView]":
        return await self._webhooks("/webhooks")

    async def remove_webhook(self, hook: str) -> "list[WebhookView]":
        """Gives those that are left."""
        return await self._webhooks(_route_of(hook), deletes=True)

    async def resume_webhook(self, hook: str, *, after: int | None = None) -> "WebhookView":
        """Try it again now, from where it stopped or after another event."""
        from tussle.adapters.webhooks import WebhookView

        call = self._call(f"{_route_of(hook)}/resume", needs_a_service, body={"after": after})
        return await answer(self._link, WebhookView, call)

    async def _webhooks(self, route: str, **request: Any) -> "list[WebhookView]":
        from tussle.adapters.webhooks import WebhookView

        call = self._call(route, needs_a_service, **request)
        return (await answer(self._link, Items[WebhookView], call)).items


def _route_of(hook: str) -> str:
    """What is no id, such as a URL, is sent as one that no webhook has. The refusal lists those there are."""
    return f"/webhooks/{quote(hook) if hook.isalnum() else '-'}"

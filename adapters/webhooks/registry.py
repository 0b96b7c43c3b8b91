"""Where the GM adds, lists, removes and resumes an encounter's webhooks."""

import secrets
from datetime import UTC, datetime
from typing import Annotated, Literal

import msgspec
from msgspec.structs import asdict, replace

from tussle.adapters.webhooks.addresses import AddressError, AddressGuard, read_url, without_secrets
from tussle.adapters.webhooks.hook import Format, Hook, Hooks, Progress, change_hooks, hooks_of
from tussle.adapters.webhooks.signature import new_secret
from tussle.engine.play.permissions import require_gm
from tussle.engine.referee import Referee
from tussle.engine.validation.checking import as_json, read
from tussle.engine.validation.refusals import IllegalError, InvalidError, unknown
from tussle.events.envelope import FACT_TYPES
from tussle.events.roles import GM, SPECTATOR, Role, player
from tussle.projections.chronicle import Chronicle

MOST_WEBHOOKS = 10
_LONGEST_URL = 2000


class NewWebhook(msgspec.Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    url: str
    role: Role = SPECTATOR
    """It is sent what this role may see."""
    format: Format = "json"
    types: Annotated[tuple[str, ...], msgspec.Meta(max_length=100)] = ()
    """Only events of these types. Empty for all."""
    after: int | None = None
    """It starts after this event: 0 for the whole history, or left out for what happens from now on."""


class Resumption(msgspec.Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    after: int | None = None
    """Go on after this event, rather than from where it stopped."""


class WebhookView(msgspec.Struct, frozen=True, kw_only=True):
    id: str
    url: str
    """Without its path and query, which may hold a token."""
    role: Role
    format: Format
    types: tuple[str, ...]
    status: Literal["active", "retrying", "stopped"]
    after: int
    """Every event up to this has been delivered or passed over."""
    behind: int
    """How many events come after that."""
    failures: int
    """In a row."""
    error: str | None
    retry_at: str | None


class AddedWebhook(WebhookView, frozen=True, kw_only=True):
    secret: str
    """Signs its messages. It is never shown again."""


class Webhooks:
    """Methods raise UnknownEncounterError, DamagedRecordError, StoreUnavailableError or a RefusalError."""

    def __init__(self, referee: Referee, guard: AddressGuard) -> None:
        self._queries = referee.queries
        self._store = referee.store
        self._guard = guard

    async def add(self, encounter: str, wanted: NewWebhook, *, by: Role) -> AddedWebhook:
        chronicle = await self._chronicle(encounter, by)
        wanted = read(as_json(wanted, "webhook"), NewWebhook)
        _check_names(wanted, chronicle)
        progress = Progress(_checked_place(wanted.after, chronicle, default=chronicle.version))
        hook_id = secrets.token_hex(6)
        hook = Hook(
            url=await self._checked_url(wanted.url.strip()),
            secret=new_secret(),
            role=wanted.role,
            format=wanted.format,
            types=tuple(dict.fromkeys(wanted.types)),
            progress=progress,
        )

        def add(hooks: Hooks) -> None:
            hooks.setdefault(hook_id, hook)
            if len(hooks) > MOST_WEBHOOKS:
                raise IllegalError(f"An encounter can have {MOST_WEBHOOKS} webhooks. Remove one first.")

        await change_hooks(self._store, encounter, add)
        return AddedWebhook(**asdict(_view(hook_id, hook, chronicle)), secret=hook.secret)

    async def remove(self, encounter: str, hook_id: str, *, by: Role) -> None:
        await self._chronicle(encounter, by)
        _find(await hooks_of(self._store, encounter), hook_id)

        def remove(hooks: Hooks) -> None:
            hooks.pop(hook_id, None)

        await change_hooks(self._store, encounter, remove)

    async def resume(
        self, encounter: str, hook_id: str, wanted: Resumption | None = None, *, by: Role
    ) -> WebhookView:
        """Forget its failures and try it now."""
        chronicle = await self._chronicle(encounter, by)
        after = read(as_json(wanted or {}, "resumption"), Resumption).after

        def resume(hooks: Hooks) -> None:
            hook = _find(hooks, hook_id)
            place = _checked_place(after, chronicle, default=hook.progress.after)
            replays = hook.replays + (place < hook.progress.after)
            hooks[hook_id] = replace(hook, progress=Progress(place), replays=replays)

        return _view(hook_id, (await change_hooks(self._store, encounter, resume))[hook_id], chronicle)

    async def list(self, encounter: str, *, by: Role) -> list[WebhookView]:
        chronicle = await self._chronicle(encounter, by)
        return [_view(*each, chronicle) for each in (await hooks_of(self._store, encounter)).items()]

    async def _chronicle(self, encounter: str, by: Role) -> Chronicle:
        require_gm(by, "see or change webhooks")
        return await self._queries.chronicle(encounter, GM)

    async def _checked_url(self, text: str) -> str:
        if len(text) > _LONGEST_URL:
            raise InvalidError(f"A webhook's URL can have {_LONGEST_URL:,} characters.", field="url")
        try:
            await self._guard.addresses_of(read_url(text))
        except AddressError as error:
            raise InvalidError(str(error), field="url") from None
        return text


def _check_names(wanted: NewWebhook, chronicle: Chronicle) -> None:
    roles = [SPECTATOR, GM, *map(player, chronicle.history.everyone)]
    if wanted.role not in roles:
        raise unknown("role", wanted.role, roles, field="role")
    for name in wanted.types:
        if name not in FACT_TYPES:
            raise unknown("type of event", name, FACT_TYPES, field="types")


def _checked_place(after: int | None, chronicle: Chronicle, *, default: int) -> int:
    if after is not None and not 0 <= after <= chronicle.version:
        raise InvalidError(f"after must be an event's number, from 0 to {chronicle.version}.", field="after")
    return default if after is None else after


def _find(hooks: Hooks, hook_id: str) -> Hook:
    if hook_id not in hooks:
        # What was given is not quoted back: it may be the URL, token and all.
        choices = f"Its webhooks are {', '.join(hooks)}." if hooks else "It has none."
        raise InvalidError(f"The encounter has no webhook with that id. {choices}", field="hook")
    return hooks[hook_id]


def _view(hook_id: str, hook: Hook, chronicle: Chronicle) -> WebhookView:
    progress = hook.progress
    retrying = progress.failures > 0 and not progress.stopped
    next_try = datetime.fromtimestamp(progress.not_before, UTC)
    return WebhookView(
        id=hook_id,
        url=without_secrets(hook.url),
        role=hook.role,
        format=hook.format,
        types=hook.types,
        status="stopped" if progress.stopped else "retrying" if retrying else "active",
        after=progress.after,
        behind=max(chronicle.version - progress.after, 0),
        failures=progress.failures,
        error=progress.error,
        retry_at=f"{next_try:%Y-%m-%dT%H:%M:%SZ}" if retrying else None,
    )

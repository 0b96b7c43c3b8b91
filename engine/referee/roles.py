"""The roles of an encounter: whose a token is, and replacing one."""

from tussle.engine.dice.fair import Entropy
from tussle.engine.encounter import tokens
from tussle.engine.play.permissions import require_gm
from tussle.engine.referee.idempotency import Begun, IdempotencyKey, KeyedRequest, KeyedRequestLog
from tussle.engine.referee.queries import Queries
from tussle.engine.validation.refusals import IllegalError, unknown
from tussle.events.roles import GM, SPECTATOR, Role, player
from tussle.events.store import Store

OWN_REPEAT_SECONDS = 600
OWN_REPEAT_SHORTEST_KEY = 20


class Roles:
    def __init__(
        self, store: Store, queries: Queries, keyed_requests: KeyedRequestLog, entropy: Entropy
    ) -> None:
        self._store = store
        self._queries = queries
        self._keyed_requests = keyed_requests
        self._entropy = entropy

    async def role_of(self, token: str) -> tuple[str, Role] | None:
        """The encounter that a token belongs to, and its role there."""
        encounter_id = tokens.encounter_of(token)
        role = tokens.role_among(await self._queries.private(encounter_id), token)
        return None if role is None else (encounter_id, role)

    async def require_known(self, encounter_id: str, role: Role, *, field: str) -> None:
        everyone = (await self._queries.chronicle(encounter_id, GM)).history.everyone
        roles = [GM, SPECTATOR, *map(player, everyone)]
        if role not in roles:
            raise unknown("role", role, roles, field=field)

    async def replace_token(
        self, encounter_id: str, role: Role, *, by: Role = GM, key: IdempotencyKey | None = None
    ) -> str:
        """A new token for a role, a latecomer's player included. The old one stops working."""
        require_gm(by, "replace a token")
        await self.require_known(encounter_id, role, field="role")
        if key:
            return await self._replace_once(encounter_id, role, _replacing(encounter_id, role, key))
        token = tokens.mint(encounter_id, self._entropy)
        await self._store.set_private(encounter_id, tokens.hashed({role: token}))
        return token

    async def own_replacement(self, encounter_id: str, key: IdempotencyKey) -> str | None:
        """The token that a GM's dead one has just been replaced with, at its own request under this key.

        Without this, a lost answer would lock the GM out. Someone else may hold the dead token too, which is why it
        was replaced, so the key must be too long to guess.
        """
        if len(key.text) < OWN_REPEAT_SHORTEST_KEY or not await self._queries.private(encounter_id):
            return None
        request = _replacing(encounter_id, GM, key)
        begun = await self._keyed_requests.begun_lately(encounter_id, request, OWN_REPEAT_SECONDS)
        if begun is None:
            return None
        token = _derived(encounter_id, request, begun)
        return token if await self.role_of(token) == (encounter_id, GM) else None

    async def _replace_once(self, encounter_id: str, role: Role, request: KeyedRequest) -> str:
        name = tokens.stored_name(role)

        async def replace(begun: Begun) -> None:
            # Only over the token that was there at first, so that a late repeat undoes no later replacement.
            now = tokens.hashed({role: _derived(encounter_id, request, begun)})[name]
            await self._store.swap_private(encounter_id, name, was=begun.before, now=now)

        before = (await self._store.private(encounter_id)).get(name)
        token = _derived(
            encounter_id, request, await self._keyed_requests.once(encounter_id, request, before, replace)
        )
        if await self.role_of(token) is None:
            raise IllegalError(
                "The token that was made under this idempotency key has since been replaced. "
                "To make another, use a new key."
            )
        return token


def _replacing(encounter_id: str, role: Role, key: IdempotencyKey) -> KeyedRequest:
    return KeyedRequest(key, f"replace a token of {encounter_id}", role)


def _derived(encounter_id: str, request: KeyedRequest, begun: Begun) -> str:
    return tokens.spelt(encounter_id, request.derive("token", begun.salt))

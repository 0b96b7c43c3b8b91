"""An encounter's tokens. Only their hashes are kept."""

import hmac
from base64 import urlsafe_b64encode
from collections.abc import Callable, Iterable, Mapping

import msgspec

from tussle.engine.dice.fair import Entropy
from tussle.events.record import digest
from tussle.events.roles import GM, SPECTATOR, Role, player

_PREFIX = "token:"
_SECRET_BYTES = 24


class Tokens(msgspec.Struct, frozen=True):
    gm: str
    spectator: str
    players: dict[str, str]

    def by_role(self) -> dict[Role, str]:
        players = {player(who): token for who, token in self.players.items()}
        return {GM: self.gm, SPECTATOR: self.spectator} | players


def spelt(encounter: str, secret: bytes) -> str:
    """A token names its encounter, so that it can be checked with no index of tokens."""
    return f"{encounter}.{urlsafe_b64encode(secret[:_SECRET_BYTES]).decode()}"


def mint(encounter: str, entropy: Entropy) -> str:
    return spelt(encounter, entropy(_SECRET_BYTES))


def for_all(encounter: str, combatants: Iterable[str], secret_of: Callable[[Role], bytes]) -> Tokens:
    players = {who: spelt(encounter, secret_of(player(who))) for who in combatants}
    return Tokens(spelt(encounter, secret_of(GM)), spelt(encounter, secret_of(SPECTATOR)), players)


def mint_all(encounter: str, combatants: Iterable[str], entropy: Entropy) -> Tokens:
    return for_all(encounter, combatants, lambda _: entropy(_SECRET_BYTES))


def stored_name(role: Role) -> str:
    return _PREFIX + role


def encounter_of(token: str) -> str:
    return token.partition(".")[0]


def hashed(tokens: Mapping[Role, str]) -> dict[str, str]:
    """As the store's private values."""
    return {stored_name(role): _hash(token) for role, token in tokens.items()}


def role_among(private: Mapping[str, str], token: str) -> Role | None:
    wanted = _hash(token)
    roles = [
        name.removeprefix(_PREFIX)
        for name, kept in private.items()
        if name.startswith(_PREFIX) and hmac.compare_digest(kept, wanted)
    ]
    return roles[0] if roles else None


def _hash(token: str) -> str:
    return digest(token.encode(errors="replace"))

"""An encounter's tokens. Only their hashes are kept."""

import hmac
from base64 import urlsafe_b64encode
from collections.abc import Iterable, Mapping

import msgspec

from tussle.engine.dice.fair import Entropy
from tussle.events.record import digest
from tussle.events.roles import GM, SPECTATOR, Role, player

_PREFIX = "token:"


class Tokens(msgspec.Struct, frozen=True):
    gm: str
    spectator: str
    players: dict[str, str]

    def hashed(self) -> dict[str, str]:
        players = {player(who): token for who, token in self.players.items()}
        return hashed({GM: self.gm, SPECTATOR: self.spectator} | players)


def mint(encounter: str, entropy: Entropy) -> str:
    """A token names its encounter, so that it can be checked with no index of tokens."""
    return f"{encounter}.{urlsafe_b64encode(entropy(24)).decode()}"


def mint_all(encounter: str, combatants: Iterable[str], entropy: Entropy) -> Tokens:
    players = {who: mint(encounter, entropy) for who in combatants}
    return Tokens(mint(encounter, entropy), mint(encounter, entropy), players)


def encounter_of(token: str) -> str:
    return token.partition(".")[0]


def hashed(tokens: Mapping[Role, str]) -> dict[str, str]:
    """As the store's private values."""
    return {_PREFIX + role: _hash(token) for role, token in tokens.items()}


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

"""Whose a token is, and replacing one."""

import msgspec

from tussle.adapters.discovery.links import NewToken, table_link
from tussle.adapters.http.body import MIB
from tussle.adapters.http.route import ENCOUNTER, Answer, Body, Call, Route, answer
from tussle.engine.validation.checking import as_json, read
from tussle.events.roles import Role, combatant_of


class Me(msgspec.Struct, frozen=True):
    role: Role
    encounter: str | None
    """Null for the operator."""
    combatant: str | None
    """Null but for a player."""
    addresses: list[str]
    """The base URLs at which other devices reach the service. Empty if it listens on loopback only."""


class TokenWanted(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    role: Role
    """`gm`, `spectator` or `player:<id>`."""


async def get_me(call: Call) -> Answer:
    """Whose this token is, and where other devices can reach the service."""
    caller = call.caller
    return answer(Me(caller.role, caller.encounter, combatant_of(caller.role), call.site.addresses()))


async def replace_token(call: Call) -> Answer:
    """A new token for a role, or a latecomer's first. The old one stops working, and its streams end."""
    role = read(as_json(call.body, "request"), TokenWanted).role
    token = await call.referee.replace_token(call.encounter, role, by=call.caller.role)
    call.site.live.cut_off(call.encounter, role)
    return answer(NewToken(role, token, table_link(call.base_url, token)))


ROUTES = (
    Route("GET", "/v1/me", get_me, Me, access="any_token"),
    Route("POST", f"{ENCOUNTER}/tokens", replace_token, NewToken, body=Body(TokenWanted, MIB), access="gm"),
)

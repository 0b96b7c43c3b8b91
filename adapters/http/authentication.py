"""Whose a token is, and whether they may call an operation."""

import hmac

from tussle.adapters.http.problems import RequestError
from tussle.adapters.http.token_limits import RateLimit
from tussle.adapters.operations.access import Access, Caller
from tussle.engine.referee import Referee
from tussle.events.record import digest
from tussle.events.roles import GM, OPERATOR


def bearer_token(authorization: str) -> str:
    scheme, _, token = authorization.strip().partition(" ")
    return token.strip() if scheme.lower() == "bearer" else ""


class Authenticator:
    def __init__(self, referee: Referee, operator_token: str) -> None:
        self._referee = referee
        self._operator = digest(operator_token.encode())
        self._rate = RateLimit()

    async def admit(self, token: str, access: Access, encounter_id: str) -> Caller:
        if not token:
            raise RequestError("unauthorized", "Send a token, in the header `Authorization: Bearer TOKEN`.")
        if hmac.compare_digest(digest(token.encode()), self._operator):
            return Caller(OPERATOR, token)
        # A token that floods is turned away before the store is asked, and a made-up one is given no bucket.
        if counted := token in self._rate:
            self._rate.spend(token)
        known = await self._referee.role_of(token)
        if known is None:
            raise RequestError("unauthorized", "This token is neither the operator's nor an encounter's.")
        if not counted:
            self._rate.spend(token)
        if access == "operator":
            raise RequestError("forbidden", "This needs the operator's token, not an encounter's.")
        if access != "any_token" and known[0] != encounter_id:
            raise RequestError("forbidden", f"This token belongs to another encounter, {known[0]}.")
        if access == "gm" and known[1] != GM:
            raise RequestError("forbidden", "This needs the GM's token.")
        return Caller(known[1], token, known[0])

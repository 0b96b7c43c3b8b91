"""Who is calling, and who may call an operation. What each role may do and see is the engine's affair."""

from typing import Literal, NamedTuple

from tussle.events.roles import Role

Access = Literal["anyone", "any_token", "encounter", "gm", "operator"]


class Caller(NamedTuple):
    role: Role
    token: str = ""
    """Empty for a program that has the referee in its own process."""
    encounter: str | None = None
    """The one that the token belongs to."""

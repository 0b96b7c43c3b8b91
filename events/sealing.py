"""Taking secrets out of a fact, and putting them back for a reader who holds them."""

from typing import Any

import msgspec

from tussle.events.facts import AnyFact
from tussle.events.roles import Role

Path = tuple[str, ...]


class Secret(msgspec.Struct, frozen=True):
    """The fields of a fact that only an audience may see, and the end of its line that speaks of them."""

    audience: tuple[Role, ...]
    paths: tuple[Path, ...]
    line: str = ""
    nested: int | None = None
    """Which nested fact it belongs to, if not to the fact itself."""


class Draft(msgspec.Struct, frozen=True):
    """A whole fact, not yet stored. Its line ends with the lines of its secrets, in order."""

    fact: AnyFact
    secrets: tuple[Secret, ...] = ()
    doubts: tuple[str, ...] = ()
    """About a total that was typed for a roll. They are for the sender, and are not stored."""


class Part(msgspec.Struct, frozen=True, omit_defaults=True):
    """A sealed part as it is stored. The salt keeps a small number from being guessed by its digest."""

    audience: tuple[Role, ...]
    salt: str
    line: str
    values: tuple[tuple[Path, Any], ...]
    nested: int | None = None


def take_out(fact: dict[str, Any], secret: Secret, salt: str) -> Part:
    """Move a secret from a fact's JSON into a part. Secrets come out last first."""
    owner = _owner(fact, secret.nested)
    if secret.line:
        owner["line"] = owner["line"].removesuffix(" " + secret.line)
    values = []
    for path in secret.paths:
        holder = owner
        for name in path[:-1]:
            holder = holder.get(name, {})
        if path[-1] in holder:
            values.append((path, holder.pop(path[-1])))
    return Part(secret.audience, salt, secret.line, tuple(values), secret.nested)


def put_back(fact: dict[str, Any], part: Part) -> None:
    owner = _owner(fact, part.nested)
    if part.line:
        owner["line"] += " " + part.line
    for path, value in part.values:
        holder = owner
        for name in path[:-1]:
            holder = holder.setdefault(name, {})
        holder[path[-1]] = value


def _owner(fact: dict[str, Any], nested: int | None) -> dict[str, Any]:
    return fact if nested is None else fact["facts"][nested]

"""The shape of an encounter at one moment. It is here because a revision stores one."""

from typing import Any

import msgspec

FREE = "free"
"""The position, in every ruleset, of someone who is in no hold."""

Fields = dict[str, Any]
"""Named JSON values whose meaning only a ruleset knows."""


class Combatant(msgspec.Struct, frozen=True, kw_only=True, gc=False):
    name: str
    side: str
    hidden: bool = False
    position: str = FREE
    positions: dict[str, str] = {}
    """Their position against each opponent, where it is not free."""
    conditions: tuple[str, ...] = ()
    damage: int = 0
    moved: int = 0
    stats: Fields = {}
    """As given, without defaults."""
    fields: Fields = {}
    bookkeeping: Fields = {}


class State(msgspec.Struct, frozen=True, kw_only=True, gc=False):
    ruleset: str = ""
    engine: int = 1
    title: str = ""
    options: Fields = {}
    round: int = 1
    ended: bool = False
    combatants: dict[str, Combatant] = {}
    fields: Fields = {}
    bookkeeping: Fields = {}

"""Attacks and powers as a stat block or a spreadsheet lists them, such as `Bite: 11 (13, Grab and Bite)`."""

import re
from collections.abc import Sequence

from tussle.engine.api import Fields

ATTACK = re.compile(
    r"(?P<name>[^\W\d][^:;,()]{0,40}?(?:\([^()]{1,20}\))?)(?:\s*+:\s*+|\s++)(?P<step>\d{1,7})"
    r"(?:\s*+\(\s*+(?P<damage>\d{1,7})?[^()]{0,80}\)|(?:\s++(?P<bare_damage>\d{1,7}))?\s*+(?=[,;.]|$))"
)

_POWERS = {"grab_and_bite": r"grab (?:and|&) bite|grab_and_bite", "teleport": r"teleport(?:ation)?"}
_HOW_MANY = re.compile(r"^(?:(?:and|or) )+| ?\(?(?:[x×] ?\d|\d ?[x×])\)?$")
_MOST_ATTACKS = 30


def saved_attacks(printed: Sequence[re.Match[str]]) -> list[Fields]:
    attacks: dict[str, Fields] = {}
    for at, found in enumerate(printed[:_MOST_ATTACKS], 1):
        name = " ".join(_HOW_MANY.sub("", found["name"]).split()) or "Attack"
        name = f"{name} ({at})" if name.casefold() in attacks else name
        damage = found["damage"] or found["bare_damage"]
        attack = {"name": name, "step": int(found["step"])}
        attacks[name.casefold()] = attack | ({"damage_step": int(damage)} if damage else {})
    return list(attacks.values())


def powers_in(text: str) -> list[str]:
    """Those that it lists by name, rather than speaks of in a sentence."""
    return [
        power
        for power, name in _POWERS.items()
        if re.search(rf"(?:^|[:,;(]\s*+)(?:{name})\s*+(?:[(),;:]|$)", text, re.IGNORECASE | re.MULTILINE)
    ]

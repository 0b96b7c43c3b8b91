"""Who comes and how many, as in `3 Ghoul, Ogre`."""

import re
from collections.abc import Iterator, Mapping, Sequence
from difflib import get_close_matches
from typing import Any

from tussle.adapters.discord.errors import DeclinedError
from tussle.adapters.discord_text import as_typed

Combatant = dict[str, Any]

MOST_OF_A_KIND = 100
_MOST_OFFERED = 12
_COUNTED = re.compile(r"(?:([0-9]{1,4})\s*[x×]?\s+(.+)|(.+?)\s+[x×]\s*([0-9]{1,4}))", re.IGNORECASE)


def counted(text: str, known: Sequence[Combatant]) -> list[tuple[int, Combatant]]:
    """From one line, or a line for each. The last of a name is the one that is meant."""
    by_name = {folded(each["name"]): each for each in known}
    chosen = [found for line in text.splitlines() for found in _in_line(line, by_name)]
    if (most := max((count for count, _ in chosen), default=0)) > MOST_OF_A_KIND:
        raise DeclinedError(f"There can be {MOST_OF_A_KIND} of a kind, and not {most}.")
    return [(count, each) for count, each in chosen if count]


def counts_as_text(chosen: Sequence[tuple[int, Combatant]]) -> str:
    return "\n".join(f"{count} {each['name']}" for count, each in chosen)


def folded(name: str) -> str:
    return " ".join(as_typed(name).replace("_", " ").replace(",", ", ").casefold().split())


def _in_line(line: str, by_name: Mapping[str, Combatant]) -> Iterator[tuple[int, Combatant]]:
    """A name may have commas of its own, so the longest that is known is taken."""
    parts = [each for each in line.split(",") if each.strip()]
    most = 1 + max((each["name"].count(",") for each in by_name.values()), default=0)
    while parts:
        for length in range(min(most, len(parts)), 0, -1):
            if found := _one(",".join(parts[:length]), by_name):
                yield found
                del parts[:length]
                break
        else:
            raise DeclinedError(f"No foe is called “{parts[0].strip()}”. {_advice(parts[0], by_name)}")


def _one(text: str, by_name: Mapping[str, Combatant]) -> tuple[int, Combatant] | None:
    for count, name in _readings(text):
        if each := by_name.get(name) or by_name.get(name.removesuffix("s")):
            return count, each
    return None


def _readings(text: str) -> Iterator[tuple[int, str]]:
    yield 1, folded(text)
    if found := _COUNTED.fullmatch(" ".join(text.split())):
        yield int(found[1] or found[4]), folded(found[2] or found[3])


def _advice(text: str, by_name: Mapping[str, Combatant]) -> str:
    if not by_name:
        return "Leave foes out to paste some, or use /fight save."
    *_, (_, wanted) = _readings(text)
    near = [name for name in by_name if wanted in name] or get_close_matches(wanted[:60], by_name)
    offered = by_name if len(by_name) <= _MOST_OFFERED else near[:_MOST_OFFERED]
    names = ", ".join(by_name[name]["name"] for name in offered)
    return (
        f"Choose from {names}." if names else "Pick one of the suggestions, or leave foes out to paste some."
    )

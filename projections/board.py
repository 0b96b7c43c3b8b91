"""Where everyone stands, in words: their holds, conditions and penalties."""

from collections.abc import Mapping
from typing import Any

import msgspec

from tussle.projections.state import StateView
from tussle.projections.wording import HARM, field_in_words, spaced


class Standing(msgspec.Struct, frozen=True, kw_only=True):
    combatant: str
    name: str
    """With the id too, where two share a name."""
    holds: list[str]
    """Such as `pinned by Mica` or `has Ghoul pinned`. Empty for one who is in no hold."""
    conditions: list[str]
    penalties: list[str]
    """Such as `Grappled: -4 dexterity; -2 attack`."""
    damage: int
    harm: list[str] = []
    """What the game counts apart from damage, such as `nonlethal damage 20`."""


class Board(msgspec.Struct, frozen=True, kw_only=True):
    title: str
    round: int
    version: int
    ended: bool
    next: str | None
    """Whose turn it is, if turns are kept."""
    combatants: list[Standing]


def board(state: StateView) -> Board:
    whose_turn = state.scene.get("next")
    return Board(
        title=state.title,
        round=state.round,
        version=state.version,
        ended=state.ended,
        next=whose_turn if isinstance(whose_turn, str) and whose_turn in state.combatants else None,
        combatants=[standing_of(who, state) for who in state.combatants],
    )


def standing_of(who: str, state: StateView) -> Standing:
    fields = state.combatants[who]
    held = [
        position_in_words(position, opponent, state)
        for opponent, position in fields["positions"].items()
        # Pinning someone is said below, as having them pinned.
        if not (
            position.endswith("ing") and _is_done_to(state.combatants[opponent]["positions"].get(who, ""))
        )
    ]
    holding = [
        f"has {name_of(other, state)} {spaced(theirs['positions'][who])}"
        for other, theirs in state.combatants.items()
        if _is_done_to(theirs["positions"].get(who, ""))
    ]
    return Standing(
        combatant=who,
        name=name_of(who, state),
        holds=[*held, *holding],
        conditions=[spaced(each) for each in fields["conditions"]],
        penalties=_penalties(fields),
        damage=fields["damage"],
        harm=_harm(fields),
    )


def name_of(who: str, state: StateView) -> str:
    """With the id too, where two share a name."""
    if who not in state.combatants:
        return who
    name: str = state.combatants[who]["name"]
    shared = sum(each["name"] == name for each in state.combatants.values()) > 1
    return f"{name} ({who})" if shared else name


def position_in_words(position: str, opponent: str, state: StateView) -> str:
    return f"{spaced(position)} {'by' if _is_done_to(position) else 'against'} {name_of(opponent, state)}"


def _is_done_to(position: str) -> bool:
    """One is pinned by an opponent, but dominant against them."""
    return position.endswith("ed")


def _harm(fields: Mapping[str, Any]) -> list[str]:
    """Only what can be counted. Limbs say where the damage is."""
    given = {called: fields.get(name) for name, called in HARM.items()}
    counts = {called: len(each) if isinstance(each, list) else each for called, each in given.items()}
    return [
        f"{spaced(called)} {count}" for called, count in counts.items() if isinstance(count, int) and count
    ]


def _penalties(fields: Mapping[str, Any]) -> list[str]:
    lines = [
        f"{each['reason']}: {_signed(each['effects'])}".removesuffix(": ")
        for each in fields.get("penalties") or ()
    ]
    if len(lines) != 1 and (total := _signed(fields["modifiers"])):
        lines.append(f"In all: {total}")
    return lines


def _signed(effects: Mapping[str, Any]) -> str:
    """Effects of one size are said together."""
    by_size: dict[str, list[str]] = {}
    for name, size in effects.items():
        if size:
            by_size.setdefault(f"{size:+}" if isinstance(size, int) else str(size), []).append(
                field_in_words(name)
            )
    return "; ".join(f"{size} {', '.join(names)}" for size, names in by_size.items())

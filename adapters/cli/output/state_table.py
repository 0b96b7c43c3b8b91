"""Who holds whom and what it costs them, in one view, for any ruleset."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

from tussle.adapters.cli.output import terminal

if TYPE_CHECKING:
    from tussle.projections.state import StateView

_OWN_LINES = {
    "name",
    "side",
    "hidden",
    "position",
    "positions",
    "conditions",
    "penalties",
    "modifiers",
    "stats",
}
_TALLIES = ("damage", "moved")
"""Every game has these, and they say nothing at 0."""


def print_state(state: "StateView", *, stats: bool = False) -> None:
    terminal.say(state.title or "Untitled encounter", style="bold")
    when = f"ended in round {state.round}" if state.ended else f"round {state.round}"
    terminal.say(
        f"{state.ruleset} (rules version {state.rules_version}), {when}, version {state.version}, id {state.id}"
    )
    for name, value in state.scene.items():
        if _is_worth_showing(value):
            terminal.say(f"{_spaced(name).capitalize()}: {_worded(value, state)}")
    terminal.say()
    rows = (
        [[(name_of(who, state), *_standing(who, state)), _positions(who, state), _details(who, state, stats)]]
        for who in state.combatants
    )
    terminal.table(["Combatant", "Position", "Penalties and the rest"], *rows)


def holds(state: "StateView") -> str:
    """Every position, on one line."""
    held = [
        f"{name_of(who, state)} {_against(position, opponent, state)}"
        for who, fields in state.combatants.items()
        for opponent, position in fields["positions"].items()
    ]
    return "; ".join(held) or "everyone is free"


def name_of(who: str, state: "StateView") -> str:
    """With the id too, where two share a name."""
    if who not in state.combatants:
        return who
    name: str = state.combatants[who]["name"]
    shared = sum(each["name"] == name for each in state.combatants.values()) > 1
    return f"{name} ({who})" if shared else name


def _standing(who: str, state: "StateView") -> Iterator[str]:
    fields = state.combatants[who]
    if fields["side"] != who:
        yield f"side: {fields['side']}"
    if fields["hidden"]:
        yield "(hidden)"


def _positions(who: str, state: "StateView") -> list[str]:
    fields = state.combatants[who]
    lines = [_against(position, opponent, state) for opponent, position in fields["positions"].items()]
    holding = [
        f"has {name_of(other, state)} {_spaced(theirs['positions'][who])}"
        for other, theirs in state.combatants.items()
        if _is_done_to(theirs["positions"].get(who, ""))
    ]
    return [*(lines or [_spaced(fields["position"])]), *holding, *map(_spaced, fields["conditions"])]


def _against(position: str, opponent: str, state: "StateView") -> str:
    return f"{_spaced(position)} {'by' if _is_done_to(position) else 'against'} {name_of(opponent, state)}"


def _is_done_to(position: str) -> bool:
    """One is pinned by an opponent, but dominant against them."""
    return position.endswith("ed")


def _details(who: str, state: "StateView", stats: bool) -> list[str]:
    fields = state.combatants[who]
    lines = [
        f"{each['reason']}: {_signed(each['effects'])}".removesuffix(": ")
        for each in fields.get("penalties") or ()
    ]
    if len(lines) != 1 and (total := _signed(fields["modifiers"])):
        lines.append(f"In all: {total}")
    own = [
        f"{_label(name)}: {_worded(value, state)}"
        for name, value in fields.items()
        if name not in _OWN_LINES and (value if name in _TALLIES else _is_worth_showing(value))
    ]
    if rest := "; ".join(own):
        lines.append(rest[0].upper() + rest[1:])
    if stats and fields["stats"]:
        lines.append(f"Stats: {_worded(fields['stats'], state)}")
    return lines


def _is_worth_showing(value: object) -> bool:
    """Only a game knows which of its figures matter at 0, as a speed does, so all are shown."""
    return bool(value) or type(value) in (int, float)


def _signed(effects: dict[str, Any]) -> str:
    """Effects of one size are said together."""
    by_size: dict[str, list[str]] = {}
    for name, size in effects.items():
        if size:
            by_size.setdefault(f"{size:+}" if isinstance(size, int) else str(size), []).append(_label(name))
    return "; ".join(f"{size} {', '.join(names)}" for size, names in by_size.items())


def _worded(value: object, state: "StateView", *, nested: bool = False) -> str:
    match value:
        case {"line": str(line)}:  # A ruleset has put it in words itself.
            return line
        case list() if value and all(map(_is_phrase, value)):
            parts = [" ".join(_worded(word, state) for word in each.values()) for each in value]
        case [dict() as only]:
            return _worded(only, state, nested=nested)
        case dict():
            parts = [
                f"{_key(key, state)} {_worded(_counted(inner), state, nested=True)}".removesuffix(" ()")
                for key, inner in value.items()
            ]
        case list():
            parts = [_worded(each, state, nested=True) for each in value]
        case bool():
            return "yes" if value else "no"
        case str():
            return name_of(value, state) if value in state.combatants else _spaced(value)
        case _:
            return "none" if value is None else str(value)
    return f"({', '.join(parts)})" if nested else ", ".join(parts)


def _is_phrase(value: object) -> bool:
    """Two words that need no labels, such as a wound's severity and its place."""
    return isinstance(value, dict) and "line" not in value and [*map(type, value.values())] == [str, str]


def _counted(value: object) -> object:
    """Without the tallies that are still at nought."""
    return {name: each for name, each in value.items() if each != 0} if isinstance(value, dict) else value


def _key(key: str, state: "StateView") -> str:
    return name_of(key, state) if key in state.combatants else _label(key)


def _label(field: str) -> str:
    from tussle.projections.wording import field_in_words

    return field_in_words(field)


def _spaced(name: str) -> str:
    return name.replace("_", " ")

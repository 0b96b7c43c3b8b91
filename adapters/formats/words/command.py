"""`Mica grapple ghoul one_handed=true` as a command. The referee judges it; this only gives it its shape."""

import re
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from typing import Any

from msgspec import inspect

from tussle.adapters.formats.words.errors import WordsError
from tussle.adapters.formats.words.values import ANY, put, roll_from, shape_at, value_of
from tussle.adapters.wiring import installed_rulesets
from tussle.engine.encounter.command_table import command_kinds
from tussle.engine.rules.ruleset import Ruleset
from tussle.engine.validation.names import as_key
from tussle.projections.state import StateView

_SETTING = re.compile(r"([^\W\d][\w-]*(?:\.[\w-]+)*)=(.*)", re.DOTALL)
_ALWAYS_TEXT = {"actor", "target", "note", "reason"}
_LONGEST_MANEUVER, _LONGEST_NAME = 5, 8
"""In words."""


def command_from(
    words: Sequence[str],
    rolls: Sequence[str],
    state: StateView,
    *,
    rulesets: Mapping[str, Ruleset] | None = None,
    speaker: str | None = None,
) -> dict[str, Any]:
    """`speaker` is the combatant who acts unless the words say otherwise."""
    rules = _rules_of(state, rulesets)
    plain = [word for word in words if not _SETTING.fullmatch(word)]
    command = _who_does_what(plain, command_kinds(rules), state, speaker)
    for path, value in _settings(filter(_SETTING.fullmatch, words), command["do"], rules):
        put(command, path, value)
    return with_rolls(command, rolls)


def changes_from(words: Sequence[str], do: str, state: StateView, *, within: str = "") -> dict[str, Any]:
    """NAME=VALUE for each parameter of a command that changes. With no value, it is taken out."""
    return changes_under(_rules_of(state), words, do, within=within)


def changes_under(
    rules: Ruleset | None, words: Sequence[str], do: str, *, within: str = ""
) -> dict[str, Any]:
    """The same, where there is a game but no fight."""
    for word in words:
        if not _SETTING.fullmatch(word):
            raise WordsError(f"{word!r} is not NAME=VALUE. Put a name or a value of several words in quotes.")
    changes: dict[str, Any] = {}
    named = [f"{within}.{word.removeprefix(within + '.')}" if within else word for word in words]
    for word, (path, value) in zip(named, _settings(named, do, rules), strict=True):
        put(changes, path, value if word.partition("=")[2] else None)
    return changes.get(within, {}) if within else changes


def _rules_of(state: StateView, rulesets: Mapping[str, Ruleset] | None = None) -> Ruleset | None:
    game = (rulesets or installed_rulesets()).get(state.ruleset)
    return game and game.versions.get(state.rules_version, game)


def _settings(words: Iterable[str], do: str, rules: Ruleset | None) -> Iterator[tuple[list[str], Any]]:
    kind = inspect.type_info(command_kinds(rules).get(do, Any))
    given_shapes = {name: inspect.type_info(getattr(rules, name, Any)) for name in ("stats", "options")}
    for word in words:
        name, _, text = word.partition("=")
        path = name.split(".")
        path[0] = as_key(path[0])
        if path[0] == "rolls" and path[1:]:  # The roll of a later ruling has a dot of its own.
            yield ["rolls", ".".join(path[1:])], roll_from(text) if text else text
            continue
        if path[:2] == ["options", "figures"]:  # A figure's name has a dot of its own.
            path[2:] = [".".join(map(as_key, path[2:]))] if path[2:] else []
        shape = inspect.StrType() if name in _ALWAYS_TEXT else shape_at(kind, path, given_shapes)
        yield path, value_of(name, text, shape)


def with_rolls(command: dict[str, Any], rolls: Sequence[str]) -> dict[str, Any]:
    for roll in rolls:
        name, equals, text = (part.strip() for part in roll.partition("="))
        if not (name and equals and text):
            raise WordsError(f"--roll takes a name and what fell, such as --roll attack=13, not {roll!r}.")
        put(command, ["rolls", name], roll_from(text))
    return command


def maneuvers_among(words: Sequence[str], kinds: Collection[str]) -> list[str]:
    """Those that stand where `tussle do` takes one: first, or after who acts."""
    spelt = (words[start : start + _maneuver_length(words[start:], kinds)] for start in (0, 1))
    return [as_key(" ".join(each)) for each in spelt if each]


def _who_does_what(
    words: Sequence[str], kinds: Mapping[str, type], state: StateView, speaker: str | None
) -> dict[str, Any]:
    if not words:
        raise WordsError("Say what to do, such as `Mica grapple ghoul` or `next_round`.")
    words = _with_actor_whole(words, kinds, state)
    start = 1 if _has_actor(words, kinds, state) else 0
    end = start + (_maneuver_length(words[start:], kinds) or 1)
    command: dict[str, Any] = {"actor": words[0]} if start else {}
    command["do"] = as_key(" ".join(words[start:end]))
    targets = list(words[end:])
    fields = getattr(kinds.get(command["do"]), "__struct_encode_fields__", ())
    aimed = "target" in fields or "targets" in fields
    if not start and "actor" in fields and len(targets) > aimed and _may_act(targets[0], speaker, state):
        command["actor"] = targets.pop(0)  # As in `override mica ghoul`.
    numbered = next((name for name in ("ruling", "request") if name in fields), None)
    if len(targets) == 1 and numbered and not aimed:
        command[numbered] = value_of(numbered, targets[0], ANY)
    elif fields and "targets" not in fields and len(targets) > aimed:
        takes = "one target" if aimed else "no target"
        raise WordsError(
            f"{command['do']} takes {takes}, so {targets[aimed]!r} is a word too many. "
            "Put a name of several words in quotes, and give the rest as NAME=VALUE."
        )
    elif targets:
        command |= {"target": targets[0]} if len(targets) == 1 else {"targets": targets}
    return command


def _may_act(word: str, speaker: str | None, state: StateView) -> bool:
    own = state.combatants.get(speaker or "")
    return own is None or as_key(word) in (as_key(speaker or ""), as_key(own["name"]))


def _names(state: StateView) -> set[str]:
    return {as_key(name) for who, fields in state.combatants.items() for name in (who, fields["name"])}


def _with_actor_whole(words: Sequence[str], kinds: Collection[str], state: StateView) -> Sequence[str]:
    """`Giant Toad attack Bo` can mean nothing else, so its name needs no quotes."""
    if maneuvers_among(words, kinds):
        return words
    names, lengths = _names(state), range(min(len(words) - 1, _LONGEST_NAME), 1, -1)
    length = next((each for each in lengths if as_key(" ".join(words[:each])) in names), 1)
    return [" ".join(words[:length]), *words[length:]]


def _has_actor(words: Sequence[str], kinds: Collection[str], state: StateView) -> bool:
    names = _names(state)
    if len(words) == 1:
        return False
    first_is_name = as_key(words[0]) in names
    if _maneuver_length(words, kinds):
        return first_is_name and _maneuver_length(words[1:], kinds) > 0
    # A misspelt word is left where the referee will name the nearest one.
    return first_is_name or _maneuver_length(words[1:], kinds) > 0 or as_key(words[1]) not in names


def _maneuver_length(words: Sequence[str], kinds: Collection[str]) -> int:
    """How many of the first words spell a maneuver, as `cause pain` does."""
    lengths = range(min(len(words), _LONGEST_MANEUVER), 0, -1)
    return next((length for length in lengths if as_key(" ".join(words[:length])) in kinds), 0)

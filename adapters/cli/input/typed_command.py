"""`Mica grapple ghoul one_handed=true` as a command. The referee judges it; this only gives it its shape."""

import re
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from typing import Any

from msgspec import inspect

from tussle.adapters.cli.failure import CommandError
from tussle.adapters.formats.scenario import yaml_format
from tussle.adapters.formats.scenario.document import ReadingError
from tussle.adapters.wiring import installed_rulesets
from tussle.engine.encounter.asking_for_dice import DICE_COMMANDS
from tussle.engine.play.gm_commands import commands_of
from tussle.engine.revision.commands import REVISIONS
from tussle.engine.revision.disputes import DISPUTE_COMMANDS
from tussle.engine.rules.ruleset import Ruleset
from tussle.engine.validation.names import as_key
from tussle.projections.state import StateView

_SETTING = re.compile(r"([^\W\d][\w-]*(?:\.[\w-]+)*)=(.*)", re.DOTALL)
_TRUTHS = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}
_ALWAYS_TEXT = {"actor", "target", "note", "reason"}
_LONGEST_MANEUVER = 5
"""In words."""
_ANY = inspect.AnyType()
_NOT_RULINGS: Mapping[str, type] = {**REVISIONS, **DISPUTE_COMMANDS, **DICE_COMMANDS}


def command_from(words: Sequence[str], rolls: Sequence[str], state: StateView) -> dict[str, Any]:
    rules = _rules_of(state)
    kinds = {**_NOT_RULINGS, **(commands_of(rules) if rules else {})}
    command = _who_does_what([word for word in words if not _SETTING.fullmatch(word)], kinds, state)
    for path, value in _settings(filter(_SETTING.fullmatch, words), command["do"], state):
        _put(command, path, value)
    return with_rolls(command, rolls)


def changes_from(words: Sequence[str], do: str, state: StateView, *, within: str = "") -> dict[str, Any]:
    """NAME=VALUE for each parameter of a command that changes. With no value, it is taken out."""
    for word in words:
        if not _SETTING.fullmatch(word):
            raise CommandError(
                f"{word!r} is not NAME=VALUE. Put a name or a value of several words in quotes."
            )
    changes: dict[str, Any] = {}
    named = [f"{within}.{word.removeprefix(within + '.')}" if within else word for word in words]
    for word, (path, value) in zip(named, _settings(named, do, state), strict=True):
        _put(changes, path, value if word.partition("=")[2] else None)
    return changes.get(within, {}) if within else changes


def _rules_of(state: StateView) -> Ruleset | None:
    game = installed_rulesets().get(state.ruleset)
    return game and game.versions.get(state.rules_version, game)


def _settings(words: Iterable[str], do: str, state: StateView) -> Iterator[tuple[list[str], Any]]:
    rules = _rules_of(state)
    kind = inspect.type_info({**_NOT_RULINGS, **(commands_of(rules) if rules else {})}.get(do, Any))
    given_shapes = {name: inspect.type_info(getattr(rules, name, Any)) for name in ("stats", "options")}
    for word in words:
        name, _, text = word.partition("=")
        path = name.split(".")
        path[0] = as_key(path[0])
        if path[:2] == ["options", "figures"]:  # A figure's name has a dot of its own.
            path[2:] = [".".join(map(as_key, path[2:]))] if path[2:] else []
        shape = inspect.StrType() if name in _ALWAYS_TEXT else _shape_at(kind, path, given_shapes)
        yield path, _value(name, text, shape)


def with_rolls(command: dict[str, Any], rolls: Sequence[str]) -> dict[str, Any]:
    for roll in rolls:
        name, equals, text = (part.strip() for part in roll.partition("="))
        if not (name and equals and text):
            raise CommandError(f"--roll takes a name and what fell, such as --roll attack=13, not {roll!r}.")
        _put(command, ["rolls", name], roll_from(text))
    return command


def roll_from(text: str) -> Any:
    """A number is the result and a list is the faces. The referee reads anything else."""
    try:
        value = yaml_format.parse(text)
    except ReadingError:
        return text
    return value if type(value) is int or (isinstance(value, list) and text.startswith("[")) else text


def maneuvers_among(words: Sequence[str], kinds: Collection[str]) -> list[str]:
    """Those that stand where `tussle do` takes one: first, or after who acts."""
    spelt = (words[start : start + _maneuver_length(words[start:], kinds)] for start in (0, 1))
    return [as_key(" ".join(each)) for each in spelt if each]


def _who_does_what(words: Sequence[str], kinds: Mapping[str, type], state: StateView) -> dict[str, Any]:
    if not words:
        raise CommandError(
            "Say what to do, such as `tussle do Mica grapple ghoul` or `tussle do next_round`."
        )
    start = 1 if _has_actor(words, kinds, state) else 0
    end = start + (_maneuver_length(words[start:], kinds) or 1)
    command: dict[str, Any] = {"actor": words[0]} if start else {}
    command["do"] = as_key(" ".join(words[start:end]))
    targets = list(words[end:])
    fields = getattr(kinds.get(command["do"]), "__struct_encode_fields__", ())
    aimed = "target" in fields or "targets" in fields
    if not start and "actor" in fields and len(targets) > aimed:
        command["actor"] = targets.pop(0)  # As in `override mica ghoul`.
    if len(targets) == 1 and "ruling" in getattr(_NOT_RULINGS.get(command["do"]), "__struct_fields__", ()):
        command["ruling"] = _value("ruling", targets[0], _ANY)
    elif fields and "targets" not in fields and len(targets) > aimed:
        takes = "one target" if aimed else "no target"
        raise CommandError(
            f"{command['do']} takes {takes}, so {targets[aimed]!r} is a word too many. "
            "Put a name of several words in quotes, and give the rest as NAME=VALUE."
        )
    elif targets:
        command |= {"target": targets[0]} if len(targets) == 1 else {"targets": targets}
    return command


def _has_actor(words: Sequence[str], kinds: Collection[str], state: StateView) -> bool:
    names = {as_key(name) for who, fields in state.combatants.items() for name in (who, fields["name"])}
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


def _shape_at(shape: inspect.Type, path: Sequence[str], given: Mapping[str, inspect.Type]) -> inspect.Type:
    """`given` has the shapes of maps that a command takes loosely, and the ruleset checks later."""
    for name in path:
        inner: inspect.Type = _ANY
        for each in _choices(shape):
            if isinstance(each, inspect.StructType):
                inner = next((field.type for field in each.fields if field.encode_name == name), inner)
            elif isinstance(each, inspect.DictType):
                inner = each.value_type
        shape = given.get(name, inner)
    return shape


def _choices(shape: inspect.Type) -> list[inspect.Type]:
    if isinstance(shape, inspect.Metadata):
        return _choices(shape.type)
    if isinstance(shape, inspect.UnionType):
        return [choice for each in shape.types for choice in _choices(each)]
    return [] if isinstance(shape, inspect.NoneType) else [shape]


def _value(name: str, text: str, shape: inspect.Type) -> Any:
    try:
        match _choices(shape):
            case [inspect.StrType()]:
                return text
            case [inspect.BoolType()]:
                return _TRUTHS.get(text.lower(), text)
            case _ if text.startswith(("[", "{")):
                return yaml_format.parse(text)
            case [inspect.CollectionType(item_type=item)]:
                return [_value(name, part.strip(), item) for part in text.split(",") if part.strip()]
        return yaml_format.scalar(text) if text else text
    except ReadingError as fault:
        raise CommandError(f"{name}: {fault}") from None


def _put(command: dict[str, Any], path: Sequence[str], value: Any) -> None:
    within: Any = command
    for name in path[:-1]:
        within = within.setdefault(name, {}) if isinstance(within, dict) else None
    if not isinstance(within, dict) or path[-1] in within:
        raise CommandError(f"{'.'.join(path)} is given twice.")
    within[path[-1]] = value

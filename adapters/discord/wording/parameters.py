"""A maneuver's parameters or a game's options, read from their JSON Schema, as things to switch on or fill in."""

import re
from collections.abc import Collection, Iterator, Mapping
from typing import Any

import msgspec

from tussle.adapters.client.answers import CommandInfo
from tussle.adapters.discord.wording.message import spaced

_NOT_DETAILS = ("do", "actor", "target", "rolls", "modifiers", "dice")
_YES_OR_NO = {"yes": True, "no": False}


class Parameter(msgspec.Struct, frozen=True):
    name: str
    """Such as `one_handed` or `modifiers.attack`."""
    kind: str
    """As JSON Schema calls it."""
    description: str = ""
    default: Any = None
    choices: dict[str, str] = {}
    """Each value with its label. For a list, those of its items."""

    @property
    def is_switch(self) -> bool:
        """One that the rules work out unless it is given has three states, and so is not."""
        return self.kind == "boolean" and self.default is not None

    @property
    def hint(self) -> str:
        if self.kind != "array":
            return self.description
        if self.choices:
            return f"Any of {', '.join(self.choices)}, parted by commas."
        return self.description or "Part several with commas."

    @property
    def label(self) -> str:
        within, _, roll = self.name.partition(".")
        return f"Modifier to {spaced(roll)}" if roll else spaced(within).capitalize()


def parameters_of(
    info: CommandInfo, names: Mapping[str, str], leaves: Collection[str] | None
) -> list[Parameter]:
    """Those that a player with these leaves may give, or with None, all the GM's."""
    shown = [
        parameter_of(name, schema, names)
        for name, schema in info.schema["properties"].items()
        if name not in _NOT_DETAILS
        and (leaves is None or (name != "secret" and info.needs_leave.get(name) in (None, *leaves)))
    ]
    shown.sort(key=lambda each: each.name in ("note", "secret"))
    if leaves is None or "add_modifiers" in leaves:
        shown += [Parameter(f"modifiers.{roll}", "integer", "Such as -2 for cover.") for roll in info.rolls]
    return [each for each in shown if each.kind != "object"]


def value_in(command: Mapping[str, Any], parameter: Parameter) -> Any:
    name, _, inner = parameter.name.partition(".")
    return command.get(name, {}).get(inner) if inner else command.get(name, parameter.default)


def with_value(command: Mapping[str, Any], parameter: Parameter, value: Any) -> dict[str, Any]:
    """None, or the default, takes it out."""
    name, _, inner = parameter.name.partition(".")
    if inner:
        value = {key: each for key, each in (command.get(name, {}) | {inner: value}).items() if each} or None
    rest = {key: each for key, each in command.items() if key != name}
    return rest if value in (None, parameter.default) else rest | {name: value}


def value_from(text: str, parameter: Parameter) -> Any:
    """What does not fit is passed on as it was typed, for the service to say why."""
    if not text:
        return None
    if parameter.kind == "array":
        return [each.strip() for each in text.split(",") if each.strip()]
    if parameter.kind == "boolean":
        return (_YES_OR_NO | {"true": True, "false": False}).get(text.lower(), text)
    return int(text) if parameter.kind == "integer" and re.fullmatch(r"[-+]?[0-9]{1,9}", text) else text


def value_as_text(value: Any) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    return ", ".join(map(str, value)) if isinstance(value, list) else "" if value is None else str(value)


def parameter_of(name: str, schema: Mapping[str, Any], names: Mapping[str, str]) -> Parameter:
    forms = list(_forms(schema))
    values = [
        value for form in forms for value in (form.get("items") or form).get("enum", ()) if value is not None
    ]
    kinds = [form["type"] for form in forms if form.get("type") not in (None, "null")]
    kind = kinds[0] if kinds else "integer" if values and isinstance(values[0], int) else "string"
    choices = {str(value): spaced(str(value)) for value in (_YES_OR_NO if kind == "boolean" else values)}
    if kind == "string" and any(form.get("format") == "combatant" for form in forms):
        choices = dict(names)
    return Parameter(name, kind, schema.get("description", ""), schema.get("default"), choices)


def _forms(schema: Mapping[str, Any]) -> Iterator[Mapping[str, Any]]:
    yield schema
    for form in schema.get("anyOf", ()):
        yield from _forms(form)

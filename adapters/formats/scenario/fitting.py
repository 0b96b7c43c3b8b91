"""Brings what was typed to the types that are wanted. What cannot be is left for the engine to refuse."""

from collections.abc import Callable, Mapping
from functools import cache
from typing import Any, TypeAlias

from msgspec import inspect

from tussle.adapters.formats.scenario.document import KeyPath, Spelt
from tussle.adapters.formats.scenario.words import one_of, whole_number, yes_or_no

Fit = Callable[[Any, KeyPath], Any]
Kind: TypeAlias = "inspect.Type | Mapping[str, Kind] | Fit"
"""A type, a map with these keys, or a function that knows better."""

ANYTHING = inspect.AnyType()
TEXT = inspect.StrType()
NUMBER = inspect.IntType()


class SameKeyError(Exception):
    def __init__(self, path: KeyPath) -> None:
        self.path = path


@cache
def fields_of(struct: type) -> Mapping[str, inspect.Type]:
    kind = inspect.type_info(struct)
    assert isinstance(kind, inspect.StructType)
    return {field.encode_name: field.type for field in kind.fields}


class Fitter:
    """Paths are as typed. Nothing is changed in place, since an alias shares its anchor's value."""

    def __init__(self) -> None:
        self._renamed: dict[KeyPath, str] = {}

    def path_now(self, typed: KeyPath) -> KeyPath:
        return tuple(self._renamed.get(typed[: depth + 1], part) for depth, part in enumerate(typed))

    def fit(self, value: Any, kind: Kind, path: KeyPath) -> Any:
        match kind:
            case inspect.Metadata():
                return self.fit(value, kind.type, path)
            case inspect.UnionType():
                return self.fit(value, _likeliest(value, kind.types), path)
            case inspect.StructType():
                return self.fit(value, fields_of(kind.cls), path)
            case inspect.DictType():
                return self.keyed(lambda key: str(_scalar(key, kind.key_type)), kind.value_type)(value, path)
            case inspect.CollectionType():
                return self.each(kind.item_type)(_as_list(value, kind.item_type), path)
            case inspect.Type():
                return as_typed(value) if isinstance(value, dict | list) else _scalar(value, kind)
            case Mapping():
                return self._map(value, path, lambda key: _field(key, kind))
        return kind(value, path)

    def keyed(self, key_of: Callable[[str], str], kind: Kind) -> Fit:
        return lambda value, path: self._map(value, path, lambda key: (key_of(key), kind))

    def each(self, kind: Kind) -> Fit:
        def fit(value: Any, path: KeyPath) -> Any:
            if not isinstance(value, list):
                return as_typed(value)
            return [self.fit(item, kind, (*path, index)) for index, item in enumerate(value)]

        return fit

    def _map(self, value: Any, path: KeyPath, entry: Callable[[str], tuple[str, Kind]]) -> Any:
        if not isinstance(value, dict):
            return as_typed(value)
        fitted = {}
        for typed, inner in value.items():
            key, kind = entry(typed)
            if key in fitted:
                raise SameKeyError((*path, typed))
            if key != typed:
                self._renamed[(*path, typed)] = key
            fitted[key] = self.fit(inner, kind, (*path, typed))
        return fitted


def as_typed(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: as_typed(inner) for key, inner in value.items()}
    if isinstance(value, list):
        return list(map(as_typed, value))
    return value.value if isinstance(value, Spelt) else value


def _field(typed: str, fields: Mapping[str, Kind]) -> tuple[str, Kind]:
    key = typed if typed in fields else one_of(typed, fields)
    return key, fields.get(key, ANYTHING)


def _scalar(value: Any, kind: inspect.Type) -> Any:
    plain, text = as_typed(value), _text_of(value)
    fitted: object = None
    match kind:
        case inspect.Metadata():
            fitted = _scalar(value, kind.type)
        case _ if text is None:
            pass
        case inspect.StrType():
            fitted = text
        case inspect.IntType() | inspect.FloatType():
            fitted = whole_number(text)
        case inspect.BoolType():
            fitted = yes_or_no(text)
        case inspect.LiteralType():
            choices = {str(each): each for each in kind.values}
            fitted = choices.get(one_of(text, choices))
    return plain if fitted is None else fitted


def _text_of(value: Any) -> str | None:
    """A fraction from JSON or TOML has no text: 1.10 would come back as 1.1."""
    if isinstance(value, Spelt):
        return value.text
    if isinstance(value, int) or (isinstance(value, float) and value.is_integer()):
        return str(value).lower()
    return value if isinstance(value, str) else None


def _bare(kind: inspect.Type) -> inspect.Type:
    return _bare(kind.type) if isinstance(kind, inspect.Metadata) else kind


def _likeliest(value: Any, among: tuple[inspect.Type, ...]) -> inspect.Type:
    """The kind that suits the value's shape. Anything can be text, so text comes last."""
    kinds = [kind for kind in map(_bare, among) if not isinstance(kind, inspect.NoneType)]
    if len(kinds) == 1:
        return kinds[0]
    if isinstance(value, dict | list):
        shape = inspect.CollectionType if isinstance(value, list) else (inspect.StructType, inspect.DictType)
        suited = [kind for kind in kinds if isinstance(kind, shape)]
        return suited[0] if len(suited) == 1 else ANYTHING
    for kind in kinds:
        fitted = _scalar(value, kind)
        match kind:
            case inspect.IntType() if type(fitted) is int:
                return kind
            case inspect.BoolType() if type(fitted) is bool:
                return kind
            case inspect.LiteralType() if fitted in kind.values:
                return kind
    return ANYTHING


def _as_list(value: Any, item: inspect.Type) -> Any:
    """`karma: attack` is a list of one. In free text, a comma may or may not part two items."""
    if not isinstance(value, str) or not value.strip():
        return value
    if isinstance(_bare(item), inspect.LiteralType):
        return value.split(",")
    return [value] if isinstance(_bare(item), inspect.StrType) and "," not in value else value

"""Reading a newer service's answers, which may hold choices and fields that this client has not heard of."""

from typing import Any, TypeVar, cast

import msgspec
from msgspec import inspect

T = TypeVar("T")
_NEWS = ("Invalid enum value", "Object contains unknown field")


def decode(reply: bytes, kind: type[T]) -> T:
    """An unknown choice is kept as the text that it is. Raises msgspec.DecodeError."""
    try:
        return msgspec.json.decode(reply, type=kind)
    except msgspec.ValidationError as error:
        if not str(error).startswith(_NEWS):
            raise
    try:
        return cast("T", _built(msgspec.json.decode(reply), inspect.type_info(kind)))
    except TypeError as error:
        raise msgspec.ValidationError(str(error)) from None


def _built(value: Any, shape: inspect.Type) -> Any:
    """A struct's constructor checks no types, where msgspec's decoder would."""
    match shape, value:
        case inspect.Metadata(type=inner), _:
            return _built(value, inner)
        case inspect.UnionType(types=choices), dict() | list():
            fitting = (
                inspect.CollectionType if isinstance(value, list) else (inspect.StructType, inspect.DictType)
            )
            return next((_built(value, each) for each in choices if isinstance(each, fitting)), value)
        case inspect.StructType(cls=struct, fields=fields), dict():
            given = [field for field in fields if field.encode_name in value]
            return struct(**{field.name: _built(value[field.encode_name], field.type) for field in given})
        case inspect.DictType(value_type=inner), dict():
            return {key: _built(each, inner) for key, each in value.items()}
        case inspect.CollectionType(item_type=inner), list():
            items = [_built(each, inner) for each in value]
            return tuple(items) if isinstance(shape, inspect.VarTupleType) else items
    return value

"""Random values for a maneuver's parameters or a game's options, made from their declared types."""

import random
from collections.abc import Collection, Sequence

import msgspec
from msgspec import inspect

from tussle.events.state import Fields

_NUMBERS = (-2, 0, 1, 1, 2, 2, 3, 5, 8, 12, 18)
_SHARE_OF_OPTIONAL = 0.4


class RandomValues:
    """The values fit their types, but the rules may still refuse them."""

    def __init__(self, source: random.Random, combatants: Sequence[str] = ()) -> None:
        self._random, self._combatants = source, combatants

    def fields(self, struct: type[msgspec.Struct], besides: Collection[str] = ()) -> Fields:
        """Every required field and some of the others, as far as their types suggest a value."""
        fields: Fields = self._value(inspect.type_info(struct))  # type: ignore[assignment]
        return {name: value for name, value in fields.items() if name not in besides}

    def _value(self, kind: inspect.Type) -> object:
        match kind:
            case inspect.Metadata(extra_json_schema={"format": "combatant"}) if self._combatants:
                return self._random.choice(self._combatants)
            case inspect.Metadata():
                return self._value(kind.type)
            case inspect.UnionType():
                return self._value(self._random.choice(kind.types))
            case inspect.ListType() | inspect.VarTupleType():
                items = [self._value(kind.item_type) for _ in range(self._random.randint(1, 2))]
                return None if None in items else items
            case inspect.StructType():
                chosen = [
                    each
                    for each in kind.fields
                    if each.required or self._random.random() < _SHARE_OF_OPTIONAL
                ]
                values = {each.encode_name: self._value(each.type) for each in chosen}
                return {name: value for name, value in values.items() if value is not None}
        return self._random.choice(_plain_values(kind))


def _plain_values(kind: inspect.Type) -> Sequence[object]:
    match kind:
        case inspect.BoolType():
            return (True, False)
        case inspect.LiteralType():
            return kind.values
        case inspect.EnumType():
            return [each.value for each in kind.cls]
        case inspect.IntType(ge=least, le=most):
            fitting = [n for n in _NUMBERS if (least is None or n >= least) and (most is None or n <= most)]
            return fitting or (least, most)
    return (None,)

"""A cell's text as the type that a stat has."""

import re
from contextlib import suppress
from typing import Any

from msgspec import inspect

from tussle.adapters.formats.scenario import yaml_format
from tussle.adapters.formats.scenario.document import ReadingError
from tussle.adapters.formats.scenario.words import one_of, whole_number, yes_or_no

_BLANK = re.compile(r"[-–—]*|n/?a|null", re.IGNORECASE)
_TICKS = dict.fromkeys(("x", "✓", "✔", "☑", "hidden", "ja", "wahr", "oui", "vrai", "sí", "verdadero"), True)
_TICKS |= dict.fromkeys(("☐", "nein", "falsch", "non", "faux", "falso"), False)
_FAULT = re.compile(r"#(?:N/A|[A-Z/0]+[!?]|a formula .*)")


class CellError(ValueError):
    """What the cell should have held."""


class NoFigureError(CellError):
    """It holds words where a number belongs."""


def is_blank(text: str) -> bool:
    return bool(_BLANK.fullmatch(text))


def value_of(text: str, kind: inspect.Type) -> Any:
    if _FAULT.fullmatch(text):
        raise CellError("a value in place of the formula")
    match kind:
        case inspect.Metadata():
            return value_of(text, kind.type)
        case inspect.UnionType():
            return _first_that_fits(text, kind)
        case inspect.IntType() | inspect.FloatType():
            return _number(text, whole=isinstance(kind, inspect.IntType))
        case inspect.BoolType():
            if (answer := _TICKS.get(text.lower(), yes_or_no(text))) is None:
                raise CellError("yes or no")
            return answer
        case inspect.LiteralType():
            choices = {str(each): each for each in kind.values}
            return choices.get(one_of(text, choices), text)
        case inspect.StructType() if text.startswith("{"):
            with suppress(ReadingError):
                return yaml_format.parse(text)
        case inspect.CollectionType():
            items = [] if text.lower() == "none" else items_of(text)
            return [value_of(item, kind.item_type) for item in items]
    return " ".join(text.split())


def _first_that_fits(text: str, union: inspect.UnionType) -> Any:
    if union.includes_none and text.lower() == "none":
        return None
    *others, last = [each for each in union.types if not isinstance(each, inspect.NoneType)]
    for kind in others:
        with suppress(CellError):
            return value_of(text, kind)
    return value_of(text, last)


def _number(text: str, *, whole: bool) -> float:
    pointed = text.replace(",", ".")
    if (number := whole_number(pointed)) is not None:
        return number
    if not whole and re.fullmatch(r"[-+]?[0-9]{1,9}\.[0-9]{1,2}", pointed):
        return float(pointed)
    fault = NoFigureError if re.fullmatch(r"[^\W\d]{3}[^\d]*", text) else CellError
    raise fault(f"a {'whole ' * whole}number, in digits alone")


def items_of(text: str, *, commas: bool = True) -> list[str]:
    """Commas part the items only if nothing stronger does, and never inside brackets."""
    text = text[1:-1] if text.startswith("[") and text.endswith("]") else text
    separator = r"[;\n|]" if re.search(r"[;\n|]", text) or not commas else r",(?![^()]{0,80}\))"
    return [item.strip() for item in re.split(separator, text) if item.strip()]

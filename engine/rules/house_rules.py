"""House rules that need no Python: a game's named figures, and its maneuvers that a group does not use."""

from collections.abc import Collection, Mapping
from typing import Annotated, NamedTuple

from msgspec import Meta

from tussle.engine.rules.options import BaseOptions
from tussle.engine.validation.field_types import Name, Number
from tussle.engine.validation.names import as_key
from tussle.engine.validation.refusals import InvalidError, unknown

BY_HOUSE_RULE = " (house rule)"
"""Ends the reason for a penalty that is not as usual."""


class NamedFigure(NamedTuple):
    usual: int
    least: int
    most: int
    """Beyond these two, the game would not work."""


def named_figures(table: Mapping[str, Mapping[str, int]], *, least: int, most: int) -> dict[str, NamedFigure]:
    """`{"throw": {"stamina": 10}}` as the figure `throw.stamina`. Join several with `|`."""
    return {
        f"{row}.{field}": NamedFigure(usual, least, most)
        for row, fields in table.items()
        for field, usual in fields.items()
    }


class HouseRules(BaseOptions, kw_only=True):
    """The options of a game whose figures can be changed, and whose maneuvers can be banned."""

    figures: Annotated[
        dict[str, Number],
        Meta(max_length=1000, description="Costs and penalties that this group changes, by name."),
    ] = {}
    banned: Annotated[
        list[Name], Meta(max_length=200, description="Maneuvers that this group does not use.")
    ] = []


def check_house_rules(
    options: HouseRules, figures: Mapping[str, NamedFigure], maneuvers: Collection[str]
) -> None:
    """`maneuvers` are those that can be banned."""
    for name, value in options.figures.items():
        field = f"options.figures.{name[:60]}"
        if name not in figures:
            raise unknown("figure", name, _nearest_row(name, figures), field=field)
        usual, least, most = figures[name]
        if not least <= value <= most:
            raise InvalidError(
                f"The figure {name} must be from {least:,} to {most:,}, not {value:,}. It is usually {usual}.",
                field=field,
            )
    for index, do in enumerate(options.banned):
        if as_key(do) not in maneuvers:
            raise unknown("maneuver to ban", do, maneuvers, field=f"options.banned[{index}]")


def _nearest_row(name: str, figures: Collection[str]) -> list[str]:
    """A game can have a hundred figures, so those of the maneuver or position that was named come alone."""
    row = name.partition(".")[0]
    return [each for each in figures if each.partition(".")[0] == row] or list(figures)

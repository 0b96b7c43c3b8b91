"""Dice that are given as a stat or an option, such as a weapon's `1d6+2`."""

from typing import Annotated

from msgspec import Meta

from tussle.events.dice import Dice

_MOST_DICE, _MOST_SIDES = 100, 1000

Formula = Annotated[str, Meta(max_length=200)]


def check_formula(name: str, formula: str | None) -> None:
    """For a `__post_init__`. None is a formula that was left out."""
    if formula is None:
        return
    try:
        dice = Dice.parse(formula)
    except ValueError as error:
        raise ValueError(f"{name}: {error}.") from None
    if not 1 <= dice.count <= _MOST_DICE or max(dice.sides()) > _MOST_SIDES:
        raise ValueError(f"{name} must be 1 to {_MOST_DICE} dice of at most {_MOST_SIDES:,} sides.")

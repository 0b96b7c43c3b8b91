"""How an earlier version of a game lists its maneuvers."""

from collections.abc import Iterable

from tussle.engine.api import Command


def replacing(later: Iterable[type[Command]], *earlier: type[Command]) -> tuple[type[Command], ...]:
    """The later version's maneuvers, with each earlier one in the place of the one that has its name."""
    by_name = {kind.__struct_config__.tag: kind for kind in (*later, *earlier)}
    return tuple(by_name.values())

"""The game's costs and penalties as named figures, which a house rule can change."""

from collections.abc import Iterable
from inspect import getmembers
from typing import NamedTuple

from tussle.engine.api import Command, NamedFigure, named_figures
from tussle.engine.rulesets.naruto_world.stats import Ruling


class Cost(NamedTuple):
    stamina: int = 0
    speed: int = 0
    delay: int = 0

    def plus(self, more: "Cost", times: int = 1) -> "Cost":
        return Cost(*(mine + times * each for mine, each in zip(self, more, strict=True)))


_SHARED_COSTS = {"dodge": {"speed": 2, "in_grapple_speed": 4}, "power_attack": {"stamina": 2}}
_PENALTIES = {
    # For each such lock on the defender.
    "locked_arm": {"grapple": -2, "immobilization": -1},
    "locked_leg": {"grapple": -2, "immobilization": -2},
    "locked_head": {"grapple": -2, "immobilization": -4, "stamina": -4, "mouth_accuracy": -5},
    "in_full_nelson": {"grapple": -8, "immobilization": -8},
    # For each use, point or level.
    "compressed": {"grapple": -1},
    "suffocation": {"stamina": -1},
    "fatigue": {"attacker_checks": -1, "defender_checks": -2, "accuracy": -1, "dodge": -2},
    # For a condition.
    "prone": {"accuracy": -3, "dodge": -2},
}
ACCURACY_PERCENT = "immobilization.accuracy_percent"
"""How much of the immobilization penalty comes off Accuracy as well."""


def figures_of(maneuvers: Iterable[type[Command]]) -> dict[str, NamedFigure]:
    """Each `Cost` on a maneuver gives some: `grab.stamina` from its `price`, and `grab.miss_speed` from `miss`."""
    figures = {}
    for kind in maneuvers:
        for part, cost in getmembers(kind, lambda member: isinstance(member, Cost)):
            for field, name in _names(str(kind.__struct_config__.tag), part, cost).items():
                # A move with no Speed would leave its maker next for ever.
                least = 1 if name.endswith(".speed") else 0
                figures[name] = NamedFigure(getattr(cost, field), least, 100)
    return (
        figures
        | named_figures(_SHARED_COSTS, least=0, most=100)
        | named_figures(_PENALTIES, least=-50, most=0)
        | {ACCURACY_PERCENT: NamedFigure(50, 0, 100)}
    )


def price_of(ruling: Ruling, move: Command, part: str = "price") -> Cost:
    """The `Cost` of that name on a maneuver, as this group plays it."""
    names = _names(move.do, part, getattr(move, part))
    return Cost(**{field: ruling.figure(name) for field, name in names.items()})


def _names(do: str, part: str, cost: Cost) -> dict[str, str]:
    prefix = "" if part == "price" else f"{part}_"
    return {field: f"{do}.{prefix}{field}" for field, usual in cost._asdict().items() if usual}

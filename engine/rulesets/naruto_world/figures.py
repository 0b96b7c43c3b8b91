"""The game's costs, penalties and effects as named figures, which a house rule can change."""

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
_STRENGTH_DICE = {
    # A die for each so much Strength, and its sides.
    "dragon_takedown": (6, 4),
    "headbutt": (10, 8),
    "throw": (10, 10),
    "suplex": (8, 12),
    "kurokumaken": (6, 12),
    "tora_rakka": (5, 12),
    "crashing_garuda": (4, 10),
}
_EFFECTS = {
    "throw": {"stun": 4},
    "counter_throw": {"damage_speed": 10},
    "tora_rakka": {"stun": 10, "own_stun": 4},
    "crashing_garuda": {"stun_percent": 50},
    "dragon_takedown": {"defender_stamina": 10, "most_defender_stamina": 25},
    "choke_hold": {"suffocation": 1},
    "joint_lock": {"repeat_percent": 25},
    "kurokumaken": {"pdb_times": 2},
    "washitsume": {"damage_percent": 50},
    "reversal": {"speed_percent": 50},
    "pressure_point": {"x_percent": 50},
    "fatigue": {"stamina": 5},
}
_NEVER_ZERO = {
    "throw": {"damage_per_stun": 50, "strength_per_yard": 20},
    "suffocation": {"counts_to_fade": 5},
    "dodge": {"percent_per_point": 20},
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
                least = 1 if field == "speed" and part in ("price", "miss") else 0
                figures[name] = NamedFigure(getattr(cost, field), least, 100)
    for do, (per_die, sides) in _STRENGTH_DICE.items():
        figures |= named_figures({do: {"strength_per_die": per_die, "sides": sides}}, least=2, most=100)
    return (
        figures
        | named_figures(_EFFECTS, least=0, most=100)
        | named_figures(_NEVER_ZERO, least=1, most=100)
        | named_figures(_SHARED_COSTS, least=0, most=100)
        | named_figures(_PENALTIES, least=-50, most=0)
        | {ACCURACY_PERCENT: NamedFigure(50, 0, 100)}
    )


def price_of(ruling: Ruling, move: Command, part: str = "price") -> Cost:
    """The `Cost` of that name on a maneuver, as this group plays it."""
    names = _names(move.do, part, getattr(move, part))
    return Cost(**{field: ruling.figure(name) for field, name in names.items()})


def percent_of(ruling: Ruling, figure: str, whole: int) -> int:
    """Rounded down."""
    return whole * ruling.figure(figure) // 100


def _names(do: str, part: str, cost: Cost) -> dict[str, str]:
    prefix = "" if part == "price" else f"{part}_"
    return {field: f"{do}.{prefix}{field}" for field, usual in cost._asdict().items() if usual}

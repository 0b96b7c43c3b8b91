"""What a combatant is given, what is tracked for them, and the house rules."""

from typing import Annotated, Literal

from tussle.engine import api
from tussle.engine.api import (
    DERIVED,
    OPEN,
    BaseOptions,
    BaseStats,
    Count,
    Meta,
    NoScene,
    Number,
    Struct,
    check_formula,
    same_as,
)

GRAPPLED, DAZED, DISARMED, PRONE = "grappled", "dazed", "disarmed", "prone"
SILENCED, SURRENDERED = "silenced", "surrendered"

Defense = Literal["avoidance", "maneuver_defense", "endurance", "resolve"]

_LikeManeuverDefense = Annotated[Count, same_as("maneuver_defense")]


class Stats(BaseStats, kw_only=True):
    grapple: Annotated[Number, Meta(description="The whole Combat (Grapple) bonus.")]
    avoidance: Count
    maneuver_defense: Count
    grapple_task: Annotated[Number, Meta(description="The Grapple task's part of that bonus.")] = 0
    endurance: _LikeManeuverDefense = 0
    resolve: _LikeManeuverDefense = 0
    athletics: Annotated[Number, Meta(description="The Athletics (Rip Bindings) bonus.")] = 0
    acrobatics: Annotated[Number, Meta(description="The Acrobatics (Slip Bindings) bonus.")] = 0
    magic: Annotated[Number, Meta(description="The bonus for spells.")] = 0
    attack: Annotated[Number, Meta(description="The bonus for attacks from outside a grapple.")] = 0
    strength_bonus: Annotated[Number, Meta(description="Each point is 5 feet of Knockback.")] = 0
    speed: Annotated[Count, Meta(description="In feet.")] = 30
    damage_dice: Annotated[
        str, Meta(max_length=200, description="Of a small or natural weapon, such as 1d6+2.")
    ] = "1d4"

    def __post_init__(self) -> None:
        check_formula("damage_dice", self.damage_dice)


class Options(BaseOptions, kw_only=True):
    check_dice: Annotated[str, Meta(max_length=200, description="The dice of every check, such as 3d6.")] = (
        "2d10"
    )

    def __post_init__(self) -> None:
        check_formula("check_dice", self.check_dice)


class Sheet(Struct, kw_only=True):
    wounds: Annotated[int, OPEN] = 0
    modifiers: Annotated[dict[str, int], DERIVED, OPEN] = {}
    """Always empty: a position changes what can be tried, and no figure."""


Fighter = api.Fighter[Stats, Sheet]
Ruling = api.Ruling[Stats, Sheet, Options, NoScene]

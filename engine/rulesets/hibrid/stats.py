"""What a combatant is given, what is tracked for them, and the house rules."""

from typing import Annotated, Literal

from tussle.engine import api
from tussle.engine.api import (
    BOOKKEEPING,
    DERIVED,
    OPEN,
    BaseOptions,
    BaseStats,
    Meta,
    NoScene,
    Number,
    Positive,
    Struct,
)

CONTROLLED = "controlled"

Limb = Literal["head", "torso", "left_arm", "right_arm", "left_leg", "right_leg"]
Status = Literal["hurt", "incapacitated", "broken", "ruined"]


class Stats(BaseStats, kw_only=True):
    phys: Annotated[Positive, Meta(description="The most damage that a limb takes and still works.")] = 10
    grapple: Annotated[Number, Meta(description="Added to the d20 in an opposed roll.")] = 0


class Options(BaseOptions, kw_only=True):
    critical_from: Annotated[
        int, Meta(ge=1, le=20, description="The lowest face of the winner's d20 that is a critical.")
    ] = 20
    damage: Annotated[Literal["dice", "fixed"], Meta(description="Roll 2d6, or take a fixed 6.")] = "dice"


class Injury(Struct, frozen=True):
    damage: int
    status: Status


class Sheet(Struct, kw_only=True):
    limbs: Annotated[dict[Limb, Injury], OPEN] = {}
    wrenching: Annotated[Limb | None, BOOKKEEPING] = None
    """The opponent's limb that this leader's damage goes on to by itself."""
    dealt_damage: Annotated[bool, BOOKKEEPING] = False
    """In this round."""
    actions: Annotated[Literal["standard", "involved"], DERIVED, OPEN] = "standard"
    modifiers: Annotated[dict[str, int], DERIVED, OPEN] = {}
    """Always empty: a grapple brings no penalty."""


Fighter = api.Fighter[Stats, Sheet]
Ruling = api.Ruling[Stats, Sheet, Options, NoScene]

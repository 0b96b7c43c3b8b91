"""What both games track for a creature, their conditions, and the options that they share."""

from typing import Annotated, Literal

from tussle.engine.api import BOOKKEEPING, DERIVED, OPEN, Meta, Penalty, Struct, TurnRules

PRONE, FLAT_FOOTED, HELPLESS = "prone", "flat_footed", "helpless"
STAGGERED, DISABLED = "staggered", "disabled"


class Grip(Struct, kw_only=True):
    """How a creature holds one other."""

    taken_in: int = 0
    """The round in which it took control."""
    renewed_in: int = 0
    """The last round in which it won the check that keeps this hold, or this pin, going."""
    by_reversal: bool = False
    attack: str | None = None
    """The attack whose grab began the hold."""
    of_the_fallen: bool = False
    """The other was out of the fight already."""
    partial: bool = False
    """It holds with that part of its body alone, and so is not grappling itself."""
    tries: int = 0
    """The checks to maintain it that were made in this round."""
    tried_fast_swallow: bool = False
    """In this round."""
    cut: int = 0
    """The damage that the other has dealt from inside."""


class Sheet(Struct, kw_only=True):
    hp_left: Annotated[int | None, DERIVED] = None
    nonlethal: Annotated[int, OPEN] = 0
    ac: Annotated[int, DERIVED] = 0
    """Against a melee attack from outside the grapple."""
    penalties: Annotated[list[Penalty], DERIVED, OPEN] = []
    grips: Annotated[dict[str, Grip], BOOKKEEPING] = {}
    """By the id of whoever is held."""
    has_raked: Annotated[bool, BOOKKEEPING] = False


class Options(TurnRules, kw_only=True):
    grab_damage: Annotated[
        Literal["always", "chosen"],
        Meta(description="In later rounds, a grab deals its damage with every check won, or only if chosen."),
    ] = "always"

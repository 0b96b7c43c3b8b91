"""What a creature is given, and what is tracked for it."""

from typing import Annotated, Literal, get_args

from tussle.engine import api
from tussle.engine.api import BOOKKEEPING, DERIVED, OPEN, BaseStats, Count, Meta, Number, Penalty, Struct

Size = Literal["tiny", "small", "medium", "large", "huge", "gargantuan"]
SIZES = get_args(Size)


class Stats(BaseStats, kw_only=True):
    athletics: Number = 0
    acrobatics: Number = 0
    unarmed: Annotated[Number, Meta(description="The unarmed attack modifier.")] = 0
    fortitude: Annotated[Number, Meta(description="The modifier, not the DC.")] = 0
    reflex: Annotated[Number, Meta(description="The modifier, not the DC.")] = 0
    size: Size = "medium"
    hands: Annotated[Count, Meta(description="Those with no gear in them.")] = 2


class Sheet(Struct, kw_only=True):
    penalties: Annotated[list[Penalty], DERIVED, OPEN] = []
    attacks_made: Annotated[int, OPEN] = 0
    turn_begun: Annotated[bool, BOOKKEEPING] = False
    escape_barred: Annotated[bool, BOOKKEEPING] = False
    holds_until: Annotated[dict[str, int], BOOKKEEPING] = {}  # For each who is held, the last round.


Fighter = api.Fighter[Stats, Sheet]
Ruling = api.Ruling[Stats, Sheet, api.TurnRules, api.TurnOrder]

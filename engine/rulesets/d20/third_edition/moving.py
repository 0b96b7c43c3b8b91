"""How far a grapple moves."""

from typing import Annotated

from tussle.engine.api import Aside, Meta
from tussle.engine.rulesets.d20.rolls import AnyFighter, AnyRuling

Feet = Annotated[
    Annotated[int, Meta(ge=1, le=1000)] | None,
    Meta(description="How far to move. By default, as far as allowed."),
]


def feet_to_move(
    ruling: AnyRuling, actor: AnyFighter, feet: int | None, *, at_full_speed: bool = False
) -> int:
    most: int = actor.stats.speed if at_full_speed else actor.stats.speed // 2
    if (feet or 1) > most:
        ruling.refuse(f"{actor} cannot move that far", Aside(f"the most is {most} feet", actor))
    return feet or most

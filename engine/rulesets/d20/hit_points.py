"""Hit points, for a game whose stats have `hp`. Without it, damage is only added up."""

from typing import Annotated

from tussle.engine.api import Meta, Positive
from tussle.engine.rulesets.d20.rolls import AnyFighter

UNCONSCIOUS, DEAD = "unconscious", "dead"

HitPoints = Annotated[
    Positive | None,
    Meta(
        description="Hit points when unhurt. Without them, damage is only added up.",
        extra_json_schema={"x-foremost": True},
    ),
]


def hp_left(fighter: AnyFighter) -> int | None:
    hp: int | None = fighter.stats.hp
    return None if hp is None else hp - fighter.damage

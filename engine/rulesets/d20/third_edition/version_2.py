"""What both games do otherwise up to version 2."""

from typing import Annotated

from tussle.engine.api import Meta
from tussle.engine.rulesets.d20.rolls import AnyFighter
from tussle.engine.rulesets.d20.third_edition import stats
from tussle.engine.rulesets.d20.third_edition.round_damage import RoundDamage


class Attack(stats.Attack, frozen=True, kw_only=True):
    light: Annotated[
        bool | None,
        Meta(description="A light or natural weapon. If not given, a grab, a bite or the like is."),
    ] = None
    two_handed: Annotated[bool, Meta(description="It takes both hands.")] = False
    ranged: Annotated[bool, Meta(description="It is shot or thrown.")] = False

    @property
    def seems_light(self) -> bool:
        return self.is_natural


class VictimsRoll:
    def roller_of(self, due: RoundDamage) -> AnyFighter:
        return due.victim

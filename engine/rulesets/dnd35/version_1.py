"""What version 1 does otherwise than version 2. The fights that began under it go on under it."""

from typing import Annotated

from tussle.engine.api import Meta, Outcome
from tussle.engine.rulesets.d20.formulas import Formula
from tussle.engine.rulesets.d20.third_edition.rake import rake
from tussle.engine.rulesets.d20.third_edition.stats import Attack as Weapon
from tussle.engine.rulesets.dnd35 import attacks, grapple, version_2
from tussle.engine.rulesets.dnd35.modifiers import take_aim
from tussle.engine.rulesets.dnd35.sheet import Fighter, Ruling
from tussle.engine.rulesets.earlier_maneuvers import replacing


class Stats(version_2.Stats, kw_only=True):
    unarmed_damage: Annotated[Formula, Meta(description="With Strength, such as 1d3+2.")] = "1d3"


class Attack(attacks.Attack, tag="attack", kw_only=True):
    """Attack, and perhaps grab. Any weapon can deal nonlethal damage."""

    def can_be_nonlethal(self, weapon: Weapon) -> bool:
        return True


class Rake(attacks.Rake, tag="rake", kw_only=True):
    """Make the extra claw attacks, even on a holder who is not grappled."""

    def play(self, ruling: Ruling) -> Outcome:
        return rake(ruling, ruling[self.actor], ruling[self.target], take_aim)


class Grapple(version_2.Grapple, tag="grapple", kw_only=True):
    """Start a grapple or join one, however many are grappling the actor."""

    def crowded(self, ruling: Ruling, actor: Fighter, target: Fighter) -> Fighter | None:
        return None if grapple.has_room(ruling, actor, target) else target


class Version1(version_2.Version2):
    version = 1
    stats = Stats
    maneuvers = replacing(version_2.Version2.maneuvers, Attack, Rake, Grapple)

"""Armor, Wounds, unconsciousness and death, and the GM's changes to them."""

from typing import Annotated

from tussle.engine import api
from tussle.engine.api import Aside, Meta, Number, Outcome, titled
from tussle.engine.rulesets.earthdawn.control import held_by
from tussle.engine.rulesets.earthdawn.stats import DEAD, UNCONSCIOUS, Armor, Fighter, Ruling


def hurt(ruling: Ruling, target: Fighter, damage: int, kind: Armor) -> None:
    stats = target.stats
    armor = {"physical": stats.physical_armor, "mystic": stats.mystic_armor, "none": 0}[kind]
    taken = max(damage - armor, 0)
    ruling.hurt(target, taken, Aside(f"That is after {titled(kind)} Armor {armor}." if armor else "", target))
    if _is_a_wound(target, taken):
        target.sheet.wounds += 1
        threshold = Aside(f"Their Wound Threshold is {stats.wound_threshold}.", target)
        ruling.say(f"{target} takes a Wound.", threshold)


def conditions_due(fighter: Fighter) -> list[str]:
    ratings = {UNCONSCIOUS: fighter.stats.unconsciousness, DEAD: fighter.stats.death}
    return [condition for condition, rating in ratings.items() if rating and fighter.damage >= rating]


def can_end_a_hold(ruling: Ruling, target: Fighter) -> bool:
    """Whether damage could, by putting them out of the fight. Only then need the odds follow it."""
    return bool((target.stats.unconsciousness or target.stats.death) and held_by(ruling, target))


def _is_a_wound(target: Fighter, taken: int) -> bool:
    return target.stats.wound_threshold is not None and taken >= target.stats.wound_threshold


class Adjust(api.Adjust, tag="adjust", kw_only=True):
    """Deal or heal damage, which no armor lessens, or change Wounds or Karma points. Nothing goes below 0."""

    wounds: Annotated[Number, Meta(description="More Wounds or, with a minus, fewer.")] = 0
    karma: Annotated[Number, Meta(description="More Karma points or, with a minus, fewer.")] = 0

    def play(self, ruling: Ruling) -> Outcome:
        target = ruling[self.target]
        if self.karma and target.sheet.karma is None:
            ruling.refuse(f"{target}'s Karma is not tracked. First give them karma_points, with set_stats")
        outcome = super().play(ruling)
        # It may be Strain or several blows. Of the hidden this is always said, or it would give away a threshold.
        heavy = _is_a_wound(target, self.damage)
        if self.damage > 0 and not self.wounds and (heavy or target.hidden):
            hint = "It reaches their Wound Threshold, so if it was one blow, adjust wounds too." * heavy
            ruling.say("Adjusted damage brings no Wound.", Aside(hint, target))
        return outcome

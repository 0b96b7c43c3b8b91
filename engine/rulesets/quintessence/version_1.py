"""What version 1 does otherwise. The fights that began under it go on under it."""

from tussle.engine.api import Outcome
from tussle.engine.rulesets.earlier_maneuvers import replacing
from tussle.engine.rulesets.quintessence import outside
from tussle.engine.rulesets.quintessence.game import Quintessence
from tussle.engine.rulesets.quintessence.positions import OUTSIDE, TARGET_INSIDE
from tussle.engine.rulesets.quintessence.stats import DEAD, UNCONSCIOUS, Fighter, Ruling


class Join(outside.Join, tag="join", kw_only=True):
    """Enter a grapple against the target's team, even if the target is an ally."""

    def opponent(self, ruling: Ruling) -> Fighter:
        return ruling[self.target]


class PullOff(outside.PullOff, tag="pull_off", kw_only=True):
    """Pull any one grappler out, by beating the best Combat (Grapple) on their team."""

    def play(self, ruling: Ruling) -> Outcome:
        return self.pull(ruling)


class Attack(outside.Attack, tag="attack", kw_only=True):
    """Attack a grappler from outside. Unless it has others, a spell too deals the actor's weapon dice."""

    needs = (OUTSIDE, TARGET_INSIDE)

    def usual_dice(self, actor: Fighter) -> str:
        return actor.stats.damage_dice


class Version1(Quintessence):
    version = 1
    maneuvers = replacing(Quintessence.maneuvers, Join, PullOff, Attack)
    conditions = tuple(each for each in Quintessence.conditions if each not in (UNCONSCIOUS, DEAD))
    out_of_the_fight = ()

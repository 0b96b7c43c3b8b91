"""Taking hold, and letting go."""

from typing import Annotated

from tussle.engine.api import FAILURE, FREE, SUCCESS, Aimed, Figure, InHold, InPosition, Meta, Outcome, listed
from tussle.engine.rulesets.d20.third_edition.attacks import OPPORTUNITY, Provokes, attack_of_opportunity
from tussle.engine.rulesets.d20.third_edition.grab import Hold, partial_hold, refuse_hold_without_grab
from tussle.engine.rulesets.d20.third_edition.hold_damage import (
    hurt_on_taking_hold,
)
from tussle.engine.rulesets.d20.third_edition.holds import (
    end_hold,
    gets_no_hold,
    refuse_if_futile,
    take_grip,
    those_against,
)
from tussle.engine.rulesets.pathfinder1.checks import grapple_check
from tussle.engine.rulesets.pathfinder1.modifiers import take_aim
from tussle.engine.rulesets.pathfinder1.positions import ABLE_TO_ACT, HELD, HOLDING, HOLDING_TARGET
from tussle.engine.rulesets.pathfinder1.sheet import Fighter, Ruling

OneHanded = Annotated[bool, Meta(description="A humanoid without two free hands takes -4.")]


class Grapple(Aimed, tag="grapple", kw_only=True):
    """Take hold, with CMB against CMD. Without Improved Grapple or a grab, it provokes an attack."""

    one_handed: OneHanded = False
    provokes: Provokes = True
    hold: Hold = False

    needs = (ABLE_TO_ACT, InPosition([FREE], "{of} not yet in a hold with {against}", against="target"))
    roll_names = (*OPPORTUNITY, "check", "constrict")

    def play(self, ruling: Ruling) -> Outcome:
        actor, target = ruling[self.actor], ruling[self.target]
        refuse_if_futile(ruling, target)
        refuse_hold_without_grab(ruling, actor, target, hold=self.hold)
        modifiers = one_handed(ruling) if self.one_handed else []
        if self.provokes and not (actor.stats.improved_grapple or actor.stats.has_grab):
            taken = attack_of_opportunity(ruling, target, actor, take_aim, damage_decides=True)
            modifiers.append(Figure("damage from the attack of opportunity", -taken))
            ruling.depends_only_on(taken)
        if actor.is_out:
            return FAILURE
        return SUCCESS if take_hold(ruling, actor, target, *modifiers, partial=self.hold) else FAILURE


class Release(InHold, tag="release", kw_only=True):
    """Let go, as a free action. Only whoever controls the grapple can."""

    needs = (HOLDING_TARGET,)

    @classmethod
    def likely_targets(cls, ruling: Ruling, actor: Fighter) -> list[Fighter]:
        return those_against(ruling, actor, *HOLDING)

    def play(self, ruling: Ruling) -> Outcome:
        end_hold(ruling, ruling[self.target], ruling[self.actor], "release")
        return SUCCESS


def take_hold(
    ruling: Ruling,
    actor: Fighter,
    target: Fighter,
    *modifiers: Figure,
    partial: bool,
    attack: str | None = None,
) -> bool:
    if holders := those_against(ruling, target, *HELD):
        ruling.warn(f"{target} is already held by {listed(holders)}. By the book, others join in with aid.")
    if not grapple_check(ruling, actor, target, *modifiers, *partial_hold(ruling, partial=partial)):
        return False
    if gets_no_hold(ruling, actor, target):
        return False
    ruling.shift("grapple", target, actor)
    take_grip(ruling, actor, target, attack=attack, partial=partial)
    hurt_on_taking_hold(ruling, actor, target)
    return True


def one_handed(ruling: Ruling) -> list[Figure]:
    return [Figure("without two free hands", ruling.figure("grapple.one_handed"))]

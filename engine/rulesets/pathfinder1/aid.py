"""Aid Another, which is how several creatures grapple one, or pull a friend free."""

from collections.abc import Iterable
from typing import Annotated

from tussle.engine.api import (
    FAILURE,
    SUCCESS,
    Aimed,
    Fields,
    Figure,
    InvalidError,
    Meta,
    Outcome,
    Penalty,
    Who,
)
from tussle.engine.rulesets.d20.rolls import D20, hits
from tussle.engine.rulesets.d20.third_edition.modifiers import prone_attack
from tussle.engine.rulesets.pathfinder1.modifiers import attack_penalties, is_grappled
from tussle.engine.rulesets.pathfinder1.positions import ABLE_TO_ACT
from tussle.engine.rulesets.pathfinder1.sheet import Fighter, Help, Ruling


class Aid(Aimed, tag="aid", kw_only=True):
    """Help an ally: an attack roll against 10 gives +2 on their next check to grapple or escape the target."""

    ally: Annotated[Who | None, Meta(description="By default, whoever is in a hold with the target.")] = None

    needs = (ABLE_TO_ACT,)
    roll_names = ("check",)

    @classmethod
    def choices(cls, ruling: Ruling, actor: Fighter) -> Iterable[Fields]:
        others = [each for each in ruling.fighters if each is not actor]
        return [
            {"target": each.id, "ally": ally.id} for each in others for ally in _engaged(ruling, actor, each)
        ]

    def option_title(self, ruling: Ruling) -> str:
        return f"Aid {ruling[self.ally]}" if self.ally else "Aid"

    def play(self, ruling: Ruling) -> Outcome:
        actor, target, ally = ruling[self.actor], ruling[self.target], self._ally(ruling)
        usable = (
            Figure(each.name, each.bonus)
            for each in actor.stats.attacks
            if not each.is_ranged and not (each.is_two_handed and is_grappled(ruling, actor))
        )
        bonus = next(usable, Figure("CMB", actor.stats.cmb))
        penalties = attack_penalties(ruling, actor) + prone_attack(ruling, actor)
        against = Figure("AC", ruling.figure("aid.difficulty"))
        if not hits(ruling, actor, ruling.roll("check", actor, D20, bonus, *penalties, against=against)):
            return FAILURE
        others = [each for each in ally.sheet.helped if (each.helper, each.against) != (actor.id, target.id)]
        ally.sheet.helped = [*others, Help(actor.id, target.id, ruling.round)]
        ruling.say(
            f"{ally} has {ruling.figure('aid.bonus'):+} on their next check to grapple or escape {target}."
        )
        return SUCCESS

    def _ally(self, ruling: Ruling) -> Fighter:
        if self.ally in (self.actor, self.target):
            ruling.refuse("Aid needs an ally other than the actor and the target")
        if self.ally:
            return ruling[self.ally]
        engaged = _engaged(ruling, ruling[self.actor], ruling[self.target])
        if len(engaged) != 1:
            raise InvalidError(f"ally is missing: say whom {ruling[self.actor]} helps.", field="ally")
        return engaged[0]


def use_help(ruling: Ruling, fighter: Fighter, against: Fighter) -> list[Figure]:
    """The bonuses of several helpers stack, and one check uses them all up."""
    helpers = [each.helper for each in fighter.sheet.helped if each.against == against.id]
    fighter.sheet.helped = [each for each in fighter.sheet.helped if each.against != against.id]
    return [Figure(f"aid from {ruling[each]}", ruling.figure("aid.bonus")) for each in helpers]


def help_to_come(ruling: Ruling, fighter: Fighter) -> list[Penalty]:
    """The helper is not named, since their ruling may be secret."""
    aids = (
        ruling.penalty("aid", f"Aid against {ruling[each.against]}", only=["bonus"])
        for each in fighter.sheet.helped
    )
    return [Penalty(each.reason, {"next_check": each.effects["bonus"]}) for each in aids]


def expire_help(ruling: Ruling, fighter: Fighter) -> None:
    """As a round ends."""
    fighter.sheet.helped = [each for each in fighter.sheet.helped if each.given_in == ruling.round]


def forget_help(ruling: Ruling, leaver: Fighter) -> None:
    for fighter in ruling.fighters:
        fighter.sheet.helped = [
            each for each in fighter.sheet.helped if leaver.id not in (each.helper, each.against)
        ]


def _engaged(ruling: Ruling, actor: Fighter, target: Fighter) -> list[Fighter]:
    return [each for each in ruling.opponents(target) if each is not actor]

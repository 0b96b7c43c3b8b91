"""A monster's grab."""

from collections.abc import Iterable
from typing import Annotated

from tussle.engine.api import Aimed, Aside, Fields, Figure, Meta, Using, with_each_attack
from tussle.engine.rulesets.d20.rolls import AnyFighter, AnyRuling
from tussle.engine.rulesets.d20.sizes import sizes_larger
from tussle.engine.rulesets.d20.third_edition.attacks import (
    Aim,
    Nth,
    most_damage,
    other_kind_of_damage,
    strike,
    weapon_named,
    weapons_to_offer,
)
from tussle.engine.rulesets.d20.third_edition.damage import (
    can_take,
    may_fall,
    may_lose_holds,
)
from tussle.engine.rulesets.d20.third_edition.hold_damage import most_from_taking_hold
from tussle.engine.rulesets.d20.third_edition.holds import gets_no_hold
from tussle.engine.rulesets.d20.third_edition.modifiers import later_attack
from tussle.engine.rulesets.d20.third_edition.sheet import PRONE
from tussle.engine.rulesets.d20.third_edition.stats import Attack

Hold = Annotated[
    bool, Meta(description="Grab with one part of the body: -20 to the checks, but not grappled itself.")
]


class AttackOrGrab(Aimed, kw_only=True):
    """What `attack` takes in both games, and its first half."""

    using: Using = None
    grab: Annotated[bool, Meta(description="A hit with a grab goes on to a grapple.")] = True
    hold: Hold = False
    nonlethal: Annotated[
        bool | None, Meta(description="The kind of damage. It is -4 to hit if that is not the weapon's own.")
    ] = None
    nth: Nth = 1

    @classmethod
    def choices(cls, ruling: AnyRuling, actor: AnyFighter) -> Iterable[Fields]:
        return with_each_attack(super().choices(ruling, actor), weapons_to_offer(actor))

    def weapon(self, ruling: AnyRuling) -> Attack:
        actor = ruling[self.actor]
        weapon = weapon_named(self.using, actor)
        if self.hold and not (weapon.grab and self.grab):
            ruling.refuse(f"{actor} can hold with one part of the body only by a grab")
        if weapon.is_ranged and PRONE in actor.conditions and "crossbow" not in weapon.name.lower():
            ruling.refuse(f"{actor} is Prone, and can use no ranged weapon but a crossbow")
        if self.nonlethal and not self.can_be_nonlethal(weapon):
            ruling.refuse("Only a melee weapon can deal nonlethal damage in place of lethal")
        return weapon

    def can_be_nonlethal(self, weapon: Attack) -> bool:
        return weapon.nonlethal or not weapon.is_ranged

    def hit(self, ruling: AnyRuling, weapon: Attack, aim: Aim) -> bool:
        actor, target = ruling[self.actor], ruling[self.target]
        aim = aim.plus(
            *later_attack(ruling, self.nth), *other_kind_of_damage(ruling, weapon, nonlethal=self.nonlethal)
        )
        worst = most_damage(ruling, weapon) + most_from_taking_hold(ruling, actor, weapon)
        decides = may_fall(target, worst) if weapon.grab else may_lose_holds(ruling, target, worst)
        dealt = strike(ruling, actor, target, weapon, aim, damage_decides=decides, nonlethal=self.nonlethal)
        return dealt is not None

    def grabs(self, ruling: AnyRuling, weapon: Attack) -> bool:
        """Whether a hit goes on to a grapple."""
        actor, target = ruling[self.actor], ruling[self.target]
        if (
            not (weapon.grab and self.grab)
            or target in ruling.opponents(actor)
            or ruling.is_banned("grapple")
        ):
            return False
        if gets_no_hold(ruling, actor, target):
            return False
        if _is_too_large(actor, target):
            ruling.say(f"{actor} gets no hold.", Aside(f"{target} is too large for its grab.", actor, target))
            return False
        ruling.say(f"{actor} tries to grab {target}, as a free action that provokes no attack.")
        at_stake = may_lose_holds(ruling, target, most_from_taking_hold(ruling, actor, weapon))
        ruling.depends_only_on(can_take(target) if at_stake else None)
        return True


def refuse_hold_without_grab(ruling: AnyRuling, actor: AnyFighter, target: AnyFighter, *, hold: bool) -> None:
    limit = f"{actor} can hold with one part of the body only by a grab"
    if hold and not actor.stats.has_grab:
        ruling.refuse(limit)
    if hold and _is_too_large(actor, target):
        ruling.refuse(limit, Aside(f"{target} is too large for that", actor, target))


def _is_too_large(actor: AnyFighter, target: AnyFighter) -> bool:
    reach: int = actor.stats.grab_reach
    return sizes_larger(target.stats.size, actor.stats.size) > reach


def partial_hold(ruling: AnyRuling, *, partial: bool) -> list[Figure]:
    return [Figure("holding with one part of the body", ruling.figure("grapple.hold"))] if partial else []

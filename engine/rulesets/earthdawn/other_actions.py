"""Actions from the base game that a grapple keeps running into."""

from collections.abc import Iterable
from typing import Annotated

from tussle.engine.api import (
    ANY_POSITION,
    FAILURE,
    OWN_STEP,
    SUCCESS,
    Aside,
    Count,
    Fields,
    Figure,
    Meta,
    Outcome,
    Positive,
    Who,
)
from tussle.engine.rulesets.earthdawn.actions import Action, for_extras
from tussle.engine.rulesets.earthdawn.combat_options import SpendsExtras
from tussle.engine.rulesets.earthdawn.positions import ABLE_TO_ACT
from tussle.engine.rulesets.earthdawn.stats import KNOCKED_DOWN, Fighter, Ruling
from tussle.engine.rulesets.earthdawn.steps import roll_step

_ANY_STEP = 8


class Attack(SpendsExtras, tag="attack", kw_only=True):
    """Strike for damage, unarmed or with a weapon."""

    target: Who
    weapon_size: Annotated[Count, Meta(description="0 is unarmed.")] = 0
    damage_step: Annotated[Positive | None, OWN_STEP, Meta(description="In place of the Strength Step.")] = (
        None
    )

    needs = (ABLE_TO_ACT,)
    roll_names = ("attack", "damage", "escape")

    def hindrances(self, ruling: Ruling) -> int:
        actor = ruling[self.actor]
        if not ruling.opponents(actor):
            return int(self.one_handed)
        return super().hindrances(ruling) + (self.weapon_size > actor.stats.min_weapon_size)

    def play(self, ruling: Ruling) -> Outcome:
        actor, target = ruling[self.actor], ruling[self.target]
        if self.drag and (self.weapon_size or self.two_handed):
            ruling.refuse("Only an unarmed attack can drag")
        self.check_extras(ruling, target)
        blow = self.attack(ruling, [target])
        if not blow.hits:
            return FAILURE
        extra = self.spend_extras(ruling, target, blow.extra)
        step = Figure("Damage Step", self.damage_step or actor.stats.strength_step)
        damage = roll_step(ruling, "damage", actor, step, for_extras(extra), karma="damage" in self.karma)
        _hurt(ruling, target, damage.result)
        return SUCCESS


def _hurt(ruling: Ruling, target: Fighter, damage: int) -> None:
    armor, threshold = target.stats.physical_armor, target.stats.wound_threshold
    taken = max(damage - armor, 0)
    ruling.hurt(target, taken, Aside(f"That is after Physical Armor {armor}." if armor else "", target))
    if threshold is not None and taken >= threshold:
        target.sheet.wounds += 1
        ruling.say(f"{target} takes a Wound.", Aside(f"Their Wound Threshold is {threshold}.", target))


class Stand(Action, tag="stand", kw_only=True):
    """Get up after being Knocked Down."""

    needs = (ABLE_TO_ACT,)

    def play(self, ruling: Ruling) -> Outcome:
        actor = ruling[self.actor]
        if KNOCKED_DOWN not in actor.conditions:
            ruling.refuse(f"Stand needs {actor} Knocked Down")
        ruling.lift(actor, KNOCKED_DOWN)
        return SUCCESS


class Test(Action, tag="test", kw_only=True):
    """Roll any Step, with no situation modifier: for Avoid Blow and the like."""

    step: Annotated[Positive, OWN_STEP]
    against: Annotated[Count | None, Meta(description="The difficulty, if it has one.")] = None

    needs = ANY_POSITION
    roll_names = ("test",)

    @classmethod
    def choices(cls, ruling: Ruling, actor: Fighter) -> Iterable[Fields]:
        return [{"step": _ANY_STEP if actor.hidden else actor.stats.strength_step}]

    def play(self, ruling: Ruling) -> Outcome:
        against = None if self.against is None else Figure("difficulty", self.against)
        step = Figure("Step", self.step)
        test = roll_step(
            ruling, "test", ruling[self.actor], step, against=against, karma="test" in self.karma
        )
        return SUCCESS if against is None or test.successes else FAILURE

"""Other actions and saves, healing, and initiative."""

from collections.abc import Iterable
from typing import Annotated, Literal

from tussle.engine import api
from tussle.engine.api import (
    ANY_POSITION,
    FAILURE,
    Dice,
    Fields,
    Figure,
    Meta,
    Outcome,
    Rolled,
    Who,
    listed,
    spaced,
)
from tussle.engine.rulesets.d20 import act, turns
from tussle.engine.rulesets.d20.hit_points import DEAD, hp_left
from tussle.engine.rulesets.dnd5e.advantage import (
    Circumstances,
    WithAdvantage,
    WithDisadvantage,
    dice_for,
    of_attacker,
    of_save,
)
from tussle.engine.rulesets.dnd5e.checks import SAVES, best
from tussle.engine.rulesets.dnd5e.conditions import HELPLESS, among, is_incapacitated
from tussle.engine.rulesets.dnd5e.stats import Fighter, Ruling


class Act(act.Act, tag="act", kw_only=True):
    """Do anything else, or make a saving throw, under the actor's conditions."""

    kind: Annotated[
        Literal["check", "attack", "strength_save", "dexterity_save", "save"],
        Meta(description="What the roll is. A Strength or Dexterity save needs no bonus."),
    ] = "check"
    advantage: WithAdvantage[Literal["act"]] = []
    disadvantage: WithDisadvantage[Literal["act"]] = []

    needs = ANY_POSITION

    @property
    def is_save(self) -> bool:
        return self.kind.endswith("save")

    @property
    def out_of_turn(self) -> bool:  # type: ignore[override]
        return self.is_save

    @property
    def even_when_out(self) -> bool:  # type: ignore[override]
        return self.is_save

    @classmethod
    def choices(cls, ruling: Ruling, actor: Fighter) -> Iterable[Fields]:
        death_save = {"name": "Death Save", "kind": "save", "bonus": 0, "against": 10}
        is_dying = actor.is_out and (left := hp_left(actor)) is not None and left <= 0
        return [death_save] if is_dying else super().choices(ruling, actor)

    def option_title(self, ruling: Ruling) -> str:
        return self.name if self.is_save else super().option_title(ruling)

    def play(self, ruling: Ruling) -> Outcome:
        actor = ruling[self.actor]
        if DEAD in actor.conditions:
            ruling.refuse(f"{actor} is Dead, and makes no save")
        if self.kind in SAVES and (helpless := among(actor, HELPLESS)):
            ruling.say(f"{actor} is {listed(helpless)}, and so fails a {spaced(self.kind).capitalize()}.")
            return FAILURE
        return super().play(ruling)

    def roll(self, ruling: Ruling, against: Figure | None) -> Rolled | None:
        actor = ruling[self.actor]
        if self.bonus is None and self.kind not in SAVES:
            return None
        due = of_save(actor, self.kind)
        if self.kind == "attack":
            due = Circumstances(disadvantage=of_attacker(ruling, actor, None))
        dice = dice_for(ruling, self, "act", actor, due)
        if self.bonus is None:
            return ruling.roll("act", actor, dice, best(actor, [self.kind]), against=against)
        return self.roll_d20(ruling, against, dice=dice)


class Adjust(api.Adjust, tag="adjust", kw_only=True):
    """Deal damage, or heal it. Healing counts up from 0 hit points."""

    def play(self, ruling: Ruling) -> Outcome:
        fighter = ruling[self.target]
        if self.damage < 0 and (left := hp_left(fighter)) is not None and left < 0:
            ruling.say("Hit points stop at 0, so the damage beyond that is dropped first.")
            ruling.heal(fighter, -left, "is below zero hit points, and so first drops")
        return super().play(ruling)


class Initiative(turns.Initiative, tag="initiative", kw_only=True):
    """Roll d20 + initiative for everyone, or give the order. Each roll is named by the combatant's id."""

    advantage: WithAdvantage[Who] = []
    disadvantage: WithDisadvantage[Who] = []

    def dice_of(self, ruling: Ruling, fighter: Fighter) -> Dice:
        hindered = ruling.options.edition == 2024 and is_incapacitated(fighter)
        due = Circumstances(disadvantage=["Incapacitated"] * hindered)
        return dice_for(ruling, self, fighter.id, fighter, due)

"""The fight round a grapple: other actions, the order of turns, and the GM's word on damage."""

from collections.abc import Iterable
from typing import Annotated, Literal

from tussle.engine import api
from tussle.engine.api import FREE, Fields, Figure, InPosition, Meta, Number, Outcome, Rolled, check_turn
from tussle.engine.rulesets.quintessence.checks import check_dice, penalties
from tussle.engine.rulesets.quintessence.positions import FULL_CONTROL, NEUTRAL, STRONG, SUBJUGATED, WEAK
from tussle.engine.rulesets.quintessence.stats import Fighter, Ruling

_AT_ANY_TIME = ("reflexive", "free")
_TO_ACT = "{of} outside any grapple for a move action, and Neutral or better for a greater or lesser one"


class Act(api.Act, tag="act", kw_only=True):
    """Do anything else. A grappler has no move action, and one who is behind has only reflexive and free ones."""

    action: Annotated[
        Literal["greater", "move", "lesser", "reflexive", "free"], Meta(description="What it takes.")
    ] = "greater"
    bonus: Annotated[Number | None, Meta(description="Added to a check. Left out, nothing is rolled.")] = None

    needs = (
        InPosition((FREE,), _TO_ACT),
        InPosition((FULL_CONTROL, STRONG, NEUTRAL), _TO_ACT, when=lambda act: act.action != "move"),
        InPosition((WEAK, SUBJUGATED), _TO_ACT, when=lambda act: act.action in _AT_ANY_TIME),
    )
    out_of_turn = True

    @classmethod
    def choices(cls, ruling: Ruling, actor: Fighter) -> Iterable[Fields]:
        action = {"action": "free"} if actor.position in (WEAK, SUBJUGATED) else {}
        return [choice | action for choice in super().choices(ruling, actor)]

    def play(self, ruling: Ruling) -> Outcome:
        if self.action not in _AT_ANY_TIME:
            check_turn(ruling, ruling[self.actor])
        return super().play(ruling)

    def roll(self, ruling: Ruling, against: Figure | None) -> Rolled | None:
        if self.bonus is None:
            return None
        actor = ruling[self.actor]
        figures = [Figure("bonus", self.bonus), *penalties(ruling, actor)]
        return ruling.roll("act", actor, check_dice(ruling), *figures, against=against)


class Initiative(api.Initiative, tag="initiative", kw_only=True):
    """Roll a check each for the order of turns, or give the order. Each roll is named by the combatant's id."""

    def rank(self, ruling: Ruling, fighter: Fighter) -> tuple[int, ...]:
        bonus = Figure("initiative", fighter.stats.initiative)
        return (
            ruling.roll(fighter.id, fighter, check_dice(ruling), bonus, *penalties(ruling, fighter)).result,
        )


class Adjust(api.Adjust, tag="adjust", kw_only=True):
    """Deal damage, heal it, or change Wounds. Nothing goes below 0."""

    wounds: Number = 0

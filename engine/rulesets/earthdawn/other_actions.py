"""Actions from the base game that a grapple keeps running into."""

from collections.abc import Iterable
from typing import Annotated

from tussle.engine import api
from tussle.engine.api import (
    ANY_POSITION,
    FAILURE,
    OWN_STEP,
    SUCCESS,
    Count,
    Fields,
    Figure,
    Meta,
    Outcome,
    Positive,
    Rolled,
)
from tussle.engine.rulesets.earthdawn.actions import Action, Allowed
from tussle.engine.rulesets.earthdawn.karma import KarmaRolls, check_karma_points, check_karma_rolls
from tussle.engine.rulesets.earthdawn.positions import ABLE_TO_ACT
from tussle.engine.rulesets.earthdawn.stats import KNOCKED_DOWN, Fighter, Ruling
from tussle.engine.rulesets.earthdawn.steps import action_test, roll_step

_ANY_STEP = 8


class Act(api.Act, tag="act", kw_only=True):
    """Do anything else, such as use a talent, under the penalties of the actor's position."""

    step: Annotated[Positive | None, Meta(description="The Step of its Action test, if it has one.")] = None
    movement: Annotated[bool, Meta(description="It needs movement, which a holder finds harder.")] = False
    karma: KarmaRolls = []
    allowed: Allowed = False

    needs = ABLE_TO_ACT

    def __post_init__(self) -> None:
        check_karma_rolls(self, self.karma)

    def roll(self, ruling: Ruling, against: Figure | None) -> Rolled | None:
        if self.step is None:
            return None
        actor, step, karma = ruling[self.actor], Figure("Step", self.step), "act" in self.karma
        check_karma_points(ruling, [self.actor] * karma)
        return action_test(ruling, "act", actor, step, against=against, karma=karma, moving=self.movement)

    def speaks_of_a_roll(self) -> bool:
        return super().speaks_of_a_roll() or bool(self.karma)

    def succeeds(self, rolled: Rolled) -> bool:
        return rolled.against is None or rolled.successes > 0


class Stand(Action, tag="stand", kw_only=True):
    """Get up after being Knocked Down."""

    needs = ABLE_TO_ACT

    def play(self, ruling: Ruling) -> Outcome:
        actor = ruling[self.actor]
        if KNOCKED_DOWN not in actor.conditions:
            ruling.refuse(f"Stand needs {actor} Knocked Down")
        ruling.lift(actor, KNOCKED_DOWN)
        return SUCCESS


class Test(Action, tag="test", kw_only=True):
    """Roll any Step, with no situation modifier, in any position."""

    step: Annotated[Positive, OWN_STEP]
    against: Annotated[Count | None, Meta(description="The difficulty, if it has one.")] = None

    needs = ANY_POSITION
    roll_names = ("test",)
    out_of_turn = True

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

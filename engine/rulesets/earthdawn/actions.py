"""What Earthdawn's maneuvers share: karma, the Attack test, and the Escape test."""

from collections.abc import Sequence
from typing import Annotated, NamedTuple

from tussle.engine.api import (
    FOR_THE_OTHER,
    OWN_STEP,
    Figure,
    Maneuver,
    Meta,
    Name,
    Positive,
    Rolled,
    counted,
    listed,
)
from tussle.engine.rulesets.earthdawn.control import end_hold
from tussle.engine.rulesets.earthdawn.figures import BONUSES
from tussle.engine.rulesets.earthdawn.stats import Fighter, Ruling
from tussle.engine.rulesets.earthdawn.steps import action_test


class Action(Maneuver, kw_only=True):
    karma: Annotated[list[Name], Meta(max_length=10, description="The rolls that add a karma die.")] = []
    allowed: Annotated[bool, FOR_THE_OTHER, Meta(description="Their holder lets the immobilized act.")] = (
        False
    )

    def __post_init__(self) -> None:
        for name in self.karma:
            if name not in self.roll_names:
                rolls = listed(self.roll_names, "or") or "nothing: it makes no roll"
                raise ValueError(f"karma names the roll {name!r}, but {self.do} can spend it on {rolls}.")

    def test(
        self, ruling: Ruling, name: str, roller: Fighter, step: Figure, *modifiers: Figure, against: Figure
    ) -> Rolled:
        return action_test(ruling, name, roller, step, *modifiers, against=against, karma=name in self.karma)

    def escapes(self, ruling: Ruling, held: Fighter, holder: Fighter, *modifiers: Figure) -> bool:
        step = Figure("Escape Step", held.stats.escape_step)
        escape = self.test(ruling, "escape", held, step, *modifiers, against=strength_of(holder))
        if escape.successes >= 2:
            end_hold(ruling, holder, held)
        elif escape.successes:
            ruling.say("An escape takes two successes.")
        return escape.successes >= 2


class Blow(NamedTuple):
    hits: bool
    extra: int
    """Successes beyond those needed."""
    difficulty: Figure
    """Its result, for the target to resist."""


class AttackAction(Action, kw_only=True):
    """A Standard action that begins with an Attack test."""

    step: Annotated[Positive | None, OWN_STEP, Meta(description="In place of the Unarmed Step.")] = None
    one_handed: Annotated[bool, Meta(description="Only one hand is used: one more success.")] = False
    two_handed: Annotated[bool, Meta(description="A two-handed weapon is in hand: one more success.")] = False

    def hindrances(self, ruling: Ruling) -> int:
        """How many more successes than one the attack needs."""
        return self.one_handed + self.two_handed

    def attack(self, ruling: Ruling, targets: Sequence[Fighter], *modifiers: Figure) -> Blow:
        actor = ruling[self.actor]
        hardest = max(targets, key=lambda target: target.sheet.physical_defense)
        defense = Figure("Physical Defense", hardest.sheet.physical_defense, hardest)
        step = (
            Figure("Attack Step", self.step)
            if self.step
            else Figure("Unarmed Step", actor.stats.unarmed_step)
        )
        if actor.sheet.standard_actions:
            ruling.warn(f"{actor} has already taken a Standard action this round.")
        actor.sheet.standard_actions += 1
        needed = 1 + self.hindrances(ruling)
        attack = self.test(ruling, "attack", actor, step, *modifiers, against=defense)
        if needed > 1:
            ruling.say(f"This attack needs {counted(needed, 'success', 'successes')}.")
        extra = attack.successes - needed
        return Blow(extra >= 0, max(extra, 0), Figure("the attack's", attack.result))


def strength_of(fighter: Fighter) -> Figure:
    return Figure("Strength Step", fighter.stats.strength_step, fighter)


def for_extras(extra: int) -> Figure:
    return Figure(counted(extra, "extra success", "extra successes"), BONUSES["extra_success"] * extra)

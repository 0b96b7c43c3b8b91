"""What Earthdawn's maneuvers share: the Attack test, Avoid Blow, and the Escape test."""

from collections.abc import Sequence
from typing import Annotated, NamedTuple

from tussle.engine.api import (
    FOR_THE_OTHER,
    OWN_STEP,
    Aside,
    Figure,
    Maneuver,
    Meta,
    Positive,
    Rolled,
    counted,
    titled,
)
from tussle.engine.rulesets.earthdawn.control import end_hold
from tussle.engine.rulesets.earthdawn.karma import KarmaRolls, check_karma_rolls
from tussle.engine.rulesets.earthdawn.positions import IMMOBILIZED, PINNED
from tussle.engine.rulesets.earthdawn.stats import Fighter, Ruling, SavedAttack
from tussle.engine.rulesets.earthdawn.steps import action_test

Allowed = Annotated[bool, FOR_THE_OTHER, Meta(description="Their holder lets the Pinned or Immobilized act.")]

_TARGETS_ROLLS = ("avoid_blow", "resist", "knockdown")


class Action(Maneuver, kw_only=True):
    karma: KarmaRolls = []
    allowed: Allowed = False

    def __post_init__(self) -> None:
        check_karma_rolls(self, self.karma)

    def rolled_by(self, roll: str) -> tuple[str, ...]:
        """Who would make a roll, if anyone."""
        return self.named("target") if roll in _TARGETS_ROLLS else (self.actor,)

    def karma_spenders(self) -> list[str]:
        return [who for roll in self.possible_rolls() if roll in self.karma for who in self.rolled_by(roll)]

    def spoken_for_others(self, ruling: Ruling) -> Sequence[str]:
        spenders = set(self.karma_spenders()) - {self.actor}
        others = (each for each in ruling.fighters if each.id in spenders) if spenders else ()
        return ["karma"] if any(each.sheet.karma is not None for each in others) else []

    def test(
        self,
        ruling: Ruling,
        name: str,
        roller: Fighter,
        step: Figure,
        *modifiers: Figure,
        against: Figure,
        moving: bool = False,
    ) -> Rolled:
        karma = name in self.karma
        return action_test(
            ruling, name, roller, step, *modifiers, against=against, karma=karma, moving=moving
        )

    def escapes(self, ruling: Ruling, held: Fighter, holder: Fighter, *modifiers: Figure) -> bool:
        step, needed = Figure("Escape Step", held.stats.escape_step), ruling.figure("escape.successes")
        escape = self.test(ruling, "escape", held, step, *modifiers, against=strength_of(holder))
        if escape.successes >= needed:
            end_hold(ruling, holder, held)
        elif escape.successes:
            ruling.say(f"An escape takes {'two' if needed == 2 else needed} successes.")
        return escape.successes >= needed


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
    avoid: Annotated[
        bool,
        FOR_THE_OTHER,
        Meta(
            description="The target meets a hit with Avoid Blow.",
            extra_json_schema={"x-target-has": "avoid_blow_step"},
        ),
    ] = False

    def possible_rolls(self) -> Sequence[str]:
        return [roll for roll in self.roll_names if roll != "avoid_blow" or self.avoid]

    def weapon(self, ruling: Ruling) -> SavedAttack:
        """The figures of whatever the attack is made with."""
        return SavedAttack(name="Unarmed", step=self.step, two_handed=self.two_handed)

    def needs_movement(self, ruling: Ruling) -> bool:
        """Whether it takes movement unrelated to grappling."""
        return False

    def hindrances(self, ruling: Ruling) -> list[str]:
        """The figures for whatever makes the attack need more successes than one."""
        two_handed = self.weapon(ruling).two_handed
        return ["attack.one_handed"] * self.one_handed + ["attack.two_handed"] * two_handed

    def successes_needed(self, ruling: Ruling) -> int:
        return 1 + sum(map(ruling.figure, self.hindrances(ruling)))

    def attack(self, ruling: Ruling, targets: Sequence[Fighter], *modifiers: Figure) -> Blow:
        actor, weapon = ruling[self.actor], self.weapon(ruling)
        avoid_blow = self._avoid_blow_step(ruling, targets) if self.avoid else None
        defense = max((_defense(each, weapon) for each in targets), key=lambda figure: figure.value)
        unarmed = Figure("Unarmed Step", actor.stats.unarmed_step)
        step = Figure("Attack Step", weapon.step) if weapon.step else unarmed
        if actor.sheet.standard_actions:
            ruling.warn(f"{actor} has already taken a Standard action this round.")
        actor.sheet.standard_actions += 1
        needed = self.successes_needed(ruling)
        attack = self.test(
            ruling, "attack", actor, step, *modifiers, against=defense, moving=self.needs_movement(ruling)
        )
        if needed > 1:
            ruling.say(f"This attack needs {counted(needed, 'success', 'successes')}.")
        result = Figure("the attack's", attack.result)
        if attack.successes < needed or (avoid_blow and self._avoids(ruling, targets[0], avoid_blow, result)):
            return Blow(hits=False, extra=0, difficulty=result)
        return Blow(hits=True, extra=attack.successes - needed, difficulty=result)

    def _avoids(self, ruling: Ruling, target: Fighter, step: Figure, attack: Figure) -> bool:
        avoided = self.test(ruling, "avoid_blow", target, step, against=attack, moving=True).successes > 0
        if avoided:
            ruling.say(f"{target} avoids the blow.")
        return avoided

    def _avoid_blow_step(self, ruling: Ruling, targets: Sequence[Fighter]) -> Figure:
        target, *others = targets
        cannot = f"{target} cannot use Avoid Blow"
        if others:
            ruling.refuse("Avoid Blow needs an attack with one target")
        if self.weapon(ruling).against == "mystic":
            ruling.refuse(f"{cannot} against an attack on their Mystic Defense")
        if target.is_out:
            ruling.refuse(f"{cannot}, being out of the fight")
        if target.position in (PINNED, IMMOBILIZED) and not self.allowed:
            ruling.refuse(f"{cannot} while {titled(target.position)}, unless allowed to act")
        if target.stats.avoid_blow_step is None:
            ruling.refuse(cannot, Aside("they have no avoid_blow_step", target))
        return Figure("Avoid Blow Step", target.stats.avoid_blow_step)


def _defense(target: Fighter, weapon: SavedAttack) -> Figure:
    if weapon.against == "mystic":
        return Figure("Mystic Defense", target.sheet.mystic_defense, target)
    return Figure("Physical Defense", target.sheet.physical_defense, target)


def strength_of(fighter: Fighter) -> Figure:
    return Figure("Strength Step", fighter.stats.strength_step, fighter)


def for_extras(ruling: Ruling, do: str, extra: int) -> Figure:
    bonus = extra and extra * ruling.figure(f"{do}.extra_success")
    return Figure(counted(extra, "extra success", "extra successes"), bonus)

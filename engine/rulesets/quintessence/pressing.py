"""What a grappler can do from Neutral or better. The better the position, the less of a check it takes."""

from collections.abc import Iterable
from typing import Annotated, ClassVar

from tussle.engine.api import (
    FAILURE,
    SUCCESS,
    Aside,
    Fields,
    Figure,
    InHold,
    InPosition,
    Meta,
    Outcome,
    Positive,
    Using,
    attack_named,
    counted,
    with_each_attack,
)
from tussle.engine.rulesets.quintessence.checks import (
    check,
    deal_damage,
    defense,
    guard,
    guard_with_task,
    own_weapon,
    skill,
)
from tussle.engine.rulesets.quintessence.positions import (
    AGAINST_TARGET,
    AHEAD,
    FULL_CONTROL,
    NEUTRAL,
    NOT_BEHIND,
    STRONG,
)
from tussle.engine.rulesets.quintessence.stats import (
    DAZED,
    DISARMED,
    PRONE,
    SILENCED,
    Fighter,
    Ruling,
    SavedAttack,
)
from tussle.engine.rulesets.quintessence.teams import shift_team, withdraw


class Press(InHold, kw_only=True):
    roll_names: ClassVar[tuple[str, ...]] = ("check",)

    def play(self, ruling: Ruling) -> Outcome:
        actor, target = ruling[self.actor], ruling[self.target]
        against = self.difficulty(actor, target)
        if against and not check(ruling, actor, skill(actor, "grapple"), against=against).reached:
            return FAILURE
        self.take_effect(ruling, actor, target)
        return SUCCESS

    def difficulty(self, actor: Fighter, target: Fighter) -> Figure | None:
        return {STRONG: guard(target), NEUTRAL: guard_with_task(target)}.get(actor.position)

    def take_effect(self, ruling: Ruling, actor: Fighter, target: Fighter) -> None:
        raise NotImplementedError


class Advance(Press, tag="advance", kw_only=True):
    """Take the team one step up the track: from Neutral to Strong, or from Strong to Full Control."""

    needs = (InPosition((STRONG, NEUTRAL), "{of} Neutral or Strong"), AGAINST_TARGET)

    def take_effect(self, ruling: Ruling, actor: Fighter, target: Fighter) -> None:
        shift_team(ruling, "advance", actor, target)


class Damage(Press, tag="damage", kw_only=True):
    """Deal damage with a small or natural weapon."""

    using: Using = None

    needs = (NOT_BEHIND, AGAINST_TARGET)
    roll_names = ("check", "damage")

    @classmethod
    def choices(cls, ruling: Ruling, actor: Fighter) -> Iterable[Fields]:
        aims = list(super().choices(ruling, actor))
        return [*aims, *with_each_attack(aims, [each for each in actor.stats.attacks if each.small])]

    def weapon(self, actor: Fighter) -> SavedAttack:
        return attack_named(self.using, actor.stats.attacks, actor) if self.using else own_weapon(actor)

    def play(self, ruling: Ruling) -> Outcome:
        actor = ruling[self.actor]
        if not self.weapon(actor).small:
            ruling.refuse(
                f"{actor} cannot use that in a grapple", Aside("it is not a small or natural weapon", actor)
            )
        return super().play(ruling)

    def take_effect(self, ruling: Ruling, actor: Fighter, target: Fighter) -> None:
        deal_damage(ruling, actor, target, self.weapon(actor))


class Impose(Press, kw_only=True):
    condition: ClassVar[str]

    def take_effect(self, ruling: Ruling, actor: Fighter, target: Fighter) -> None:
        if self.condition in target.conditions:
            ruling.say(f"{target} was already {self.condition.capitalize()}.")
        ruling.impose(target, self.condition)


class Daze(Impose, tag="daze", kw_only=True):
    """Leave an opponent Dazed. Even Full Control needs a check, against Endurance."""

    needs = (AHEAD, AGAINST_TARGET)
    condition = DAZED

    def difficulty(self, actor: Fighter, target: Fighter) -> Figure:
        return super().difficulty(actor, target) or defense(target, "endurance")


class Disarm(Impose, tag="disarm", kw_only=True):
    """Leave an opponent Disarmed."""

    needs = (AHEAD, AGAINST_TARGET)
    condition = DISARMED


class Prone(Impose, tag="prone", kw_only=True):
    """Put an opponent on the ground, Prone."""

    needs = (AHEAD, AGAINST_TARGET)
    condition = PRONE


class Silence(Impose, tag="silence", kw_only=True):
    """Leave an opponent Silenced."""

    needs = (AHEAD, AGAINST_TARGET)
    condition = SILENCED


class Knockback(Press, tag="knockback", kw_only=True):
    """Throw an opponent out of the grapple, farther for each point of Strength bonus."""

    needs = (InPosition((STRONG,), "{of} Strong"), AGAINST_TARGET)

    def take_effect(self, ruling: Ruling, actor: Fighter, target: Fighter) -> None:
        feet = ruling.figure("knockback.feet_per_strength") * max(actor.stats.strength_bonus, 0)
        ruling.move(target, feet, "is thrown")
        withdraw(ruling, target)


class Move(Press, tag="move", kw_only=True):
    """Move with an opponent, for part of the actor's Speed, or a few feet from Neutral."""

    feet: Annotated[Positive | None, Meta(description="Left out, as far as is allowed.")] = None

    needs = (NOT_BEHIND, AGAINST_TARGET)

    def play(self, ruling: Ruling) -> Outcome:
        actor = ruling[self.actor]
        if self.feet and self.feet > (most := _farthest(ruling, actor)):
            limit = Aside(f"the most is {counted(most, 'foot', 'feet')}", actor)
            ruling.refuse(f"{actor} cannot move an opponent that far", limit)
        return super().play(ruling)

    def take_effect(self, ruling: Ruling, actor: Fighter, target: Fighter) -> None:
        feet = self.feet or _farthest(ruling, actor)
        ruling.move(actor, feet, "moves")
        ruling.move(target, feet, "is dragged")


def _farthest(ruling: Ruling, mover: Fighter) -> int:
    if mover.position == NEUTRAL:
        return ruling.figure("move.feet_from_neutral")
    return mover.stats.speed * ruling.figure("move.speed_percent") // 100


class Wound(Press, tag="wound", kw_only=True):
    """Wound an opponent, whatever their armor."""

    needs = (InPosition((FULL_CONTROL,), "{of} in Full Control"), AGAINST_TARGET)
    roll_names = ()

    def take_effect(self, ruling: Ruling, actor: Fighter, target: Fighter) -> None:
        wounds = ruling.figure("wound.wounds")
        target.sheet.wounds += wounds
        in_all = f", {target.sheet.wounds} in all" if target.sheet.wounds > wounds else ""
        ruling.say(f"{target} takes {'a Wound' if wounds == 1 else f'{wounds} Wounds'}{in_all}.")


class Release(Press, tag="release", kw_only=True):
    """Take the actor and one opponent out of the grapple."""

    needs = (NOT_BEHIND, AGAINST_TARGET)

    def take_effect(self, ruling: Ruling, actor: Fighter, target: Fighter) -> None:
        withdraw(ruling, actor)
        withdraw(ruling, target)

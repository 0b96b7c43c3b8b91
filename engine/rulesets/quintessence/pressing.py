"""What a grappler can do from Neutral or better. The better the position, the less of a check it takes."""

from collections.abc import Iterable
from typing import Annotated, ClassVar, Literal, get_args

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
    counted,
)
from tussle.engine.rulesets.quintessence.checks import (
    check,
    deal_damage,
    defense,
    guard,
    guard_with_task,
    skill,
)
from tussle.engine.rulesets.quintessence.positions import (
    AGAINST_TARGET,
    AHEAD,
    FULL_CONTROL,
    NEUTRAL,
    NOT_BEHIND,
    STRONG,
    WEAK,
)
from tussle.engine.rulesets.quintessence.stats import (
    DAZED,
    DISARMED,
    PRONE,
    SILENCED,
    Defense,
    Fighter,
    Ruling,
)
from tussle.engine.rulesets.quintessence.teams import shift_team, withdraw

SpellAction = Literal["greater", "lesser", "reflexive"]

_FEET_FROM_NEUTRAL = 5
_FEET_PER_STRENGTH = 5
_TO_CAST = "{of} in Full Control for a greater spell, at least Neutral for a lesser, or Weak for a reflexive"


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

    needs = (NOT_BEHIND, AGAINST_TARGET)
    roll_names = ("check", "damage")

    def take_effect(self, ruling: Ruling, actor: Fighter, target: Fighter) -> None:
        deal_damage(ruling, actor, target)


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
    """Throw an opponent out of the grapple, 5 feet for each point of Strength bonus."""

    needs = (InPosition((STRONG,), "{of} Strong"), AGAINST_TARGET)

    def take_effect(self, ruling: Ruling, actor: Fighter, target: Fighter) -> None:
        ruling.move(target, _FEET_PER_STRENGTH * max(actor.stats.strength_bonus, 0), "is thrown")
        withdraw(ruling, target)


class Move(Press, tag="move", kw_only=True):
    """Move with an opponent, up to half the actor's Speed, or 5 feet from Neutral."""

    feet: Annotated[Positive | None, Meta(description="Left out, as far as is allowed.")] = None

    needs = (NOT_BEHIND, AGAINST_TARGET)

    def play(self, ruling: Ruling) -> Outcome:
        actor = ruling[self.actor]
        if self.feet and self.feet > (most := _farthest(actor)):
            limit = Aside(f"the most is {counted(most, 'foot', 'feet')}", actor)
            ruling.refuse(f"{actor} cannot move an opponent that far", limit)
        return super().play(ruling)

    def take_effect(self, ruling: Ruling, actor: Fighter, target: Fighter) -> None:
        feet = self.feet or _farthest(actor)
        ruling.move(actor, feet, "moves")
        ruling.move(target, feet, "is dragged")


def _farthest(mover: Fighter) -> int:
    return _FEET_FROM_NEUTRAL if mover.position == NEUTRAL else mover.stats.speed // 2


class Wound(Press, tag="wound", kw_only=True):
    """Inflict one Wound, whatever the opponent's armor."""

    needs = (InPosition((FULL_CONTROL,), "{of} in Full Control"), AGAINST_TARGET)
    roll_names = ()

    def take_effect(self, ruling: Ruling, actor: Fighter, target: Fighter) -> None:
        target.sheet.wounds += 1
        in_all = f", {target.sheet.wounds} in all" if target.sheet.wounds > 1 else ""
        ruling.say(f"{target} takes a Wound{in_all}.")


class Release(Press, tag="release", kw_only=True):
    """Take the actor and one opponent out of the grapple."""

    needs = (NOT_BEHIND, AGAINST_TARGET)

    def take_effect(self, ruling: Ruling, actor: Fighter, target: Fighter) -> None:
        withdraw(ruling, actor)
        withdraw(ruling, target)


class Cast(Press, tag="cast", kw_only=True):
    """Get a spell off in a grapple. What the spell does is the GM's to say."""

    action: Annotated[
        SpellAction,
        Meta(description="What the spell takes. Greater needs Full Control; the Weak have only reflexive."),
    ] = "lesser"
    against: Annotated[
        Defense | None,
        Meta(description="The spell's defense. In Full Control, endurance or resolve needs a Magic check."),
    ] = None

    needs = (
        InPosition((FULL_CONTROL,), _TO_CAST),
        InPosition((STRONG, NEUTRAL), _TO_CAST, when=lambda spell: spell.action != "greater"),
        InPosition((WEAK,), _TO_CAST, when=lambda spell: spell.action == "reflexive"),
        AGAINST_TARGET,
    )
    roll_names = ("check", "magic")

    @classmethod
    def choices(cls, ruling: Ruling, actor: Fighter) -> Iterable[Fields]:
        aims = super().choices(ruling, actor)
        return [aim | {"action": action} for aim in aims for action in get_args(SpellAction)]

    def play(self, ruling: Ruling) -> Outcome:
        actor = ruling[self.actor]
        if actor.position == FULL_CONTROL and self.against in ("endurance", "resolve"):
            against = defense(ruling[self.target], self.against)
            if not check(ruling, actor, skill(actor, "magic"), against=against, name="magic").reached:
                return FAILURE
        return super().play(ruling)

    def take_effect(self, ruling: Ruling, actor: Fighter, target: Fighter) -> None:
        ruling.say(f"{actor} casts a spell, as a {self.action} action.")

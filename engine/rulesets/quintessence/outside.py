"""What someone who is in no grapple can do: begin one, step into someone else's, or attack."""

from collections.abc import Iterable, Iterator
from typing import Annotated, ClassVar, Literal, get_args

from tussle.engine.api import (
    FAILURE,
    FOR_THE_OTHER,
    FREE,
    OWN_STEP,
    SUCCESS,
    Aimed,
    Fields,
    Figure,
    Formula,
    InPosition,
    Meta,
    Outcome,
    Using,
    attack_named,
    check_formula,
    listed,
    with_each_attack,
)
from tussle.engine.rulesets.quintessence.checks import (
    attack_bonus,
    best,
    check,
    deal_damage,
    defense,
    guard,
    skill,
)
from tussle.engine.rulesets.quintessence.positions import (
    FULL_CONTROL,
    OUTSIDE,
    POSITIONS,
    STRONG,
    TARGET_INSIDE,
    join_at,
)
from tussle.engine.rulesets.quintessence.stats import Defense, Fighter, Ruling, SavedAttack
from tussle.engine.rulesets.quintessence.teams import enemies_holding, shift_team, team_of, withdraw

Skill = Literal["grapple", "athletics"]


class Grapple(Aimed, tag="grapple", kw_only=True):
    """Begin a grapple, with both at Neutral. Someone who is out of the fight is Subjugated at once."""

    allow: Annotated[bool, FOR_THE_OTHER, Meta(description="The target lets it happen, with no check.")] = (
        False
    )

    needs = (OUTSIDE, InPosition((FREE,), "{of} outside any grapple (Join enters one)", of="target"))
    roll_names = ("check",)

    def play(self, ruling: Ruling) -> Outcome:
        actor, target = ruling[self.actor], ruling[self.target]
        if target.is_out:
            shift_team(ruling, join_at(FULL_CONTROL), actor, target)
            return SUCCESS
        if self.allow:
            ruling.say(f"{target} allows it.")
        elif not check(ruling, actor, skill(actor, "grapple"), against=guard(target)).reached:
            return FAILURE
        shift_team(ruling, "grapple", actor, target)
        return SUCCESS


class Join(Aimed, tag="join", kw_only=True):
    """Enter a grapple beside an ally or against an enemy, and share your team's position."""

    needs = (OUTSIDE, TARGET_INSIDE)
    roll_names = ("check",)

    def opponent(self, ruling: Ruling) -> Fighter:
        """Someone on the team that the actor will face."""
        target = ruling[self.target]
        return next(iter(enemies_holding(ruling, target, ally_of=ruling[self.actor])), target)

    def announce(self, ruling: Ruling) -> str:
        if self.opponent(ruling) is ruling[self.target]:
            return super().announce(ruling)
        return f"{ruling[self.actor]}: Join beside {ruling[self.target]}."

    def play(self, ruling: Ruling) -> Outcome:
        actor, target = ruling[self.actor], self.opponent(ruling)
        against = best(map(guard, team_of(ruling, target)))
        if not check(ruling, actor, skill(actor, "grapple"), against=against).reached:
            return FAILURE
        shift_team(ruling, join_at(POSITIONS.mirrors[target.position]), actor, target)
        return SUCCESS


class PullOff(Aimed, tag="pull_off", kw_only=True):
    """Pull one enemy out, by beating the best Combat (Grapple) on their team."""

    skill: Annotated[Skill | None, Meta(description="Left out, the actor's better one.")] = None

    needs = (OUTSIDE, TARGET_INSIDE)
    roll_names = ("resist", "check")

    def play(self, ruling: Ruling) -> Outcome:
        target = ruling[self.target]
        if enemies := enemies_holding(ruling, target, ally_of=ruling[self.actor]):
            ruling.refuse(f"Pull Off takes out an enemy. To free {target}, pull off {listed(enemies)}")
        return self.pull(ruling)

    def pull(self, ruling: Ruling) -> Outcome:
        actor, target = ruling[self.actor], ruling[self.target]
        able = [member for member in (target, *team_of(ruling, target)) if not member.is_out]
        if not able:
            withdraw(ruling, target)
            return SUCCESS
        anchor = max(able, key=lambda member: member.stats.grapple)
        resist = check(ruling, anchor, skill(anchor, "grapple"), against=None, name="resist").result
        bonus = skill(actor, self.skill) if self.skill else skill(actor, *get_args(Skill))
        pull = check(ruling, actor, bonus, against=Figure(f"{anchor}'s", resist)).result
        if pull == resist:
            ruling.say("A tie leaves things as they are.")
        if pull <= resist:
            return FAILURE
        withdraw(ruling, target)
        return SUCCESS


class Attack(Aimed, tag="attack", kw_only=True):
    """Attack from outside a grapple. An ally who holds the target from Strong or better makes it easier."""

    using: Using = None
    spell: Annotated[bool, Meta(description="Roll Magic in place of the attack bonus.")] = False
    against: Annotated[Defense, Meta(description="The defense that it targets.")] = "avoidance"
    damage_dice: Annotated[
        Formula | None,
        OWN_STEP,
        Meta(description="Left out, those of the actor's weapon, or none for a spell."),
    ] = None

    needs: ClassVar[tuple[InPosition, ...]] = (OUTSIDE,)
    roll_names = ("check", "damage")

    def __post_init__(self) -> None:
        check_formula("damage_dice", self.damage_dice)
        if self.using and (self.spell or self.damage_dice or self.against != "avoidance"):
            raise ValueError("using brings its own spell, against and damage_dice, so leave those out.")

    @classmethod
    def choices(cls, ruling: Ruling, actor: Fighter) -> Iterable[Fields]:
        aims = list(super().choices(ruling, actor))
        return [*aims, *with_each_attack(aims, actor.stats.attacks)]

    def announce(self, ruling: Ruling) -> str:
        actor = ruling[self.actor]
        return f"{actor}: {self.attack(actor).public_name(actor)} against {ruling[self.target]}."

    def attack(self, actor: Fighter) -> SavedAttack:
        if self.using:
            return attack_named(self.using, actor.stats.attacks, actor)
        dice = self.damage_dice or self.usual_dice(actor)
        return SavedAttack(name="Attack", spell=self.spell, against=self.against, damage_dice=dice)

    def usual_dice(self, actor: Fighter) -> str | None:
        return None if self.spell else actor.stats.damage_dice

    def play(self, ruling: Ruling) -> Outcome:
        actor, target = ruling[self.actor], ruling[self.target]
        attack = self.attack(actor)
        if self.using:
            attack.tell_hidden_name(ruling, actor)
        bonuses = [attack_bonus(actor, attack)]
        if attack.against in ("avoidance", "maneuver_defense") and (tasks := [*_help(ruling, actor, target)]):
            bonuses.append(best(tasks))
        if not check(ruling, actor, *bonuses, against=defense(target, attack.against)).reached:
            return FAILURE
        deal_damage(ruling, actor, target, attack)
        return SUCCESS


def _help(ruling: Ruling, attacker: Fighter, target: Fighter) -> Iterator[Figure]:
    for holder in ruling.opponents(target):
        if holder.side == attacker.side and holder.position in (STRONG, FULL_CONTROL):
            yield Figure(f"{holder}'s Grapple task", holder.stats.grapple_task, holder)

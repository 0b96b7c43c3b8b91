"""What someone who is in no grapple can do: begin one, or step into someone else's."""

from collections.abc import Iterator
from typing import Annotated, Literal, get_args

from tussle.engine.api import FAILURE, FOR_THE_OTHER, FREE, SUCCESS, Aimed, Figure, InPosition, Meta, Outcome
from tussle.engine.rulesets.quintessence.checks import best, check, deal_damage, defense, guard, skill
from tussle.engine.rulesets.quintessence.positions import (
    FULL_CONTROL,
    OUTSIDE,
    POSITIONS,
    STRONG,
    TARGET_INSIDE,
    join_at,
)
from tussle.engine.rulesets.quintessence.stats import Defense, Fighter, Ruling
from tussle.engine.rulesets.quintessence.teams import shift_team, team_of, withdraw

Skill = Literal["grapple", "athletics"]


class Grapple(Aimed, tag="grapple", kw_only=True):
    """Begin a grapple, with both at Neutral."""

    allow: Annotated[bool, FOR_THE_OTHER, Meta(description="The target lets it happen, with no check.")] = (
        False
    )

    needs = (OUTSIDE, InPosition((FREE,), "{of} outside any grapple (Join enters one)", of="target"))
    roll_names = ("check",)

    def play(self, ruling: Ruling) -> Outcome:
        actor, target = ruling[self.actor], ruling[self.target]
        if self.allow:
            ruling.say(f"{target} allows it.")
        elif not check(ruling, actor, skill(actor, "grapple"), against=guard(target)).reached:
            return FAILURE
        shift_team(ruling, "grapple", actor, target)
        return SUCCESS


class Join(Aimed, tag="join", kw_only=True):
    """Enter a grapple against the target's team, and share the position of those already fighting it."""

    needs = (OUTSIDE, TARGET_INSIDE)
    roll_names = ("check",)

    def play(self, ruling: Ruling) -> Outcome:
        actor, target = ruling[self.actor], ruling[self.target]
        against = best(map(guard, team_of(ruling, target)))
        if not check(ruling, actor, skill(actor, "grapple"), against=against).reached:
            return FAILURE
        shift_team(ruling, join_at(POSITIONS.mirrors[target.position]), actor, target)
        return SUCCESS


class PullOff(Aimed, tag="pull_off", kw_only=True):
    """Pull one grappler out, by beating the best Combat (Grapple) on their team."""

    skill: Annotated[Skill | None, Meta(description="Left out, the actor's better one.")] = None

    needs = (OUTSIDE, TARGET_INSIDE)
    roll_names = ("resist", "check")

    def play(self, ruling: Ruling) -> Outcome:
        actor, target = ruling[self.actor], ruling[self.target]
        anchor = max([target, *team_of(ruling, target)], key=lambda member: member.stats.grapple)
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
    """Attack a grappler from outside. An ally who holds them from Strong or better makes it easier."""

    spell: Annotated[bool, Meta(description="Roll Magic in place of the attack bonus.")] = False
    against: Annotated[Defense, Meta(description="The defense that it targets.")] = "avoidance"

    needs = (OUTSIDE, TARGET_INSIDE)
    roll_names = ("check", "damage")

    def play(self, ruling: Ruling) -> Outcome:
        actor, target = ruling[self.actor], ruling[self.target]
        bonuses = [skill(actor, "magic" if self.spell else "attack")]
        if self.against in ("avoidance", "maneuver_defense") and (tasks := [*_help(ruling, actor, target)]):
            bonuses.append(best(tasks))
        if not check(ruling, actor, *bonuses, against=defense(target, self.against)).reached:
            return FAILURE
        deal_damage(ruling, actor, target)
        return SUCCESS


def _help(ruling: Ruling, attacker: Fighter, target: Fighter) -> Iterator[Figure]:
    for holder in ruling.opponents(target):
        if holder.side == attacker.side and holder.position in (STRONG, FULL_CONTROL):
            yield Figure(f"{holder}'s Grapple task", holder.stats.grapple_task, holder)

"""What is left to the Weak and the Subjugated."""

from collections.abc import Iterable
from typing import Annotated, Literal, get_args

from tussle.engine.api import FAILURE, SUCCESS, Fields, InHold, Maneuver, Meta, Outcome, Who
from tussle.engine.rulesets.quintessence.checks import check, defense, refuse_impossible_reroll, skill
from tussle.engine.rulesets.quintessence.positions import AGAINST_TARGET, BEHIND
from tussle.engine.rulesets.quintessence.stats import SURRENDERED, Fighter, Ruling
from tussle.engine.rulesets.quintessence.teams import shift_team, withdraw

Skill = Literal["grapple", "athletics", "acrobatics"]


class Recover(InHold, tag="recover", kw_only=True):
    """Fight the team one step back up the track. The Subjugated reroll the lowest die of a failed check."""

    skill: Annotated[Skill | None, Meta(description="Left out, the actor's best.")] = None

    needs = (BEHIND, AGAINST_TARGET)
    roll_names = ("check", "reroll")

    def play(self, ruling: Ruling) -> Outcome:
        actor, target = ruling[self.actor], ruling[self.target]
        refuse_impossible_reroll(ruling, self)
        bonus = skill(actor, self.skill) if self.skill else skill(actor, *get_args(Skill))
        if not check(ruling, actor, bonus, against=defense(target, "maneuver_defense")).reached:
            return FAILURE
        shift_team(ruling, "recover", actor, target)
        return SUCCESS


class Surrender(Maneuver, tag="surrender", kw_only=True):
    """Give up, and leave the grapple."""

    target: Annotated[Who, Meta(description="To whom, if it matters.")] = ""

    needs = (BEHIND, AGAINST_TARGET)
    out_of_turn = True

    @classmethod
    def choices(cls, ruling: Ruling, actor: Fighter) -> Iterable[Fields]:
        return [{}]

    def announce(self, ruling: Ruling) -> str:
        return f"{ruling[self.actor]} surrenders{f' to {ruling[self.target]}' if self.target else ''}."

    def play(self, ruling: Ruling) -> Outcome:
        withdraw(ruling, ruling[self.actor])
        ruling.impose(ruling[self.actor], SURRENDERED)
        return SUCCESS

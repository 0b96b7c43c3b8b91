"""The opposed roll that moves the score, and the other ways for it to change."""

from collections.abc import Sequence
from typing import Annotated, Literal

from tussle.engine.api import (
    ANY_POSITION,
    FAILURE,
    FREE,
    OWN_STEP,
    SUCCESS,
    Dice,
    Figure,
    InHold,
    InPosition,
    InvalidError,
    Maneuver,
    Meta,
    Outcome,
    Rolled,
    Text,
    Who,
)
from tussle.engine.rulesets.hibrid.positions import ADVANTAGE, BEHIND, DEUCE, HAS_GAME, SLIPPING, UNDER_GAME
from tussle.engine.rulesets.hibrid.score import change_score, end_lost_benefits, refuse_a_third
from tussle.engine.rulesets.hibrid.stats import Fighter, Ruling

D20 = Dice.of(1, 20)


class Engaging(Maneuver, kw_only=True):
    """A maneuver that can begin a grapple, and then must say with whom."""

    target: Annotated[Who, Meta(description="May be left out once the grapple has begun.")] = ""

    @classmethod
    def likely_targets(cls, ruling: Ruling, actor: Fighter) -> Sequence[Fighter] | None:
        return ruling.opponents(actor) or None

    def pair(self, ruling: Ruling) -> tuple[Fighter, Fighter]:
        actor = ruling[self.actor]
        if not self.target:
            raise InvalidError(
                f"target is missing, and {actor} is in no grapple yet. Name one.", field="target"
            )
        return actor, ruling[self.target]


class Grapple(Engaging, tag="grapple", kw_only=True):
    """Make an opposed roll. Its winner moves the score one step their way, or two with a critical."""

    goal: Annotated[
        Literal["initiate", "prevent"],
        Meta(description="An initiator wins a tie. One who only means to prevent something loses it."),
    ] = "initiate"
    simultaneous: Annotated[
        bool, Meta(description="Both act on the same initiative count, so a tie is a success for both.")
    ] = False
    critical: Annotated[
        bool, OWN_STEP, Meta(description="The winner's roll, typed as a final result, was a critical.")
    ] = False

    needs = (
        InPosition(
            (FREE, DEUCE, ADVANTAGE, SLIPPING, BEHIND, *UNDER_GAME),
            "a point still to win (game is kept with no roll)",
        ),
    )
    roll_names = ("actor", "opponent")

    def play(self, ruling: Ruling) -> Outcome:
        actor, target = self.pair(ruling)
        refuse_a_third(ruling, actor, target)
        if actor.position == FREE:
            change_score(ruling, "engage", actor, target)
        if target.is_out:
            ruling.say(f"{target} cannot resist.")
            change_score(ruling, "critical", actor, target)
            return SUCCESS
        ours = ruling.roll("actor", actor, D20, Figure("Grapple", actor.stats.grapple))
        theirs = ruling.roll("opponent", target, D20, Figure("Grapple", target.stats.grapple))
        if ours.result != theirs.result:
            wins, how = ours.result > theirs.result, "the roll"
        elif self.simultaneous:
            ruling.warn("A tie on the same count: both succeed and the score stays. The director says how.")
            return SUCCESS
        elif self.goal == "prevent":
            wins, how = False, "the tie against a preventer"
        else:
            wins, how = True, "the tie as its initiator"
        winner, loser, roll = (actor, target, ours) if wins else (target, actor, theirs)
        critical = self._is_critical(ruling, roll)
        ruling.say(f"{winner} wins {how}{', with a critical' if critical else ''}.")
        change_score(ruling, "critical" if critical else "win", winner, loser)
        return SUCCESS if wins else FAILURE

    def _is_critical(self, ruling: Ruling, roll: Rolled) -> bool:
        if roll.faces is None:
            if not self.critical:
                ruling.doubt_total(roll, range(ruling.options.critical_from, 20), "a critical")
            return self.critical
        natural = roll.faces[0][0] >= ruling.options.critical_from
        if self.critical and not natural:
            ruling.warn("The winner's die shows no critical. Only a typed final result can be called one.")
        return natural


class Release(InHold, tag="release", kw_only=True):
    """End the grapple, from deuce or from the lead."""

    needs = (InPosition((DEUCE, ADVANTAGE, *HAS_GAME), "{of} at deuce or in the lead", against="target"),)

    def announce(self, ruling: Ruling) -> str:
        return f"{ruling[self.actor]} lets go of {ruling[self.target]}."

    def play(self, ruling: Ruling) -> Outcome:
        change_score(ruling, "release", ruling[self.actor], ruling[self.target])
        return SUCCESS


class Override(Engaging, tag="override", kw_only=True):
    """The director sets the actor's position against the target."""

    position: Literal["game", "slipping", "advantage", "deuce", "behind", "recovering", "held", "free"]
    reason: Text | None = None

    needs = ANY_POSITION
    by_fiat = True

    def announce(self, ruling: Ruling) -> str:
        actor, target = self.pair(ruling)
        return f"Override: {actor}'s position against {target} is set to {self.position}."

    def play(self, ruling: Ruling) -> Outcome:
        actor, target = self.pair(ruling)
        if self.position != FREE:
            refuse_a_third(ruling, actor, target)
        ruling.override(actor, target, self.position)
        end_lost_benefits(ruling, actor, target)
        return SUCCESS

"""The GM's say over the track."""

from itertools import product
from typing import Annotated, Literal

from tussle.engine.api import ANY_POSITION, FREE, SUCCESS, Maneuver, Meta, Outcome, Text, Who, titled
from tussle.engine.rulesets.quintessence.stats import Fighter, Ruling
from tussle.engine.rulesets.quintessence.teams import mark_grappled, team_of


class Override(Maneuver, tag="override", kw_only=True):
    """The GM sets the position of the actor's team. Free takes the actor alone out of the grapple."""

    position: Literal["full_control", "strong", "neutral", "weak", "subjugated", "free"]
    target: Annotated[Who, Meta(description="Whom to grapple, if the actor is free.")] = ""
    reason: Text | None = None

    needs = ANY_POSITION
    by_fiat = True

    def announce(self, ruling: Ruling) -> str:
        return f"Override: {ruling[self.actor]}'s position is set to {titled(self.position)}."

    def play(self, ruling: Ruling) -> Outcome:
        actor = ruling[self.actor]
        if self.position == FREE:
            ours, theirs = [actor], ruling.opponents(actor)
        else:
            theirs = self._other_team(ruling, actor)
            ours = [actor, *(ally for ally in ruling.opponents(theirs[0]) if ally is not actor)]
        for one, other in product(ours, theirs):
            ruling.override(one, other, self.position)
        mark_grappled(ruling, [*ours, *theirs])
        return SUCCESS

    def _other_team(self, ruling: Ruling, actor: Fighter) -> list[Fighter]:
        if opponents := ruling.opponents(actor):
            if self.target and ruling[self.target] not in opponents:
                ruling.refuse(f"{actor} is already in a grapple, and not against {ruling[self.target]}")
            return opponents
        if not self.target:
            ruling.refuse(f"{actor} is in no grapple, so Override needs a target to begin one with")
        return team_of(ruling, ruling[self.target])

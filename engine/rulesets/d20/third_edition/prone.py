"""Standing up."""

from collections.abc import Iterable
from typing import Annotated

from tussle.engine.api import FAILURE, FOR_THE_OTHER, SUCCESS, Fields, Maneuver, Meta, Outcome, Who
from tussle.engine.rulesets.d20.rolls import AnyFighter, AnyRuling
from tussle.engine.rulesets.d20.third_edition.attacks import OPPORTUNITY, TakeAim, attack_of_opportunity
from tussle.engine.rulesets.d20.third_edition.holds import refuse_what_is_out_of_reach
from tussle.engine.rulesets.d20.third_edition.sheet import PRONE


class Stand(Maneuver, kw_only=True):
    """What `stand` takes in both games, and how it goes."""

    threatened_by: Annotated[
        Who | None, FOR_THE_OTHER, Meta(description="Who makes the attack of opportunity that it provokes.")
    ] = None

    roll_names = tuple(OPPORTUNITY)

    @classmethod
    def choices(cls, ruling: AnyRuling, actor: AnyFighter) -> Iterable[Fields]:
        return [{}] if PRONE in actor.conditions else []

    def stand(self, ruling: AnyRuling, take_aim: TakeAim) -> Outcome:
        actor = ruling[self.actor]
        if PRONE not in actor.conditions:
            ruling.refuse(f"{actor} is not Prone")
        if self.threatened_by == self.actor:
            ruling.refuse(f"The attack of opportunity must come from someone other than {actor}")
        if self.threatened_by:
            foe = ruling[self.threatened_by]
            refuse_what_is_out_of_reach(ruling, foe, actor)
            attack_of_opportunity(ruling, foe, actor, take_aim, damage_decides=actor.stats.hp is not None)
        else:
            ruling.say("Standing up is a move action, and provokes attacks of opportunity.")
        if actor.is_out:
            return FAILURE
        ruling.lift(actor, PRONE)
        return SUCCESS

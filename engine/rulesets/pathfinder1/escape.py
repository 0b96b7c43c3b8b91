"""Getting out of a hold, a stomach or ropes, or turning a hold round."""

from collections.abc import Iterable
from typing import Annotated

from tussle.engine.api import FAILURE, SUCCESS, Fields, InHold, InPosition, Meta, Outcome
from tussle.engine.rulesets.d20.rolls import D20, hits
from tussle.engine.rulesets.d20.third_edition.holds import (
    SWALLOWED,
    end_hold,
    gets_no_hold,
    grip_of,
    refuse_if_futile,
    take_grip,
    those_against,
)
from tussle.engine.rulesets.pathfinder1.checks import Way, break_hold, way_out
from tussle.engine.rulesets.pathfinder1.positions import HELD
from tussle.engine.rulesets.pathfinder1.ropes import escape_dc
from tussle.engine.rulesets.pathfinder1.sheet import TIED_UP, Fighter, Ruling


class Escape(InHold, tag="escape", kw_only=True):
    """Break a hold or take control of it, with CMB or Escape Artist against CMD. Or get out of ropes."""

    using: Annotated[Way | None, Meta(description="By default, the better as they stand.")] = None
    reverse: Annotated[bool, Meta(description="Become the grappler, in place of getting free.")] = False

    needs = (InPosition((*HELD, SWALLOWED), "{of} held by {against}", against="target"),)
    roll_names = ("check",)

    @classmethod
    def likely_targets(cls, ruling: Ruling, actor: Fighter) -> list[Fighter] | None:  # type: ignore[override]
        """With no target, the tied work at their ropes."""
        return None if TIED_UP in actor.conditions else those_against(ruling, actor, *HELD, SWALLOWED)

    @classmethod
    def choices(cls, ruling: Ruling, actor: Fighter) -> Iterable[Fields]:
        forms: list[Fields] = [{}] if TIED_UP in actor.conditions else []
        for holder in those_against(ruling, actor, *HELD, SWALLOWED):
            forms.append({"target": holder.id})
            if actor.position_against(holder) in HELD:
                forms.append({"target": holder.id, "reverse": True})
        return forms or [{}]

    def option_title(self, ruling: Ruling) -> str:
        if self.reverse:
            return "Reverse the Grapple"
        return (
            "Escape the Ropes" if not self.target and TIED_UP in ruling[self.actor].conditions else "Escape"
        )

    def announce(self, ruling: Ruling) -> str:
        against = f" against {ruling[self.target]}" if self.target else ""
        return f"{ruling[self.actor]}: {self.option_title(ruling)}{against}."

    def play(self, ruling: Ruling) -> Outcome:
        actor = ruling[self.actor]
        if self.reverse:
            self.refuse_unless_it_can_reverse(ruling, actor)
        if not self.target:
            return self._from_ropes(ruling, actor)
        holder = ruling[self.target]
        if not break_hold(ruling, actor, holder, self.using):
            return FAILURE
        if self.reverse and not gets_no_hold(ruling, actor, holder):
            ruling.shift("reverse", actor, holder)
            take_grip(ruling, actor, holder).by_reversal = True
        elif actor.position_against(holder) == SWALLOWED:
            ruling.say(f"{actor} is back in {holder}'s mouth.")
            ruling.shift("escape", actor, holder)
            grip_of(holder, actor).renewed_in = ruling.round
        else:
            end_hold(ruling, actor, holder, "escape")
        return SUCCESS

    def refuse_unless_it_can_reverse(self, ruling: Ruling, actor: Fighter) -> None:
        if TIED_UP in actor.conditions or actor.position == SWALLOWED:
            ruling.refuse(f"{actor} must get free before they can take control of a grapple")
        refuse_if_futile(ruling, ruling[self.target])

    def _from_ropes(self, ruling: Ruling, actor: Fighter) -> Outcome:
        """A natural 20 is no sure success against bonds, though a natural 1 still fails a combat maneuver."""
        way, bonuses = way_out(ruling, actor, None, self.using)
        rolled = ruling.roll("check", actor, D20, *bonuses, against=escape_dc(ruling, actor))
        if not rolled.reached or (way == "cmb" and not hits(ruling, actor, rolled)):
            return FAILURE
        ruling.lift(actor, TIED_UP)
        actor.sheet.binder = None
        return SUCCESS

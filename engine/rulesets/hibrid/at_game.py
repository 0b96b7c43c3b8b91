"""What game lets its holder do, with no opposed roll."""

from typing import Annotated

from tussle.engine.api import FOR_THE_OTHER, SUCCESS, InHold, Meta, Outcome, spaced
from tussle.engine.rulesets.hibrid.limbs import hurt_limb, roll_damage
from tussle.engine.rulesets.hibrid.positions import AT_GAME
from tussle.engine.rulesets.hibrid.score import change_score
from tussle.engine.rulesets.hibrid.stats import CONTROLLED, Limb, Ruling


class Control(InHold, tag="control", kw_only=True):
    """Pin or lock the opponent, who stays Controlled until the leader chooses damage or loses game."""

    needs = (AT_GAME,)

    def announce(self, ruling: Ruling) -> str:
        return f"{ruling[self.actor]} controls {ruling[self.target]}."

    def play(self, ruling: Ruling) -> Outcome:
        ruling[self.actor].sheet.wrenching = None
        ruling.impose(ruling[self.target], CONTROLLED)
        return SUCCESS


class Harm(InHold, kw_only=True):
    limb: Annotated[Limb, Meta(description="Where the damage goes.")] = "torso"

    roll_names = ("damage",)

    def this_rounds_damage(self, ruling: Ruling) -> int:
        actor = ruling[self.actor]
        if actor.sheet.dealt_damage:
            ruling.refuse(f"{actor} has already damaged or thrown someone this round")
        actor.sheet.dealt_damage = True
        return roll_damage(ruling, "damage", actor)


class Damage(Harm, tag="damage", kw_only=True):
    """Damage a limb, now and in each later round, until the leader chooses otherwise or loses game."""

    needs = (AT_GAME,)

    def announce(self, ruling: Ruling) -> str:
        return f"{ruling[self.actor]} damages {ruling[self.target]}'s {spaced(self.limb)}."

    def play(self, ruling: Ruling) -> Outcome:
        target = ruling[self.target]
        hurt_limb(ruling, target, self.limb, self.this_rounds_damage(ruling))
        ruling.lift(target, CONTROLLED)
        ruling[self.actor].sheet.wrenching = self.limb
        return SUCCESS


class Throw(Harm, tag="throw", kw_only=True):
    """Throw the opponent for damage times their action moves last round. It ends the grapple."""

    moves: Annotated[
        int,
        FOR_THE_OTHER,
        Meta(ge=0, le=1000, description="The opponent's action moves last round. 0 counts as 1."),
    ] = 0

    needs = (AT_GAME,)

    def announce(self, ruling: Ruling) -> str:
        return f"{ruling[self.actor]} throws {ruling[self.target]}."

    def play(self, ruling: Ruling) -> Outcome:
        actor, target = ruling[self.actor], ruling[self.target]
        damage = self.this_rounds_damage(ruling)
        if self.moves > 1:
            ruling.say(f"{target} made {self.moves} action moves last round: {damage} × {self.moves}.")
        hurt_limb(ruling, target, self.limb, damage * max(self.moves, 1))
        change_score(ruling, "throw", actor, target)
        return SUCCESS

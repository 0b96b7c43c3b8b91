"""What a creature can do."""

from typing import Annotated, Literal

from tussle.engine.api import (
    FAILURE,
    FOR_THE_OTHER,
    SUCCESS,
    Aimed,
    Aside,
    Figure,
    InHold,
    Maneuver,
    Meta,
    Outcome,
)
from tussle_dnd5e.holds import D20, GRAPPLED, PRONE, best, held_by, overpowers, wins_contest
from tussle_dnd5e.stats import Fighter, Ruling


class Strike(Aimed, kw_only=True):
    willing: Annotated[bool, FOR_THE_OTHER, Meta(description="The target chooses not to resist.")] = False

    roll_names = ("save", "check", "opponent")


class Grapple(Strike, tag="grapple", kw_only=True):
    """Seize a creature at most one size larger, with a free hand."""

    def play(self, ruling: Ruling) -> Outcome:
        actor, target = ruling[self.actor], ruling[self.target]
        if len(held_by(ruling, actor)) >= actor.stats.hands:
            ruling.refuse(f"{actor} has no hand free")
        if not overpowers(ruling, actor, target, willing=self.willing):
            return FAILURE
        ruling.shift("seized", target, actor)
        return SUCCESS


class Shove(Strike, tag="shove", kw_only=True):
    """Knock down a creature at most one size larger, or push it 5 feet and out of reach."""

    effect: Literal["prone", "push"] = "prone"

    def play(self, ruling: Ruling) -> Outcome:
        actor, target = ruling[self.actor], ruling[self.target]
        if not overpowers(ruling, actor, target, willing=self.willing):
            return FAILURE
        if self.effect == "prone":
            ruling.impose(target, PRONE)
        else:
            ruling.move(target, 5, "is pushed")
            ruling.part(actor, target)
        return SUCCESS


class Escape(InHold, tag="escape", kw_only=True):
    """Break one grappler's hold, with Athletics or Acrobatics."""

    roll_names = ("check", "opponent")

    @classmethod
    def likely_targets(cls, ruling: Ruling, actor: Fighter) -> list[Fighter]:
        return [each for each in ruling.opponents(actor) if actor.position_against(each) == GRAPPLED]

    def play(self, ruling: Ruling) -> Outcome:
        actor, grappler = ruling[self.actor], ruling[self.target]
        skill = best(actor, "athletics", "acrobatics")
        if ruling.options.edition == 2014:
            escapes = wins_contest(ruling, actor, skill, grappler, best(grappler, "athletics"))
        else:
            dc = Figure("escape DC", grappler.stats.dc, of=grappler)
            escapes = ruling.roll("check", actor, D20, skill, against=dc).reached
        if escapes:
            ruling.shift("freed", actor, grappler)
        return SUCCESS if escapes else FAILURE


class Release(InHold, tag="release", kw_only=True):
    """Let go, which takes no action."""

    @classmethod
    def likely_targets(cls, ruling: Ruling, actor: Fighter) -> list[Fighter]:
        return held_by(ruling, actor)

    def play(self, ruling: Ruling) -> Outcome:
        ruling.shift("freed", ruling[self.target], ruling[self.actor])
        return SUCCESS


class Drag(Maneuver, tag="drag", kw_only=True):
    """Move, and bring along everyone that the actor holds."""

    feet: Annotated[int, Meta(ge=1, le=500)] = 5

    def play(self, ruling: Ruling) -> Outcome:
        actor = ruling[self.actor]
        if not (held := held_by(ruling, actor)):
            ruling.refuse(f"{actor} holds nobody")
        heavy = [each for each in held if each.stats.bulk > actor.stats.bulk - 2]
        extra = (
            sum(each.stats.size != "tiny" for each in heavy)
            if ruling.options.edition == 2024
            else bool(heavy)
        )
        cost = self.feet * (1 + extra + (PRONE in actor.conditions))
        if cost > (left := max(actor.sheet.speed - actor.sheet.movement_used, 0)):
            ruling.refuse(
                f"{actor} cannot move that far", Aside(f"it costs {cost} feet, of {left} left", actor)
            )
        actor.sheet.movement_used += cost
        ruling.move(actor, self.feet, "moves")
        for each in held:
            ruling.move(each, self.feet, "is dragged")
        return SUCCESS

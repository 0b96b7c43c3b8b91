"""Dragging, standing up, and being pushed."""

from collections.abc import Collection
from typing import Annotated

from tussle.engine.api import (
    ANY_POSITION,
    FOR_THE_OTHER,
    SUCCESS,
    Aside,
    Command,
    Maneuver,
    Meta,
    Outcome,
    Who,
    counted,
)
from tussle.engine.rulesets.d20.sizes import sizes_larger
from tussle.engine.rulesets.dnd5e.conditions import PRONE
from tussle.engine.rulesets.dnd5e.holds import held_by, part
from tussle.engine.rulesets.dnd5e.stats import Fighter, Ruling

Feet = Annotated[int, Meta(ge=1, le=500)]
InReachOf = Annotated[
    list[Who],
    FOR_THE_OTHER,
    Meta(max_length=100, description="Those whose holds still reach after the push."),
]


class Drag(Maneuver, tag="drag", kw_only=True):
    """Move, and bring along everyone that the actor holds."""

    feet: Feet = 5

    needs = ANY_POSITION

    def play(self, ruling: Ruling) -> Outcome:
        actor = ruling[self.actor]
        if not (held := held_by(ruling, actor)):
            ruling.refuse(f"{actor} holds nobody")
        light = ruling.figure("drag.sizes_smaller")
        heavy = [each for each in held if sizes_larger(actor.stats.size, each.stats.size) < light]
        loads = (
            sum(each.stats.size != "tiny" for each in heavy)
            if ruling.options.edition == 2024
            else bool(heavy)
        )
        dragging = ruling.figure("drag.extra_feet") * loads if loads else 0
        crawling = ruling.figure("prone.extra_feet") if PRONE in actor.conditions else 0
        self.pay(ruling, actor, dragging, crawling)
        ruling.move(actor, self.feet, "moves")
        for each in held:
            ruling.move(each, self.feet, "is dragged")
        return SUCCESS

    def pay(self, ruling: Ruling, actor: Fighter, dragging: int, crawling: int) -> None:
        """Each is the extra cost of a foot. In 2014 dragging slows the speed itself, so the two multiply."""
        each_foot = (
            1 + dragging + crawling if ruling.options.edition == 2024 else (1 + dragging) * (1 + crawling)
        )
        why = " and ".join(["dragging"] * bool(dragging) + ["crawling"] * bool(crawling))
        left = spend_movement(ruling, actor, self.feet * each_foot, "move that far")
        ruling.say(
            f"Each foot costs {each_foot}{f', for {why}' if why else ''}.",
            Aside(f"That leaves {_feet(left)} of movement.", actor),
        )


class Stand(Maneuver, tag="stand", kw_only=True):
    """Get up from Prone, for half of the actor's speed."""

    needs = ANY_POSITION

    def play(self, ruling: Ruling) -> Outcome:
        actor = ruling[self.actor]
        if PRONE not in actor.conditions:
            ruling.refuse(f"{actor} is not Prone")
        if not actor.sheet.speed:
            ruling.refuse(f"{actor} cannot stand", Aside("its speed is 0", actor))
        cost = actor.sheet.speed * ruling.figure("stand.percent_of_speed") // 100
        left = spend_movement(ruling, actor, cost, "stand")
        ruling.say(
            f"{actor} gets up.", Aside(f"That costs {_feet(cost)} of movement, and leaves {left}.", actor)
        )
        ruling.lift(actor, PRONE)
        return SUCCESS


class Push(Command, tag="push", kw_only=True):
    """A spell or anything else moves a creature out of reach, which ends the holds by it and on it."""

    target: Who
    feet: Feet = 10
    in_reach_of: InReachOf = []

    def announce(self, ruling: Ruling) -> str:
        return f"Something moves {ruling[self.target]}."

    def play(self, ruling: Ruling) -> Outcome:
        push(ruling, ruling[self.target], self.feet, self.in_reach_of)
        return SUCCESS


def push(ruling: Ruling, target: Fighter, feet: int, in_reach_of: Collection[str]) -> None:
    ruling.move(target, feet, "is pushed")
    for opponent in ruling.opponents(target):
        if opponent.id not in in_reach_of:
            part(ruling, opponent, target)


def spend_movement(ruling: Ruling, actor: Fighter, cost: int, deed: str) -> int:
    """Gives how much is left this round."""
    if cost > (left := max(actor.sheet.speed - actor.sheet.movement_used, 0)):
        ruling.refuse(f"{actor} cannot {deed}", Aside(f"it costs {cost} feet, of {left} left", actor))
    actor.sheet.movement_used += cost
    return left - cost


def _feet(distance: int) -> str:
    return counted(distance, "foot", "feet")

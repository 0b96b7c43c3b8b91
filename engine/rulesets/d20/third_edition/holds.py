"""Who holds whom, and how a hold ends."""

from tussle.engine.api import FREE, Aside
from tussle.engine.rulesets.d20.rolls import AnyFighter, AnyRuling
from tussle.engine.rulesets.d20.third_edition.sheet import Grip

GRAPPLED = "grappled"
PINNED, PINNING = "pinned", "pinning"
SWALLOWED, SWALLOWING = "swallowed", "swallowing"


def those_against(ruling: AnyRuling, fighter: AnyFighter, *positions: str) -> list[AnyFighter]:
    """Everyone against whom a fighter has one of these positions."""
    return [each for each in ruling.opponents(fighter) if fighter.position_against(each) in positions]


def grip_of(holder: AnyFighter, held: AnyFighter) -> Grip:
    """It is blank, and is not kept, for one who has taken no hold of their own."""
    grip: Grip = holder.sheet.grips.get(held.id) or Grip()
    return grip


def take_grip(
    ruling: AnyRuling,
    holder: AnyFighter,
    held: AnyFighter,
    *,
    attack: str | None = None,
    partial: bool = False,
) -> Grip:
    grip = Grip(taken_in=ruling.round, renewed_in=ruling.round, attack=attack, partial=partial)
    grip.of_the_fallen = held.is_out
    holder.sheet.grips[held.id] = grip
    held.sheet.grips.pop(holder.id, None)
    if partial:
        ruling.say(f"{holder} holds {held} with one part of its body, and is not grappled by that.")
    return grip


def end_hold(ruling: AnyRuling, held: AnyFighter, holder: AnyFighter, trigger: str | None = None) -> None:
    if trigger:
        ruling.shift(trigger, held, holder)
    else:
        ruling.part(held, holder)
    holder.sheet.grips.pop(held.id, None)
    held.sheet.grips.pop(holder.id, None)


def hampering_holds(ruling: AnyRuling, fighter: AnyFighter) -> list[AnyFighter]:
    """The opponents on whose account a fighter is grappled. Not those swallowed, or held with one part."""
    return [
        each
        for each in ruling.opponents(fighter)
        if (position := fighter.position_against(each)) != SWALLOWING
        and (position == PINNED or not grip_of(fighter, each).partial)
    ]


def lost_on_falling(ruling: AnyRuling, fighter: AnyFighter) -> list[AnyFighter]:
    """Those who are rid of a fighter who drops. Whoever has a hold of their own on that fighter keeps it."""
    return [each for each in ruling.opponents(fighter) if not _has_own_hold(each, fighter)]


def _has_own_hold(holder: AnyFighter, held: AnyFighter) -> bool:
    position, grip = held.position_against(holder), grip_of(holder, held)
    if position in (PINNING, SWALLOWING):
        return False
    return position in (GRAPPLED, PINNED, SWALLOWED) or bool(grip.attack) or grip.of_the_fallen


def refuse_what_cannot_be_held(ruling: AnyRuling, target: AnyFighter) -> None:
    if target.stats.cannot_be_grappled:
        ruling.refuse(f"There is no taking hold of {target}", Aside("they cannot be grappled", target))


def refuse_if_futile(ruling: AnyRuling, target: AnyFighter) -> None:
    """That someone hidden cannot be grappled is found out only by trying."""
    if not target.hidden:
        refuse_what_cannot_be_held(ruling, target)


def gets_no_hold(ruling: AnyRuling, actor: AnyFighter, target: AnyFighter) -> bool:
    """Whether the target cannot be grappled. The audit says so."""
    if target.stats.cannot_be_grappled:
        ruling.say(f"{actor} gets no hold.", Aside(f"{target} cannot be grappled.", target))
    return bool(target.stats.cannot_be_grappled)


def refuse_what_is_out_of_reach(ruling: AnyRuling, actor: AnyFighter, target: AnyFighter) -> None:
    """A stomach's wall is between those inside and everyone else."""
    if actor.position_against(target) == SWALLOWED:
        return
    for fighter, other in ((actor, target), (target, actor)):
        for swallower in those_against(ruling, fighter, SWALLOWED):
            ruling.refuse(f"{fighter} is inside {swallower}, and out of {other}'s reach")


def override_position(ruling: AnyRuling, actor: AnyFighter, target: AnyFighter, position: str) -> None:
    """The GM's word on the actor's position. The hold is the actor's, unless that position is a held one."""
    holder, held = (target, actor) if position in (GRAPPLED, PINNED, SWALLOWED) else (actor, target)
    if position in (SWALLOWED, SWALLOWING):
        leave_other_holds(ruling, held, holder)
    ruling.override(actor, target, position)
    if position == FREE:
        end_hold(ruling, held, holder)
    elif held.id in holder.sheet.grips:
        grip_of(holder, held).renewed_in = ruling.round
    else:
        take_grip(ruling, holder, held)


def leave_other_holds(ruling: AnyRuling, prey: AnyFighter, swallower: AnyFighter) -> None:
    for other in ruling.opponents(prey):
        if other is not swallower and prey.position_against(other) != SWALLOWING:
            end_hold(ruling, prey, other)

"""Damage that needs no check, and comes as a round ends: that of some holds, and of a stomach."""

from collections.abc import Iterator
from typing import NamedTuple

from tussle.engine.api import Dice, listed
from tussle.engine.rulesets.d20.formulas import dice_of, together
from tussle.engine.rulesets.d20.rolls import AnyFighter, AnyRuling
from tussle.engine.rulesets.d20.third_edition.hold_damage import grabbing_attack, own_damage
from tussle.engine.rulesets.d20.third_edition.holds import SWALLOWED, SWALLOWING, grip_of, those_against


class RoundDamage(NamedTuple):
    """Its roll is named by the victim's id, so several holders share one."""

    victim: AnyFighter
    dealers: list[AnyFighter]
    dice: Dice
    line: str


def round_damage(ruling: AnyRuling) -> Iterator[RoundDamage]:
    """One at a time, since each can fell someone and so end their holds."""
    for held in ruling.fighters:
        if holders := [each for each in ruling.opponents(held) if _hurts_each_round(ruling, each, held)]:
            dice = together(*(dice_of(each.stats.hold_damage.damage) for each in holders))
            yield RoundDamage(
                held, holders, dice, f"{held} is held by {listed(holders)}, and is hurt by that."
            )
    for prey in ruling.fighters:
        for swallower in those_against(ruling, prey, SWALLOWED):
            if (stomach := swallower.stats.swallow) and stomach.damage:
                line = f"{prey} is inside {swallower}, and is hurt by that."
                yield RoundDamage(prey, [swallower], dice_of(stomach.damage), line)


def _hurts_each_round(ruling: AnyRuling, holder: AnyFighter, held: AnyFighter) -> bool:
    return (
        bool(own_damage(holder, "each_round") and grabbing_attack(holder, held))
        and grip_of(holder, held).taken_in < ruling.round
        and holder.position_against(held) != SWALLOWING
    )

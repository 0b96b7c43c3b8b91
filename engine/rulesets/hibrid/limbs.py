"""Damage, and what it does to a limb."""

from typing import get_args

from tussle.engine.api import Aside, Dice, spaced
from tussle.engine.rulesets.hibrid.stats import Fighter, Injury, Limb, Ruling, Status

_DAMAGE_DICE = Dice.of(2, 6)
_FIXED_DAMAGE = 6
_STATUSES: tuple[Status, ...] = get_args(Status)


def roll_damage(ruling: Ruling, name: str, leader: Fighter) -> int:
    if ruling.options.damage == "fixed":
        return _FIXED_DAMAGE
    return max(ruling.roll(name, leader, _DAMAGE_DICE, minimum=0).result, 0)


def hurt_limb(ruling: Ruling, fighter: Fighter, limb: Limb, amount: int) -> None:
    ruling.hurt(fighter, amount)
    if amount:
        before = fighter.sheet.limbs.get(limb)
        _set_damage(ruling, fighter, limb, amount + (before.damage if before else 0))


def keep_damaging(ruling: Ruling, leader: Fighter) -> None:
    """At the end of a round in which a leader who chose damage has dealt none."""
    if (limb := leader.sheet.wrenching) and not leader.sheet.dealt_damage:
        (held,) = ruling.opponents(leader)
        ruling.say(f"{leader} goes on damaging {held}'s {spaced(limb)}.")
        hurt_limb(ruling, held, limb, roll_damage(ruling, leader.id, leader))


def judge_limbs_again(ruling: Ruling, fighter: Fighter) -> None:
    for limb, was in fighter.sheet.limbs.items():
        if _injury(fighter, was.damage) != was:
            _set_damage(ruling, fighter, limb, was.damage)


def _set_damage(ruling: Ruling, fighter: Fighter, limb: Limb, damage: int) -> None:
    injury = fighter.sheet.limbs[limb] = _injury(fighter, damage)
    phys = Aside(f"Their PHYS is {fighter.stats.phys}.", fighter)
    ruling.say(f"{fighter}'s {spaced(limb)} has taken {damage}, and is {injury.status}.", phys)


def _injury(fighter: Fighter, damage: int) -> Injury:
    """Each multiple of PHYS that the damage exceeds makes the limb one status worse."""
    return Injury(damage, _STATUSES[min((damage - 1) // fighter.stats.phys, len(_STATUSES) - 1)])

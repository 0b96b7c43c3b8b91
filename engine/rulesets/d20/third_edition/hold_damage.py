"""What a monster's hold deals with each grapple check that it wins."""

from tussle.engine.api import Aside, Dice
from tussle.engine.rulesets.d20.formulas import dice_of
from tussle.engine.rulesets.d20.rolls import AnyFighter, AnyRuling
from tussle.engine.rulesets.d20.third_edition.damage import (
    can_take,
    deal,
    may_fall,
    may_lose_holds,
    most_of,
    roll_damage,
)
from tussle.engine.rulesets.d20.third_edition.holds import grip_of
from tussle.engine.rulesets.d20.third_edition.stats import Attack, HoldDamage


def grabbing_attack(holder: AnyFighter, held: AnyFighter) -> Attack | None:
    name = grip_of(holder, held).attack
    return next((each for each in holder.stats.attacks if each.name == name), None)


def holding_attack(holder: AnyFighter, held: AnyFighter) -> Attack | None:
    """Whose damage a check deals in a hold that began with a grab."""
    grabbed_with = grabbing_attack(holder, held)
    return grabbed_with and (own_damage(holder, "every_check", "later_checks") or grabbed_with)


def grab_damage_due(ruling: AnyRuling, holder: AnyFighter, held: AnyFighter) -> Attack | None:
    """The attack whose damage comes with any check that the holder wins, as a rule from the round after its grab."""
    if ruling.options.grab_damage == "chosen" or own_damage(holder, "each_round"):
        return None
    if grip_of(holder, held).taken_in == ruling.round and not own_damage(holder, "every_check"):
        return None
    return holding_attack(holder, held)


def hurt_on_taking_hold(ruling: AnyRuling, holder: AnyFighter, held: AnyFighter) -> None:
    weapon = grabbing_attack(holder, held) and own_damage(holder, "every_check")
    hurt_in_hold(ruling, holder, held, weapon, name="grab_damage")


def most_from_taking_hold(ruling: AnyRuling, holder: AnyFighter, grabbing: Attack) -> int:
    own = own_damage(holder, "every_check")
    most = most_of(ruling, "grab_damage", own.dice) if own else 0
    return most + most_of(ruling, "constrict", _constriction(holder, grabbing))


def hurt_in_hold(
    ruling: AnyRuling,
    holder: AnyFighter,
    held: AnyFighter,
    weapon: Attack | None,
    *,
    nonlethal: bool = False,
    name: str = "damage",
    to_come: int | None = None,
) -> None:
    """After a check that was won: the weapon's damage, if there is one, and then any constriction.

    A ruling that goes on to a roll which the other's fall would change gives `to_come`, the most damage still due.
    """
    dice = weapon.dice if weapon else Dice()
    constrict = _constriction(holder, grabbing_attack(holder, held))
    worst = most_of(ruling, name, dice) + most_of(ruling, "constrict", constrict) + (to_come or 0)
    decisive = may_lose_holds(ruling, held, worst) if to_come is None else may_fall(held, worst)
    if decisive:
        ruling.depends_only_on(can_take(held))
    if weapon and dice != Dice():
        ruling.say(f"{holder} hurts {held}.", Aside(f"The damage is that of {weapon.name}.", holder))
        deal(ruling, held, roll_damage(ruling, name, holder, dice, decisive=decisive), nonlethal=nonlethal)
    if constrict != Dice():
        ruling.say(f"{holder} constricts {held}.")
        deal(ruling, held, roll_damage(ruling, "constrict", holder, constrict, decisive=decisive))


def own_damage(holder: AnyFighter, *when: str) -> Attack | None:
    own: HoldDamage | None = holder.stats.hold_damage
    return own.as_attack if own and own.when in when else None


def _constriction(holder: AnyFighter, grabbing: Attack | None) -> Dice:
    if grabbing and grabbing.constrict is not None:
        return dice_of(grabbing.constrict)
    return dice_of(holder.stats.constrict or 0)

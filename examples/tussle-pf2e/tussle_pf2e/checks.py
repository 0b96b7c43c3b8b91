"""The four degrees of success, and the multiple attack penalty."""

from tussle.engine.api import Aside, Dice, Figure
from tussle_pf2e.stats import Fighter, Ruling

DEGREES = ("critical failure", "failure", "success", "critical success")
FUMBLED, FAILED, SUCCEEDED, CRITICAL = range(4)


def attack_penalty(actor: Fighter) -> Figure:
    return Figure("multiple attack penalty", -5 * min(actor.sheet.attacks_made, 2))


def dc_of(owner: Fighter, stat: str) -> Figure:
    return Figure(f"{stat.capitalize()} DC", 10 + getattr(owner.stats, stat), of=owner)


def attempt(ruling: Ruling, actor: Fighter, stat: str, dc: Figure) -> int:
    """Roll for an action with the attack trait, and give its degree."""
    bonus = Figure(stat.capitalize(), getattr(actor.stats, stat))
    rolled = ruling.roll("check", actor, Dice.of(1, 20), bonus, attack_penalty(actor), against=dc)
    actor.sheet.attacks_made += 1
    by_total = sum(rolled.result - dc.value >= margin for margin in (-9, 0, 10))
    degree = min(max(by_total + (rolled.natural == 20) - (rolled.natural == 1), FUMBLED), CRITICAL)
    if degree != FUMBLED:
        ruling.doubt_total(rolled, [1], "a natural 1")
    why = f"The natural {rolled.natural} moved it a step." if degree != by_total else ""
    ruling.say(f"That is a {DEGREES[degree]}.", Aside(why, actor))
    return degree

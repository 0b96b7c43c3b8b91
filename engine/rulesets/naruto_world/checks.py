"""The grapple check, and the dodge."""

from tussle.engine.api import Figure
from tussle.engine.rulesets.naruto_world import clock
from tussle.engine.rulesets.naruto_world.figures import PRICES
from tussle.engine.rulesets.naruto_world.modifiers import lock_penalties, penalty_figures
from tussle.engine.rulesets.naruto_world.positions import ATTACKER
from tussle.engine.rulesets.naruto_world.stats import Fighter, Ruling, awake

CHECK = ("attacker", "defender")
WHOLE = 100


def grapple_check(
    ruling: Ruling, first: Fighter, second: Fighter, names: tuple[str, str] = CHECK, *, locks: bool = True
) -> int:
    """The margin: by how much the first's roll is the higher. In a plain check the first is the attacker."""
    margin = _grapple_roll(ruling, names[0], first, second, locks=locks)
    margin -= _grapple_roll(ruling, names[1], second, first, locks=locks)
    return tell_margin(ruling, "the grapple check", first, second, margin)


def tell_margin(ruling: Ruling, contest: str, first: Fighter, second: Fighter, margin: int) -> int:
    if margin:
        ruling.say(f"{first if margin > 0 else second} wins {contest} by {abs(margin)}.")
    else:
        ruling.say(f"{first} and {second} tie {contest}.")
    return margin


def _grapple_roll(ruling: Ruling, name: str, roller: Fighter, other: Fighter, *, locks: bool) -> int:
    stats = roller.stats
    if roller.position_against(other) == ATTACKER:
        bonuses = [Figure("DEX/15", stats.dex // 15), *penalty_figures(roller, "attacker_checks")]
    else:
        bonuses = [Figure("AGI/15", stats.agi // 15), *penalty_figures(roller, "defender_checks")]
    if locks:
        bonuses += [Figure(each.reason, each.effects["grapple"]) for each in lock_penalties(roller, other.id)]
    return ruling.roll(name, roller, clock.D20, Figure("PDB", stats.str // 15), *bonuses).result


def to_hit(ruling: Ruling, actor: Fighter, target: Fighter, *, undefended: bool) -> int:
    """The percentage of the damage that gets through. 0 is a miss."""
    if undefended or not awake(target):
        ruling.say(f"{target} does not dodge.")
        return WHOLE
    accuracy = 10 + actor.stats.dex // 10 + sum(each.value for each in penalty_figures(actor, "accuracy"))
    dodge = ruling.roll(
        "dodge",
        target,
        clock.D20,
        Figure("AGI/10", target.stats.agi // 10),
        *penalty_figures(target, "dodge", "immobilization"),
        against=Figure("Accuracy", accuracy, actor),
    )
    verdict = f"{target} dodges. " if dodge.reached else f"{actor} hits. "
    price = PRICES["dodge_in_grapple" if ruling.opponents(target) else "dodge"]
    clock.advance(ruling, target, price.speed, verdict)
    return 0 if dodge.reached else min(20 * (accuracy - dodge.result), WHOLE)

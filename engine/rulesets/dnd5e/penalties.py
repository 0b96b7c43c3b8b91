"""What a creature's holds and conditions do to it, in words for its card."""

from collections.abc import Iterator

from tussle.engine.api import Penalty
from tussle.engine.rulesets.dnd5e.conditions import GRAPPLED, PRONE, RESTRAINED
from tussle.engine.rulesets.dnd5e.holds import grapplers_of, hold_of
from tussle.engine.rulesets.dnd5e.stats import Fighter, Ruling


def penalties_of(ruling: Ruling, fighter: Fighter) -> list[Penalty]:
    """None of them is a number, so none has effects."""
    return [Penalty(reason, {}) for reason in _reasons(ruling, fighter)]


def _reasons(ruling: Ruling, fighter: Fighter) -> Iterator[str]:
    if fighter.position == GRAPPLED:
        for grappler in grapplers_of(ruling, fighter):
            dc = hold_of(grappler, fighter).escape_dc
            terms = "" if dc is None or grappler.hidden else f" (escape DC {dc})"
            yield f"Speed 0 while held by {grappler}{terms}"
    if RESTRAINED in fighter.conditions:
        yield "Disadvantage on attacks and Dexterity saves, and attackers have Advantage"
    elif fighter.position == GRAPPLED and ruling.options.edition == 2024:
        yield "Disadvantage on attacks, except against a grappler"
    if PRONE in fighter.conditions:
        yield "Disadvantage on attacks, and attackers within 5 feet have Advantage"

"""The engine's own number, and what an earlier engine did otherwise in every game.

An encounter keeps the engine that it began with, as it keeps its rules, so that its record goes on verifying.
"""

from typing import NamedTuple


class Engine(NamedTuple):
    """The defaults are today's. Each field is something that an earlier engine did."""

    closes_disputes_unheard: bool = False
    """A revision closed the disputes of every ruling that it changed, and not only of those that it named."""
    leaves_effects_untold: bool = False
    """A revision did not record the state that it replaced, and called a ruling redone that came back void."""
    keeps_dice_no_longer_due: bool = False
    """A roll stayed on the dice that it fell on, or was typed for, when a revision called for others."""
    takes_totals_for_dice: bool = False
    """A typed total that came before its dice, as in `6 (4+2)`, was read as one more die."""


ENGINES = {
    1: Engine(
        closes_disputes_unheard=True,
        leaves_effects_untold=True,
        keeps_dice_no_longer_due=True,
        takes_totals_for_dice=True,
    ),
    2: Engine(),
}
NEWEST_ENGINE = max(ENGINES)

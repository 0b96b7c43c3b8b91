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


ENGINES = {1: Engine(closes_disputes_unheard=True, leaves_effects_untold=True), 2: Engine()}
NEWEST_ENGINE = max(ENGINES)

"""The engine's own number, and what an earlier engine did otherwise in every game.

An encounter keeps the engine that it began with, as it keeps its rules, so that its record goes on verifying.
"""

from typing import NamedTuple


class Engine(NamedTuple):
    """The defaults are today's. Each field is something that an earlier engine did."""

    closes_disputes_unheard: bool = False
    """A revision closed the disputes of every ruling that it changed, and not only of those that it named."""


ENGINES = {1: Engine(closes_disputes_unheard=True), 2: Engine()}
NEWEST_ENGINE = max(ENGINES)

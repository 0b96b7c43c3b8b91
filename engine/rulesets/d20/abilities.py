"""Ability scores and their modifiers."""

from tussle.engine.api import Follows


def modifier(score: int) -> int:
    return (score - 10) // 2


FROM_STRENGTH = Follows("the Strength modifier", lambda stats: modifier(stats.strength))
FROM_DEXTERITY = Follows("the Dexterity modifier", lambda stats: modifier(stats.dexterity))

"""The d20, and the attack roll with its natural 20 and natural 1."""

from typing import Annotated, Any

from tussle.engine import api
from tussle.engine.api import Aside, Dice, Meta, Rolled

D20 = Dice.of(1, 20)

Bonus = Annotated[int, Meta(ge=-1000, le=1000)]
AnyFighter = api.Fighter[Any, Any]
AnyRuling = api.Ruling[Any, Any, Any, Any]


def hits(ruling: AnyRuling, roller: AnyFighter, rolled: Rolled) -> bool:
    """Judge an attack roll. If its face overrules its total, the audit says so."""
    hit = rolled.natural == 20 or (rolled.natural != 1 and rolled.reached)
    if hit:
        ruling.doubt_total(rolled, [1], "a natural 1")
    if hit != rolled.reached:
        # The face and the total together would give away the roller's bonus.
        why = Aside("A natural 20 always succeeds." if hit else "A natural 1 always fails.", roller)
        ruling.say("That is enough." if hit else "That is not enough.", why)
    return hit


def threatens(ruling: AnyRuling, rolled: Rolled, lowest_face: int) -> bool:
    """Whether an attack's face can make it a critical hit. A total that was typed alone has no face."""
    # The engine itself doubts a total that may be a natural 20.
    ruling.doubt_total(rolled, range(lowest_face, 20), "a roll in the critical range")
    return rolled.natural is not None and rolled.natural >= lowest_face

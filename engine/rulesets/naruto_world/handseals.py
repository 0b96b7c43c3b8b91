"""Whether a ninja's hands are free enough for handseals."""

from tussle.engine.api import Aside
from tussle.engine.rulesets.naruto_world.grapples import held_by
from tussle.engine.rulesets.naruto_world.locks import ARMS, free_arms, how_many, locks_on
from tussle.engine.rulesets.naruto_world.stats import Fighter, Hands, Ruling, Seals

_TWO_HANDED: dict[Hands, Seals] = {"both_hands": "normal", "one_hand": "doubled"}


def derive(ruling: Ruling, fighter: Fighter) -> None:
    fighter.sheet.hands = hands = _hands(ruling, fighter)
    if fighter.stats.single_handed_seals:
        fighter.sheet.seals = "impossible" if hands == "no_hand" else "normal"
    else:
        fighter.sheet.seals = _TWO_HANDED.get(hands, "impossible")


def time_for_seals(ruling: Ruling, fighter: Fighter, seal_speed: int) -> int:
    """The Speed that a jutsu's handseals take. It is refused if they cannot be made."""
    if seal_speed and fighter.sheet.seals == "impossible":
        ruling.refuse(
            f"{fighter} cannot do that now", Aside("their hands are not free for handseals", fighter)
        )
    return seal_speed * (2 if fighter.sheet.seals == "doubled" else 1)


def _hands(ruling: Ruling, fighter: Fighter) -> Hands:
    if free_arms(ruling, fighter) < 1:
        return "no_hand"
    if held_by(ruling, fighter):
        return "a_spare_hand"
    return "one_hand" if how_many(ARMS, locks_on(fighter)) else "both_hands"

"""The conditions that bear on a grapple, and what they leave a creature able to do."""

from collections.abc import Collection

from tussle.engine.api import Aside, titled
from tussle.engine.rulesets.d20.hit_points import UNCONSCIOUS
from tussle.engine.rulesets.dnd5e.stats import Fighter, Ruling

GRAPPLED, PRONE, RESTRAINED = "grappled", "prone", "restrained"
PARALYZED, PETRIFIED, STUNNED = "paralyzed", "petrified", "stunned"
HELPLESS = (PARALYZED, PETRIFIED, STUNNED, UNCONSCIOUS)
INCAPACITATED = ("incapacitated", *HELPLESS)


def among(fighter: Fighter, conditions: Collection[str]) -> list[str]:
    """Those of them that it has, as the audit names them."""
    return [titled(each) for each in fighter.conditions if each in conditions]


def is_incapacitated(fighter: Fighter) -> bool:
    return fighter.is_out or bool(among(fighter, INCAPACITATED))


def fails_saves(fighter: Fighter) -> bool:
    """Of Strength and Dexterity, with no roll."""
    return fighter.is_out or bool(among(fighter, HELPLESS))


def speed_of(ruling: Ruling, fighter: Fighter) -> int:
    stopping = [RESTRAINED, PARALYZED, PETRIFIED, *[STUNNED] * (ruling.options.edition == 2014)]
    stopped = fighter.position == GRAPPLED or fighter.is_out or among(fighter, stopping)
    return 0 if stopped else fighter.stats.speed


def refuse_if_immune(ruling: Ruling, fighter: Fighter, condition: str) -> None:
    if condition in fighter.stats.immune:
        ruling.refuse(f"{fighter} cannot be {titled(condition)}", Aside("it is immune", fighter))


def shrugs_off(ruling: Ruling, fighter: Fighter, condition: str) -> bool:
    """Whether it is immune, for an effect that happens all the same. The audit says so."""
    if immune := condition in fighter.stats.immune:
        ruling.say(f"{fighter} is not {titled(condition)}.", Aside("It is immune.", fighter))
    return immune

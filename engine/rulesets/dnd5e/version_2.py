"""What version 2 does otherwise. The fights that began under it go on under it."""

from tussle.engine.api import SavedAttacks
from tussle.engine.rulesets.dnd5e import grappling, rest_of_the_fight, stats
from tussle.engine.rulesets.dnd5e.conditions import refuse_if_immune
from tussle.engine.rulesets.dnd5e.game import FifthEdition
from tussle.engine.rulesets.dnd5e.stats import Fighter, Ruling
from tussle.engine.rulesets.earlier_maneuvers import replacing


class Attack(stats.Attack, frozen=True, kw_only=True):
    ranged: bool = False


class Stats(stats.Stats, kw_only=True):
    attacks: SavedAttacks[Attack] = []  # type: ignore[assignment]


def _refuse_even_the_hidden(
    strike: grappling.Strike, ruling: Ruling, target: Fighter, condition: str
) -> None:
    refuse_if_immune(ruling, target, condition)


class Grapple(grappling.Grapple, tag="grapple", kw_only=True):
    """Seize a creature that is not immune, with a free hand, or with a power that has its own DC."""

    refuse_if_futile = _refuse_even_the_hidden


class Shove(grappling.Shove, tag="shove", kw_only=True):
    """Knock down a creature that is not immune, or push one 5 feet and out of reach."""

    refuse_if_futile = _refuse_even_the_hidden


class Act(rest_of_the_fight.Act, tag="act", kw_only=True):
    """Do anything else, or make a saving throw. The Unconscious can do neither."""

    even_when_out = False


class Version2(FifthEdition):
    version = 2
    stats = Stats  # type: ignore[assignment]
    roll_titles = {}
    maneuvers = replacing(FifthEdition.maneuvers, Grapple, Shove, Act)

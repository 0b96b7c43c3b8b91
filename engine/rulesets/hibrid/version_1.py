"""What version 1 does otherwise. The fights that began under it go on under it."""

from tussle.engine.rulesets.hibrid.game import Hibrid
from tussle.engine.rulesets.hibrid.stats import CONTROLLED


class Version1(Hibrid):
    """Nobody is ever out of the fight, whatever becomes of their head."""

    version = 1
    conditions = (CONTROLLED,)
    out_of_the_fight = ()

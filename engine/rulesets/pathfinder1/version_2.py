"""What version 2 does otherwise. The fights that began under it go on under it."""

from tussle.engine.api import Penalty, SavedAttacks
from tussle.engine.rulesets.d20.third_edition.version_2 import Attack, VictimsRoll
from tussle.engine.rulesets.pathfinder1 import modifiers, stats
from tussle.engine.rulesets.pathfinder1.game import Pathfinder
from tussle.engine.rulesets.pathfinder1.sheet import Fighter, Ruling


class Stats(stats.Stats, kw_only=True):
    attacks: SavedAttacks[Attack] = []  # type: ignore[assignment]


class Version2(VictimsRoll, Pathfinder):
    version = 2
    stats = Stats  # type: ignore[assignment]

    def penalties(self, ruling: Ruling, fighter: Fighter) -> list[Penalty]:
        return modifiers.penalties(ruling, fighter)

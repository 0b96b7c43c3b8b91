"""What version 2 does otherwise. The fights that began under it go on under it."""

from tussle.engine.api import Outcome, Penalty, SavedAttacks
from tussle.engine.rulesets.d20.third_edition.holds import refuse_what_cannot_be_held
from tussle.engine.rulesets.d20.third_edition.version_2 import Attack, VictimsRoll
from tussle.engine.rulesets.earlier_maneuvers import replacing
from tussle.engine.rulesets.pathfinder1 import escape, grapple, modifiers, stats
from tussle.engine.rulesets.pathfinder1.game import Pathfinder
from tussle.engine.rulesets.pathfinder1.sheet import Fighter, Ruling


class Stats(stats.Stats, kw_only=True):
    attacks: SavedAttacks[Attack] = []  # type: ignore[assignment]


class Grapple(grapple.Grapple, tag="grapple", kw_only=True):
    """Take hold, with CMB against CMD. It is refused against anyone who cannot be grappled."""

    def play(self, ruling: Ruling) -> Outcome:
        refuse_what_cannot_be_held(ruling, ruling[self.target])
        return super().play(ruling)


class Escape(escape.Escape, tag="escape", kw_only=True):
    """Break a hold, or take control of it if the holder can be grappled. Or get out of ropes."""

    def refuse_unless_it_can_reverse(self, ruling: Ruling, actor: Fighter) -> None:
        super().refuse_unless_it_can_reverse(ruling, actor)
        refuse_what_cannot_be_held(ruling, ruling[self.target])


class Version2(VictimsRoll, Pathfinder):
    version = 2
    stats = Stats  # type: ignore[assignment]
    maneuvers = replacing(Pathfinder.maneuvers, Grapple, Escape)

    def penalties(self, ruling: Ruling, fighter: Fighter) -> list[Penalty]:
        return modifiers.penalties(ruling, fighter)

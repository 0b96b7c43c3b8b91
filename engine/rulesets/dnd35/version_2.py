"""What version 2 does otherwise. The fights that began under it go on under it."""

from collections.abc import Sequence

from tussle.engine.api import InPosition, Outcome, SavedAttacks
from tussle.engine.rulesets.d20.third_edition.holds import PINNED, SWALLOWED, refuse_what_cannot_be_held
from tussle.engine.rulesets.d20.third_edition.version_2 import Attack, VictimsRoll
from tussle.engine.rulesets.dnd35 import escape, grapple, grappling, move, pins, stats
from tussle.engine.rulesets.dnd35.against_several import AgainstSeveral, by_id
from tussle.engine.rulesets.dnd35.game import RevisedThirdEdition
from tussle.engine.rulesets.dnd35.opposed import Opponent
from tussle.engine.rulesets.dnd35.positions import GRAPPLING, GRAPPLING_TARGET
from tussle.engine.rulesets.dnd35.sheet import Fighter, Ruling
from tussle.engine.rulesets.earlier_maneuvers import replacing

_IN_NO_PIN = InPosition([GRAPPLING], "{of} Grappling, and in no pin")


def _named_by_their_number(
    self: AgainstSeveral, ruling: Ruling, fighters: Sequence[Fighter]
) -> list[Opponent]:
    return [by_id(each) if len(fighters) > 1 else Opponent(each) for each in fighters]


class Stats(stats.Stats, kw_only=True):
    attacks: SavedAttacks[Attack] = []  # type: ignore[assignment]


class Grapple(grapple.Grapple, tag="grapple", kw_only=True):
    """Start a grapple or join one. It is refused against anyone who cannot be grappled."""

    def play(self, ruling: Ruling) -> Outcome:
        refuse_what_cannot_be_held(ruling, ruling[self.target])
        return super().play(ruling)


class Escape(escape.Escape, tag="escape", kw_only=True):
    """Beat the pinner to be grappling again, or beat every opponent to get free. No pinner can."""

    needs = (InPosition((GRAPPLING, PINNED, SWALLOWED), "{of} Grappling, Pinned or Swallowed"),)

    opponents = _named_by_their_number


class Move(move.Move, tag="move", kw_only=True):
    """Beat everyone else in the grapple to move all of it at half speed."""

    opponents = _named_by_their_number


class BreakPin(pins.BreakPin, tag="break_pin", kw_only=True):
    """Win a grapple check against a pinner in the same grapple. No other pinner can."""

    needs = (_IN_NO_PIN, pins.PINNING_SOMEONE)


class Draw(grappling.Draw, tag="draw", kw_only=True):
    """Spend a move action, and win a grapple check, to get a light weapon out. No pinner can."""

    needs = (_IN_NO_PIN, GRAPPLING_TARGET)


class Version2(VictimsRoll, RevisedThirdEdition):
    version = 2
    stats = Stats  # type: ignore[assignment]
    maneuvers = replacing(RevisedThirdEdition.maneuvers, Grapple, Escape, Move, BreakPin, Draw)

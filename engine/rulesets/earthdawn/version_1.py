"""What version 1 did otherwise. Fights that began under it go on under it, so none of this may change."""

from collections.abc import Collection
from functools import cached_property

from tussle.engine.api import FREE, InPosition, NextTurn, Penalty, PositionTable
from tussle.engine.rulesets.earlier_maneuvers import replacing
from tussle.engine.rulesets.earthdawn import attacks, combat_options, grappling
from tussle.engine.rulesets.earthdawn.actions import AttackAction
from tussle.engine.rulesets.earthdawn.game import Earthdawn
from tussle.engine.rulesets.earthdawn.positions import ABLE_TO_ACT, CLINCHED, GRAPPLED
from tussle.engine.rulesets.earthdawn.stats import HARRIED, KNOCKED_DOWN, Fighter, Ruling

_ABLE_TO_ACT = InPosition((FREE, GRAPPLED, CLINCHED), "{of} no worse than Clinched")


class Grapple(grappling.Grapple, tag="grapple", kw_only=True):
    __doc__ = grappling.Grapple.__doc__

    def takes_pry_bonus(self) -> bool:
        return False


class Attack(attacks.Attack, tag="attack", kw_only=True):
    __doc__ = attacks.Attack.__doc__

    def needs_movement(self, ruling: Ruling) -> bool:
        return False


class PryLoose(combat_options.PryLoose, tag="pry_loose", kw_only=True):
    __doc__ = combat_options.PryLoose.__doc__

    def needs_movement(self, ruling: Ruling) -> bool:
        return False


def _unmarked(penalty: Penalty) -> Penalty:
    position = penalty.reason.partition(" ")[0]
    return Penalty(position, penalty.effects) if position in ("Pinned", "Immobilized") else penalty


class Version1(Earthdawn):
    version = 1
    conditions = (HARRIED, KNOCKED_DOWN)
    out_of_the_fight = ()
    maneuvers = replacing(
        (kind for kind in Earthdawn.maneuvers if kind is not NextTurn), Grapple, Attack, PryLoose
    )

    @cached_property
    def positions_with_needs(self) -> PositionTable:
        """A holder's leave let the Immobilized do only what the Pinned could."""
        needs = [
            (_ABLE_TO_ACT if need in ABLE_TO_ACT else need).as_row(do)
            for do, kind in self.own_commands.items()
            for need in kind.needs or ()
        ]
        return self.positions.with_needs(needs)

    def check_hands(self, command: AttackAction, ruling: Ruling) -> None:
        """Only `grapple` refused a two-handed weapon."""

    def derive(self, ruling: Ruling) -> None:
        """`pinned_action_penalty` was not marked as a house rule."""
        super().derive(ruling)
        if ruling.options.pinned_action_penalty:
            for sheet in (each.sheet for each in ruling.fighters_affected):
                sheet.penalties = [_unmarked(each) for each in sheet.penalties]

    def leave(self, ruling: Ruling, fighter: Fighter) -> None:
        super().leave(ruling, fighter)
        ruling.scene.initiative = [who for who in ruling.scene.initiative if who != fighter.id]

    def restat(self, ruling: Ruling, fighter: Fighter, changed: Collection[str]) -> None:
        super().restat(ruling, fighter, changed)
        if fighter.stats.unconsciousness or fighter.stats.death:
            ruling.warn("Version 1 of the rules does not track unconsciousness or death.")

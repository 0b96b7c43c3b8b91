"""The game's declarations, and what it does around every command."""

from collections.abc import Sequence

from tussle.engine.api import Command, NextTurn
from tussle.engine.rulesets.d20.hit_points import DEAD, UNCONSCIOUS, hp_left
from tussle.engine.rulesets.d20.third_edition.damage import Adjust
from tussle.engine.rulesets.d20.third_edition.game import LICENCE, ROLL_TITLES, ThirdEdition
from tussle.engine.rulesets.d20.third_edition.modifiers import total
from tussle.engine.rulesets.d20.third_edition.sheet import (
    DISABLED,
    FLAT_FOOTED,
    HELPLESS,
    PRONE,
    STAGGERED,
    Options,
    Sheet,
)
from tussle.engine.rulesets.d20.turns import Initiative
from tussle.engine.rulesets.dnd35 import (
    attacks,
    escape,
    grapple,
    grappling,
    modifiers,
    move,
    other_actions,
    pins,
)
from tussle.engine.rulesets.dnd35.figures import FIGURES
from tussle.engine.rulesets.dnd35.headings import STAT_NAMES
from tussle.engine.rulesets.dnd35.positions import POSITIONS
from tussle.engine.rulesets.dnd35.sheet import Ruling
from tussle.engine.rulesets.dnd35.stats import Stats


class RevisedThirdEdition(ThirdEdition):
    name = "dnd35"
    title = "3.5 edition"
    version = 3
    credit = (
        f"After the System Reference Document v3.5, by Wizards of the Coast. {LICENCE} "
        "Tussle is not affiliated with Wizards of the Coast, or endorsed by it."
    )
    stats, sheet, options = Stats, Sheet, Options
    stat_names = STAT_NAMES
    positions = POSITIONS
    named_figures = FIGURES
    conditions = (PRONE, FLAT_FOOTED, HELPLESS, STAGGERED, DISABLED, UNCONSCIOUS, DEAD)
    roll_titles = ROLL_TITLES | {
        "touch": "the touch attack",
        "actor": "the check",
        "opponent": "the opposing check",
        "tiebreak": "to break the tie",
        "check": "Concentration",
    }
    maneuvers: Sequence[type[Command]] = (
        grapple.Grapple,
        grappling.Damage,
        pins.Pin,
        escape.Escape,
        attacks.Attack,
        attacks.Rake,
        grappling.Swallow,
        attacks.CutOut,
        move.Move,
        pins.BreakPin,
        grappling.Draw,
        grappling.UseWeapon,
        other_actions.Cast,
        grapple.Release,
        other_actions.Stand,
        other_actions.Act,
        Adjust,
        Initiative,
        NextTurn,
        other_actions.Override,
    )

    def permit(self, command: Command, ruling: Ruling) -> None:
        other_actions.refuse_the_helpless(command, ruling)
        super().permit(command, ruling)

    def end_round(self, ruling: Ruling) -> None:
        for fighter in ruling.fighters:
            pins.end_old_pins(ruling, fighter)
            fighter.sheet.has_raked = False
        super().end_round(ruling)

    def derive(self, ruling: Ruling) -> None:
        for fighter in ruling.fighters_affected:
            fighter.sheet.ac = fighter.stats.ac + total(modifiers.defense_changes(ruling, fighter))
            fighter.sheet.hp_left = hp_left(fighter)
            fighter.sheet.penalties = modifiers.penalties(ruling, fighter)

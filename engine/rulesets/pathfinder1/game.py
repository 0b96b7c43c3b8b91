"""The game's declarations, and what it does around every command."""

from collections.abc import Sequence

from tussle.engine.api import Command, NextTurn, Outcome, Penalty
from tussle.engine.rulesets.d20.hit_points import DEAD, UNCONSCIOUS, hp_left
from tussle.engine.rulesets.d20.third_edition.game import LICENCE, ROLL_TITLES, ThirdEdition
from tussle.engine.rulesets.d20.third_edition.modifiers import total
from tussle.engine.rulesets.d20.third_edition.sheet import DISABLED, FLAT_FOOTED, HELPLESS, PRONE, STAGGERED
from tussle.engine.rulesets.pathfinder1 import (
    aid,
    attacks,
    casting,
    escape,
    grapple,
    maintain,
    modifiers,
    other_actions,
    ropes,
)
from tussle.engine.rulesets.pathfinder1.figures import FIGURES
from tussle.engine.rulesets.pathfinder1.headings import STAT_NAMES
from tussle.engine.rulesets.pathfinder1.positions import POSITIONS
from tussle.engine.rulesets.pathfinder1.sheet import (
    INVISIBLE,
    STUNNED,
    TIED_UP,
    Fighter,
    Options,
    Ruling,
    Sheet,
)
from tussle.engine.rulesets.pathfinder1.stats import Stats


class Pathfinder(ThirdEdition):
    name = "pathfinder1"
    title = "Pathfinder 1e"
    version = 3
    credit = (
        f"After the Pathfinder Roleplaying Game Reference Document, by Paizo. {LICENCE} "
        "Tussle is not affiliated with Paizo, or endorsed by it."
    )
    stats, sheet, options = Stats, Sheet, Options
    stat_names = STAT_NAMES
    positions = POSITIONS
    named_figures = FIGURES
    conditions = (
        PRONE,
        FLAT_FOOTED,
        STUNNED,
        INVISIBLE,
        HELPLESS,
        TIED_UP,
        STAGGERED,
        DISABLED,
        UNCONSCIOUS,
        DEAD,
    )
    roll_titles = ROLL_TITLES | {"check": "the check", "escape": "to break free"}
    maneuvers: Sequence[type[Command]] = (
        grapple.Grapple,
        maintain.Maintain,
        escape.Escape,
        attacks.Attack,
        attacks.Rake,
        attacks.CutOut,
        aid.Aid,
        casting.Cast,
        ropes.TieUp,
        grapple.Release,
        other_actions.Stand,
        other_actions.Act,
        other_actions.Adjust,
        other_actions.Initiative,
        NextTurn,
        other_actions.Override,
    )

    def permit(self, command: Command, ruling: Ruling) -> None:
        other_actions.refuse_those_who_cannot(command, ruling)
        super().permit(command, ruling)

    def play(self, command: Command, ruling: Ruling) -> Outcome:
        outcome = command.play(ruling)
        for target in (ruling[who] for who in command.named("target") if command.do == "condition"):
            if TIED_UP not in target.conditions:  # The ropes have been cut.
                target.sheet.binder = None
        return outcome

    def leave(self, ruling: Ruling, fighter: Fighter) -> None:
        super().leave(ruling, fighter)
        aid.forget_help(ruling, fighter)

    def end_round(self, ruling: Ruling) -> None:
        for fighter in ruling.fighters:
            maintain.end_holds_not_maintained(ruling, fighter)
            aid.expire_help(ruling, fighter)
            fighter.sheet.has_raked = False
        super().end_round(ruling)

    def derive(self, ruling: Ruling) -> None:
        # The DC of ropes is shown once their binder is, who is in no hold with the tied.
        tied = [ruling[who] for who, each in ruling.state.combatants.items() if TIED_UP in each.conditions]
        for fighter in (*ruling.fighters_affected, *tied):
            stats, sheet = fighter.stats, fighter.sheet
            change = total(modifiers.defense_changes(ruling, fighter))
            sheet.ac, sheet.cmd = stats.ac + change, stats.cmd + change
            sheet.cmd_grapple = stats.cmd_grapple + total(modifiers.grapple_defense_changes(ruling, fighter))
            sheet.hp_left = hp_left(fighter)
            sheet.penalties = self.penalties(ruling, fighter)
            is_known = TIED_UP in fighter.conditions and not ropes.binder_of(ruling, fighter).hidden
            sheet.escape_dc = ropes.escape_dc(ruling, fighter).value if is_known else None

    def penalties(self, ruling: Ruling, fighter: Fighter) -> list[Penalty]:
        return modifiers.penalties(ruling, fighter) + aid.help_to_come(ruling, fighter)

"""Grappling by Pathfinder's second edition."""

from tussle.engine.api import Command, Initiative, Maneuver, Outcome, Penalty, Ruleset, TurnOrder, TurnRules
from tussle_pf2e.checks import attack_penalty
from tussle_pf2e.holds import HELD, POSITIONS, PRONE, end_turn
from tussle_pf2e.maneuvers import Escape, Grapple, NextTurn, Release, Shove, Stand, Strike, Trip
from tussle_pf2e.stats import Ruling, Sheet, Stats


class SecondEdition(Ruleset):
    name = "pf2e"
    title = "Pathfinder 2e"
    credit = (
        "Based on Pathfinder Player Core © 2023, Paizo Inc., under the ORC License. Paizo has no part in it."
    )
    stats, sheet, options, scene = Stats, Sheet, TurnRules, TurnOrder
    positions = POSITIONS
    maneuvers = (Grapple, Trip, Shove, Escape, Strike, Release, Stand, Initiative, NextTurn)
    conditions = (PRONE,)
    unit, units = "foot", "feet"

    def play(self, command: Command, ruling: Ruling) -> Outcome:
        if isinstance(command, Maneuver) and not command.out_of_turn:
            ruling[command.actor].sheet.turn_begun = True
        return command.play(ruling)

    def end_round(self, ruling: Ruling) -> None:
        for fighter in ruling.fighters:
            end_turn(ruling, fighter)
            fighter.sheet.turn_begun = False

    def derive(self, ruling: Ruling) -> None:
        for fighter in ruling.fighters:
            prone, repeated = PRONE in fighter.conditions, attack_penalty(fighter)
            fighter.sheet.penalties = [
                *[Penalty("off-guard", {"ac": -2})] * (prone or fighter.position in HELD),
                *[Penalty("prone", {"attack_rolls": -2})] * prone,
                *[Penalty(repeated.reason, {"attacks": repeated.value})] * bool(repeated.value),
            ]


RULESET = SecondEdition()

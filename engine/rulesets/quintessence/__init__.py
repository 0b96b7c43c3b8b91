"""Quintessence, where two teams push each other along a five-step track."""

from tussle.engine.api import Ruleset
from tussle.engine.rulesets.quintessence import outside, override, pressing, struggling, teams
from tussle.engine.rulesets.quintessence.positions import POSITIONS
from tussle.engine.rulesets.quintessence.stats import (
    DAZED,
    DISARMED,
    GRAPPLED,
    PRONE,
    SILENCED,
    SURRENDERED,
    Fighter,
    Options,
    Ruling,
    Sheet,
    Stats,
)


class Quintessence(Ruleset):
    name = "quintessence"
    title = "Quintessence"
    credit = "After the playtest grappling rules for Quintessence, from its designer's blog."
    stats = Stats
    options = Options
    sheet = Sheet
    positions = POSITIONS
    conditions = (GRAPPLED, DAZED, DISARMED, PRONE, SILENCED, SURRENDERED)
    automatic_conditions = {
        GRAPPLED: "Grappled comes and goes with a grapple. Use override to set a position"
    }
    unit = "foot"
    units = "feet"
    roll_titles = {"check": "a check", "reroll": "the lowest die again", "resist": "to resist"}
    maneuvers = (
        outside.Grapple,
        pressing.Advance,
        pressing.Damage,
        pressing.Daze,
        pressing.Disarm,
        pressing.Prone,
        pressing.Silence,
        pressing.Knockback,
        pressing.Move,
        pressing.Wound,
        pressing.Release,
        pressing.Cast,
        struggling.Recover,
        struggling.Surrender,
        outside.Join,
        outside.PullOff,
        outside.Attack,
        override.Override,
    )

    def leave(self, ruling: Ruling, fighter: Fighter) -> None:
        teams.withdraw(ruling, fighter)


RULESET = Quintessence()

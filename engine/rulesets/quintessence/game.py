"""Today's rules, put together."""

from collections.abc import Collection, Sequence

from tussle.engine.api import Command, NextTurn, Ruleset, StatNames, TurnOrder, named_figures
from tussle.engine.rulesets.quintessence import (
    casting,
    other_actions,
    outside,
    override,
    pressing,
    struggling,
    teams,
)
from tussle.engine.rulesets.quintessence.positions import POSITIONS, SUBJUGATED, WEAK
from tussle.engine.rulesets.quintessence.stats import (
    DAZED,
    DEAD,
    DISARMED,
    GRAPPLED,
    PRONE,
    SILENCED,
    SURRENDERED,
    UNCONSCIOUS,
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
    version = 2
    stats = Stats
    stat_names = StatNames(aliases={"HP": "hit_points"})
    options = Options
    sheet = Sheet
    scene = TurnOrder
    positions = POSITIONS
    conditions: Sequence[str] = (GRAPPLED, DAZED, DISARMED, PRONE, SILENCED, SURRENDERED, UNCONSCIOUS, DEAD)
    out_of_the_fight: Sequence[str] = (UNCONSCIOUS, DEAD)
    named_figures = (
        named_figures({"knockback": {"feet_per_strength": 5}}, least=0, most=100)
        | named_figures({"move": {"feet_from_neutral": 5, "speed_percent": 50}}, least=1, most=100)
        | named_figures({"wound": {"wounds": 1}}, least=1, most=10)
        # The source says that these two bring penalties, but not how large.
        | named_figures({DAZED: {"check": 0}, PRONE: {"check": 0}}, least=-20, most=0)
    )
    automatic_conditions = {
        GRAPPLED: "Grappled comes and goes with a grapple. Use override to set a position"
    }
    unit = "foot"
    units = "feet"
    roll_titles = {"check": "a check", "reroll": "the lowest die again", "resist": "to resist", "act": ""}
    maneuvers: Sequence[type[Command]] = (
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
        casting.Cast,
        struggling.Recover,
        struggling.Surrender,
        outside.Join,
        outside.PullOff,
        outside.Attack,
        other_actions.Act,
        other_actions.Initiative,
        NextTurn,
        other_actions.Adjust,
        override.Override,
    )

    def leave(self, ruling: Ruling, fighter: Fighter) -> None:
        teams.withdraw(ruling, fighter)

    def conditions_due(self, fighter: Fighter) -> Collection[str]:
        hit_points = fighter.stats.hit_points
        return [UNCONSCIOUS] if hit_points and fighter.damage >= hit_points else []

    def let_go(self, ruling: Ruling, fighter: Fighter) -> None:
        """Those who are behind are being held, and stay."""
        if fighter.position not in (WEAK, SUBJUGATED):
            teams.withdraw(ruling, fighter)

"""HiBRiD, where a grapple is scored like tennis: deuce, advantage, game."""

from collections.abc import Collection
from typing import Any

from tussle.engine.api import Ruleset
from tussle.engine.rulesets.hibrid import game, grappling, limbs, score
from tussle.engine.rulesets.hibrid.positions import HAS_GAME, POSITIONS, UNDER_GAME
from tussle.engine.rulesets.hibrid.stats import CONTROLLED, Fighter, Options, Ruling, Sheet, Stats


class Hibrid(Ruleset):
    name = "hibrid"
    title = "HiBRiD"
    credit = 'After "E Z Grappling" (2015), from the blog of HiBRiD\'s designer.'
    stats = Stats
    options = Options
    sheet = Sheet
    positions = POSITIONS
    conditions = (CONTROLLED,)
    roll_titles = {"actor": "", "opponent": ""}
    maneuvers = (
        grappling.Grapple,
        game.Control,
        game.Damage,
        game.Throw,
        grappling.Release,
        grappling.Override,
    )

    def leave(self, ruling: Ruling, fighter: Fighter) -> None:
        for opponent in ruling.opponents(fighter):
            ruling.part(fighter, opponent)
            score.end_lost_benefits(ruling, opponent)

    def restat(self, ruling: Ruling, fighter: Fighter, changed: Collection[str]) -> None:
        limbs.judge_limbs_again(ruling, fighter)

    def end_round(self, ruling: Ruling) -> None:
        for fighter in ruling.fighters:
            limbs.keep_damaging(ruling, fighter)
            fighter.sheet.dealt_damage = False

    def derive(self, ruling: Ruling) -> None:
        for fighter in ruling.fighters:
            fighter.sheet.actions = "involved" if fighter.position in (*HAS_GAME, *UNDER_GAME) else "standard"

    def describe(self, field: str, value: Any, was: Any) -> str | None:
        return f"{value} actions" if field == "actions" else super().describe(field, value, was)


RULESET = Hibrid()

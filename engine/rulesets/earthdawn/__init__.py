"""Earthdawn 4th edition, with grappling by Control successes."""

from collections.abc import Collection
from dataclasses import replace
from typing import Any

from tussle.engine.api import Command, Ruleset
from tussle.engine.rulesets.earthdawn import (
    combat_options,
    control,
    grappling,
    modifiers,
    other_actions,
    turns,
)
from tussle.engine.rulesets.earthdawn.headings import HEADINGS
from tussle.engine.rulesets.earthdawn.positions import POSITIONS
from tussle.engine.rulesets.earthdawn.stat_blocks import read_stat_blocks
from tussle.engine.rulesets.earthdawn.stats import (
    HARRIED,
    KNOCKED_DOWN,
    Fighter,
    Options,
    Ruling,
    Scene,
    Sheet,
    Stats,
)


class Earthdawn(Ruleset):
    name = "earthdawn"
    title = "Earthdawn"
    credit = 'After "Rules Variant 06 - Grappling", Panda Gaming Grove (2019), a fan variant for Earthdawn 4th edition.'
    stats = Stats
    stat_names = replace(HEADINGS, stat_blocks=read_stat_blocks)
    options = Options
    sheet = Sheet
    scene = Scene
    positions = POSITIONS
    conditions = (HARRIED, KNOCKED_DOWN)
    maneuvers = (
        grappling.Grapple,
        grappling.BreakFree,
        grappling.Escape,
        combat_options.PryLoose,
        combat_options.Drag,
        combat_options.CausePain,
        combat_options.TakeItem,
        combat_options.Takedown,
        other_actions.Attack,
        grappling.GrabAndBite,
        grappling.Release,
        grappling.Teleport,
        other_actions.Stand,
        other_actions.Test,
        turns.Initiative,
        grappling.Override,
    )

    def enter(self, ruling: Ruling, fighter: Fighter) -> None:
        self.restat(ruling, fighter, ("wounds", "items"))

    def leave(self, ruling: Ruling, fighter: Fighter) -> None:
        control.end_every_hold(ruling, fighter)
        ruling.scene.initiative = [who for who in ruling.scene.initiative if who != fighter.id]

    def restat(self, ruling: Ruling, fighter: Fighter, changed: Collection[str]) -> None:
        if "wounds" in changed:
            fighter.sheet.wounds = fighter.stats.wounds
        if "items" in changed:
            fighter.sheet.items = sorted(fighter.stats.items)
        for holder in control.holders(ruling, fighter):
            control.settle_position(ruling, holder, fighter)

    def end_round(self, ruling: Ruling) -> None:
        for fighter in ruling.fighters:
            ruling.lift(fighter, HARRIED)
            fighter.sheet.standard_actions = 0

    def derive(self, ruling: Ruling) -> None:
        modifiers.derive(ruling)

    def permit(self, command: Command, ruling: Ruling) -> None:
        turns.permit(command, ruling)

    def distance(self, ruling: Ruling, fighter: Fighter, opponent: Fighter, position: str) -> str | None:
        return control.distance(ruling, opponent, fighter, position)

    def describe(self, field: str, value: Any, was: Any) -> str | None:
        if field == "modifiers":  # The defenses are told as they now stand, not as a penalty.
            return super().describe(field, {kind: value[kind] for kind in modifiers.TESTS}, was)
        return super().describe(field, value, was)


RULESET = Earthdawn()

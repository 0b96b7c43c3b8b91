"""Naruto World: an attacker, a defender and grapple jutsu, played by post."""

from typing import Any

from tussle.engine.api import Command, Outcome, Ruleset, Waits
from tussle.engine.rulesets.naruto_world import clock, grapples, modifiers, turns
from tussle.engine.rulesets.naruto_world.headings import HEADINGS
from tussle.engine.rulesets.naruto_world.maneuvers import (
    blows,
    delays,
    escapes,
    holds,
    interrupts,
    openings,
    override,
    slams,
    submissions,
)
from tussle.engine.rulesets.naruto_world.positions import POSITIONS
from tussle.engine.rulesets.naruto_world.stats import (
    PRONE,
    UNCONSCIOUS,
    Fighter,
    Options,
    Ruling,
    Scene,
    Sheet,
    Stats,
)


class NarutoWorld(Ruleset):
    name = "naruto_world"
    title = "Naruto World"
    credit = "After the Grapple Taijutsu of Naruto World 3.2.7, a fan-made play-by-post game (anchorsify.github.io)."
    stats = Stats
    stat_names = HEADINGS
    options = Options
    sheet = Sheet
    scene = Scene
    positions = POSITIONS
    other_tables = {"A move that waits": Waits.stages}
    conditions = (PRONE, UNCONSCIOUS)
    roll_titles = {
        **dict.fromkeys(("stamina", "stamina_2", "other_stamina", "other_stamina_2"), "Stamina"),
        **dict.fromkeys(("athletics", "other_athletics"), "Athletics"),
        "attacker": "as attacker",
        "defender": "as defender",
        "interrupter": "to interrupt",
        "interrupted": "against the interrupt",
    }
    maneuvers = (
        openings.Grab,
        openings.DragonTakedown,
        openings.ShishiKeishi,
        blows.Attack,
        blows.Stand,
        blows.Headbutt,
        holds.Release,
        slams.Throw,
        holds.ArmLock,
        holds.LegLock,
        holds.HeadLock,
        holds.ChokeHold,
        submissions.JointLock,
        submissions.CompressionHold,
        slams.Suplex,
        submissions.Kurokumaken,
        slams.ToraRakka,
        holds.FullNelson,
        slams.CrashingGaruda,
        submissions.Washitsume,
        escapes.ShiftGrapple,
        escapes.BreakGrapple,
        escapes.EscapeGrapple,
        escapes.CounterThrow,
        interrupts.Reversal,
        interrupts.PressurePoint,
        interrupts.Pass,
        delays.Land,
        delays.Abort,
        clock.Initiative,
        override.Override,
    )

    def enter(self, ruling: Ruling, fighter: Fighter) -> None:
        fighter.sheet.count = clock.now(ruling, besides=fighter)

    def leave(self, ruling: Ruling, fighter: Fighter) -> None:
        grapples.end_all(ruling, fighter)

    def derive(self, ruling: Ruling) -> None:
        for fighter in ruling.fighters:
            modifiers.derive(ruling, fighter)
        Waits(ruling).derive()
        ruling.scene.next = first.id if (first := clock.next_up(ruling)) else None

    def permit(self, command: Command, ruling: Ruling) -> None:
        turns.permit(command, ruling)

    def play(self, command: Command, ruling: Ruling) -> Outcome:
        return turns.play(command, ruling)

    def describe(self, field: str, value: Any, was: Any) -> str | None:
        match field, value:
            case "locks", []:
                return "no locks on them"
            case "locks" | "pending" | "next", _:
                return None
            case "movement", _:
                return "no movement" if value == "none" else f"{value} movement"
            case "seals", _:
                return {"normal": "normal handseals", "doubled": "doubled Seal Speed"}.get(
                    value, "no handseals"
                )
        return super().describe(field, value, was)


RULESET = NarutoWorld()

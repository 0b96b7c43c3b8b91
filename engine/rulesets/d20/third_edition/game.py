"""The hooks that both games answer alike."""

from collections.abc import Collection
from typing import Any

from tussle.engine.api import Command, Figure, Ruleset, TurnOrder, counted, is_maneuver
from tussle.engine.rulesets.d20.hit_points import DEAD, UNCONSCIOUS
from tussle.engine.rulesets.d20.rolls import AnyFighter, AnyRuling
from tussle.engine.rulesets.d20.third_edition import damage, holds
from tussle.engine.rulesets.d20.third_edition.holds import PINNED, SWALLOWED
from tussle.engine.rulesets.d20.third_edition.round_damage import RoundDamage, round_damage

ROLL_TITLES = {
    "opportunity": "the attack of opportunity",
    "opportunity_confirm": "to confirm a critical hit",
    "opportunity_damage": "damage",
    "opportunity_critical_damage": "critical damage",
    "confirm": "to confirm a critical hit",
    "constrict": "constriction damage",
}
LICENCE = "It is Open Game Content, used under the Open Game License 1.0a, which ships with Tussle."


class ThirdEdition(Ruleset):
    scene = TurnOrder
    out_of_the_fight = (UNCONSCIOUS, DEAD)
    unit, units = "foot", "feet"

    def permit(self, command: Command, ruling: AnyRuling) -> None:
        if is_maneuver(command):
            for target in set(command.named("target")) - {command.actor}:
                holds.refuse_what_is_out_of_reach(ruling, ruling[command.actor], ruling[target])

    def end_round(self, ruling: AnyRuling) -> None:
        for due in round_damage(ruling):
            ruling.say(due.line)
            first, *others = due.dealers
            whose = (Figure("", 0, of=each) for each in others)
            rolled = damage.roll_damage(
                ruling, due.victim.id, self.roller_of(due), due.dice, *whose, decisive=False, owner=first
            )
            damage.deal(ruling, due.victim, rolled)

    def roller_of(self, due: RoundDamage) -> AnyFighter:
        return due.dealers[0]

    def conditions_due(self, fighter: AnyFighter) -> Collection[str]:
        return damage.conditions_due(fighter)

    def let_go(self, ruling: AnyRuling, fighter: AnyFighter) -> None:
        for opponent in holds.lost_on_falling(ruling, fighter):
            holds.end_hold(ruling, opponent, fighter)

    def leave(self, ruling: AnyRuling, fighter: AnyFighter) -> None:
        for opponent in ruling.opponents(fighter):
            holds.end_hold(ruling, opponent, fighter)

    def distance(
        self, ruling: AnyRuling, fighter: AnyFighter, opponent: AnyFighter, position: str
    ) -> str | None:
        now, track = fighter.position_against(opponent), self.positions.track
        if now not in track or position not in track or track.index(position) != track.index(now) + 1:
            return None
        if position == SWALLOWED and (opponent.hidden or not opponent.stats.swallow):
            return ""
        return "one grapple check" if position in (PINNED, SWALLOWED) else None

    def describe(self, field: str, value: Any, was: Any) -> str | None:
        if field == "hp_left" and value is not None:
            return counted(value, "hit point")
        return f"{field.upper()} {value}" if field in ("ac", "cmd") else None

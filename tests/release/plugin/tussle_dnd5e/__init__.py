"""5E compatible grappling: the saves of the 2024 rules or, as an option, the contests of 2014."""

from tussle.engine.api import Command, Outcome, Ruleset
from tussle_dnd5e.holds import GRAPPLED, INCAPACITATED, POSITIONS, PRONE, has_any, held_by
from tussle_dnd5e.maneuvers import Drag, Escape, Grapple, Release, Shove
from tussle_dnd5e.stats import Options, Ruling, Sheet, Stats

CREDIT = (
    "This work includes material from the System Reference Document 5.2 (“SRD 5.2”) by Wizards of the Coast LLC, "
    "available at https://www.dndbeyond.com/srd. The SRD 5.2 is licensed under the Creative Commons Attribution "
    "4.0 International License, available at https://creativecommons.org/licenses/by/4.0/legalcode. "
    "This work includes material taken from the System Reference Document 5.1 (“SRD 5.1”) by Wizards of the Coast "
    "LLC and available at https://dnd.wizards.com/resources/systems-reference-document. The SRD 5.1 is licensed "
    "under the Creative Commons Attribution 4.0 International License available at "
    "https://creativecommons.org/licenses/by/4.0/legalcode."
)


class FifthEdition(Ruleset):
    name = "dnd5e"
    title = "Fifth edition"
    credit = CREDIT
    stats, options, sheet = Stats, Options, Sheet
    positions = POSITIONS
    maneuvers = (Grapple, Shove, Escape, Release, Drag)
    conditions = (PRONE, *INCAPACITATED)
    unit, units = "foot", "feet"

    def permit(self, command: Command, ruling: Ruling) -> None:
        if isinstance(command, Grapple | Shove | Escape) and has_any(ruling[command.actor], INCAPACITATED):
            ruling.refuse(f"{ruling[command.actor]} is Incapacitated, and can take no action")

    def play(self, command: Command, ruling: Ruling) -> Outcome:
        outcome = command.play(ruling)
        for grappler in ruling.fighters:
            if has_any(grappler, INCAPACITATED):
                for held in held_by(ruling, grappler):
                    ruling.shift("freed", held, grappler)
        return outcome

    def end_round(self, ruling: Ruling) -> None:
        for fighter in ruling.fighters:
            fighter.sheet.movement_used = 0

    def derive(self, ruling: Ruling) -> None:
        for fighter in ruling.fighters:
            fighter.sheet.speed = 0 if fighter.position == GRAPPLED else fighter.stats.speed


RULESET = FifthEdition()

"""What Pathfinder's players call the stats, and the reader of its stat blocks."""

from dataclasses import replace

from tussle.engine.rulesets.d20.third_edition.stat_text.headings import HEADINGS
from tussle.engine.rulesets.pathfinder1.stat_blocks import read_stat_blocks

_ALIASES = {
    "Combat Maneuver Bonus": "cmb",
    "Combat Maneuver Defense": "cmd",
    "Grapple": "cmb_grapple",
    "Grapple CMB": "cmb_grapple",
    "Grapple CMD": "cmd_grapple",
    "CMD vs Grapple": "cmd_grapple",
    "Agile Maneuvers": "agile",
}

STAT_NAMES = replace(HEADINGS, aliases={**HEADINGS.aliases, **_ALIASES}, stat_blocks=read_stat_blocks)

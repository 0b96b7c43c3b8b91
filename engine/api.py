"""All that a plug-in ruleset imports. docs/building/plugins.md lists what keeps working of each."""

from msgspec import Meta, Struct

from tussle.engine.rules.commands import FAILURE, SUCCESS, Aimed, Command, InHold, Maneuver
from tussle.engine.rules.fighter import Fighter
from tussle.engine.rules.positions import Need, PositionTable, Shift
from tussle.engine.rules.rolls import Figure, Rolled
from tussle.engine.rules.ruleset import BaseOptions, BaseStats, NoScene, Ruleset
from tussle.engine.rules.ruling import Ruling
from tussle.engine.rules.secrecy import Aside
from tussle.engine.rules.stat_names import Meaning, StatBlock, StatNames
from tussle.engine.validation.field_types import (
    BOOKKEEPING,
    DERIVED,
    FOR_THE_OTHER,
    OPEN,
    OWN_STEP,
    Follows,
    Number,
    Who,
)
from tussle.events.dice import Dice
from tussle.events.facts import Outcome
from tussle.events.state import FREE

__all__ = [
    "BOOKKEEPING",
    "DERIVED",
    "FAILURE",
    "FOR_THE_OTHER",
    "FREE",
    "OPEN",
    "OWN_STEP",
    "SUCCESS",
    "Aimed",
    "Aside",
    "BaseOptions",
    "BaseStats",
    "Command",
    "Dice",
    "Fighter",
    "Figure",
    "Follows",
    "InHold",
    "Maneuver",
    "Meaning",
    "Meta",
    "Need",
    "NoScene",
    "Number",
    "Outcome",
    "PositionTable",
    "Rolled",
    "Ruleset",
    "Ruling",
    "Shift",
    "StatBlock",
    "StatNames",
    "Struct",
    "Who",
]

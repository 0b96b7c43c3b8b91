"""All that a game imports, built in or plugged in. What the manual names of each keeps working."""

from msgspec import Meta, Struct

from tussle.engine.play.legality import check_needs
from tussle.engine.rules.commands import FAILURE, PENDING, SUCCESS, Aimed, Command, InHold, Maneuver
from tussle.engine.rules.fighter import Fighter, Penalty
from tussle.engine.rules.pasted_text import pasted_lines
from tussle.engine.rules.positions import ANY_POSITION, InPosition, Need, PositionTable, Shift
from tussle.engine.rules.rolls import Figure, Rolled, Steps
from tussle.engine.rules.ruleset import BaseOptions, BaseStats, NoScene, Ruleset
from tussle.engine.rules.ruling import Ruling
from tussle.engine.rules.secrecy import Aside
from tussle.engine.rules.stat_names import Doubt, Meaning, Reading, StatBlock, StatNames
from tussle.engine.rules.waiting import Wait, WaitingScene, Waits
from tussle.engine.validation.field_types import (
    BOOKKEEPING,
    DERIVED,
    FOR_THE_OTHER,
    OPEN,
    OWN_STEP,
    Count,
    Follows,
    Name,
    Number,
    Positive,
    Text,
    Who,
    same_as,
)
from tussle.engine.validation.refusals import InvalidError
from tussle.events.dice import Dice, Faces
from tussle.events.facts import Outcome
from tussle.events.state import FREE, Fields
from tussle.projections.wording import counted, listed, spaced, titled

__all__ = [
    "ANY_POSITION",
    "BOOKKEEPING",
    "DERIVED",
    "FAILURE",
    "FOR_THE_OTHER",
    "FREE",
    "OPEN",
    "OWN_STEP",
    "PENDING",
    "SUCCESS",
    "Aimed",
    "Aside",
    "BaseOptions",
    "BaseStats",
    "Command",
    "Count",
    "Dice",
    "Doubt",
    "Faces",
    "Fields",
    "Fighter",
    "Figure",
    "Follows",
    "InHold",
    "InPosition",
    "InvalidError",
    "Maneuver",
    "Meaning",
    "Meta",
    "Name",
    "Need",
    "NoScene",
    "Number",
    "Outcome",
    "Penalty",
    "PositionTable",
    "Positive",
    "Reading",
    "Rolled",
    "Ruleset",
    "Ruling",
    "Shift",
    "StatBlock",
    "StatNames",
    "Steps",
    "Struct",
    "Text",
    "Wait",
    "WaitingScene",
    "Waits",
    "Who",
    "check_needs",
    "counted",
    "listed",
    "pasted_lines",
    "same_as",
    "spaced",
    "titled",
]

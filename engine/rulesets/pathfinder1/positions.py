"""The three holds, each from both ends. The shifts are those of whoever is held."""

from tussle.engine.api import FREE, InPosition, PositionTable, Shift
from tussle.engine.rulesets.d20.third_edition.holds import GRAPPLED, PINNED, PINNING, SWALLOWED, SWALLOWING

CONTROLLING = "controlling"
HELD = (GRAPPLED, PINNED)
HOLDING = (CONTROLLING, PINNING)

POSITIONS = PositionTable(
    {
        SWALLOWED: "{combatant} is Swallowed by {opponent}",
        PINNED: "{combatant} is Pinned by {opponent}",
        PINNING: "{combatant} pins {opponent}",
        GRAPPLED: "{combatant} is Grappled by {opponent}",
        CONTROLLING: "{combatant} controls the grapple with {opponent}",
        SWALLOWING: "{combatant} has swallowed {opponent}",
        FREE: "{combatant} is free of {opponent}",
    },
    [
        Shift("grapple", FREE, GRAPPLED),
        Shift("pin", GRAPPLED, PINNED),
        Shift("swallow", HELD, SWALLOWED),
        Shift("reverse", HELD, CONTROLLING),
        Shift("escape", HELD, FREE),
        Shift("escape", SWALLOWED, GRAPPLED),
        Shift("cut_out", SWALLOWED, FREE),
        Shift("release", HELD, FREE),
        Shift("lapse", HELD, FREE),
        Shift("tie_up", HELD, FREE),
    ],
    mirrors={CONTROLLING: GRAPPLED, PINNING: PINNED, SWALLOWING: SWALLOWED},
    track=(SWALLOWING, PINNING, CONTROLLING, GRAPPLED, PINNED, SWALLOWED),
)

ABLE_TO_ACT = InPosition((FREE, GRAPPLED, *HOLDING, SWALLOWING), "{of} neither Pinned nor Swallowed")
HOLDING_TARGET = InPosition(HOLDING, "{of} in control of {against}", against="target")

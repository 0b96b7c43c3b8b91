"""The five-step track, and the needs that several maneuvers share."""

from tussle.engine.api import FREE, InPosition, PositionTable, Shift

FULL_CONTROL, STRONG, NEUTRAL, WEAK, SUBJUGATED = "full_control", "strong", "neutral", "weak", "subjugated"
TRACK = (FULL_CONTROL, STRONG, NEUTRAL, WEAK, SUBJUGATED)


def join_at(position: str) -> str:
    return f"join_at_{position}"


POSITIONS = PositionTable(
    {
        FULL_CONTROL: "{combatant} has Full Control of {opponent}",
        STRONG: "{combatant} is in Strong Position against {opponent}",
        NEUTRAL: "{combatant} is Neutral with {opponent}",
        WEAK: "{combatant} is in Weak Position against {opponent}",
        SUBJUGATED: "{combatant} is Subjugated by {opponent}",
        FREE: "{combatant} is free of {opponent}",
    },
    [
        Shift("grapple", FREE, NEUTRAL),
        Shift("advance", NEUTRAL, STRONG),
        Shift("advance", STRONG, FULL_CONTROL),
        Shift("recover", SUBJUGATED, WEAK),
        Shift("recover", WEAK, NEUTRAL),
        *(Shift(join_at(position), FREE, position) for position in TRACK),
        Shift("leave", TRACK, FREE),
    ],
    mirrors={FULL_CONTROL: SUBJUGATED, STRONG: WEAK, NEUTRAL: NEUTRAL},
    phrases={FULL_CONTROL: "in Full Control", FREE: "free"},
)

AHEAD = InPosition((FULL_CONTROL, STRONG), "{of} Strong or in Full Control")
NOT_BEHIND = InPosition((FULL_CONTROL, STRONG, NEUTRAL), "{of} Neutral or better")
BEHIND = InPosition((WEAK, SUBJUGATED), "{of} Weak or Subjugated")
AGAINST_TARGET = InPosition(TRACK, "{against} on the other team", against="target")
OUTSIDE = InPosition((FREE,), "{of} outside any grapple")
TARGET_INSIDE = InPosition(TRACK, "{of} in a grapple", of="target")

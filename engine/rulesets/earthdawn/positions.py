"""The four holds, and the needs that several maneuvers share."""

from tussle.engine.api import FREE, InPosition, PositionTable, Shift

GRAPPLED, CLINCHED, PINNED, IMMOBILIZED = "grappled", "clinched", "pinned", "immobilized"
LADDER = (FREE, GRAPPLED, CLINCHED, PINNED, IMMOBILIZED)
HELD = LADDER[1:]

POSITIONS = PositionTable(
    {
        IMMOBILIZED: "{combatant} is Immobilized by {opponent}",
        PINNED: "{combatant} is Pinned by {opponent}",
        CLINCHED: "{combatant} is Clinched by {opponent}",
        GRAPPLED: "{combatant} is Grappled by {opponent}",
        FREE: "{combatant} is free of {opponent}",
    },
    [
        Shift("tighten", FREE, GRAPPLED),
        Shift("tighten", GRAPPLED, CLINCHED),
        Shift("tighten", CLINCHED, PINNED),
        Shift("tighten", PINNED, IMMOBILIZED),
        Shift("loosen", IMMOBILIZED, PINNED),
        Shift("loosen", PINNED, CLINCHED),
        Shift("loosen", CLINCHED, GRAPPLED),
        Shift("loosen", GRAPPLED, FREE),
    ],
)

ABLE_TO_ACT = (
    InPosition((FREE, GRAPPLED, CLINCHED), "{of} no worse than Clinched, or allowed to act"),
    InPosition((PINNED, IMMOBILIZED), "{of} allowed to act", when=lambda move: move.allowed),
)
ABLE_TO_STRUGGLE = (
    InPosition((FREE, GRAPPLED, CLINCHED, PINNED), "{of} no worse than Pinned, or allowed to act"),
    InPosition((IMMOBILIZED,), "{of} allowed to act", when=lambda move: move.allowed),
)
HELD_BY_TARGET = InPosition(HELD, "{of} held by {against}", of="actor", against="target")
HOLDING_TARGET = InPosition(HELD, "{of} held by {against}", of="target", against="actor")

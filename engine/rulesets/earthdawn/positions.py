"""The four holds, and which of them each maneuver needs."""

from tussle.engine.api import FREE, Need, PositionTable, Shift

GRAPPLED, CLINCHED, PINNED, IMMOBILIZED = "grappled", "clinched", "pinned", "immobilized"
LADDER = (FREE, GRAPPLED, CLINCHED, PINNED, IMMOBILIZED)
HELD = LADDER[1:]

_ACTIONS = ("grapple", "pry_loose", "cause_pain", "take_item", "takedown", "attack", "grab_and_bite", "stand")
_STRUGGLES = ("break_free", "release")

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
        # What the actor's own position leaves open.
        Need(_ACTIONS, (FREE, GRAPPLED, CLINCHED), "{of} no worse than Clinched"),
        Need(_STRUGGLES, (FREE, GRAPPLED, CLINCHED, PINNED), "{of} no worse than Pinned, or allowed to act"),
        Need(_STRUGGLES, (IMMOBILIZED,), "{of} allowed to act", when=lambda move: move.allowed),
        Need(("escape",), (GRAPPLED,), "{of} Grappled and no worse"),
        Need(("drag",), (FREE,), "{of} free to move"),
        # The hold between the two.
        Need(("break_free", "escape"), HELD, "{of} held by {against}", of="actor", against="target"),
        Need(("takedown", "release"), HELD, "{of} held by {against}", of="target", against="actor"),
        Need(("drag",), (GRAPPLED, CLINCHED), "{of} Grappled or Clinched", of="target", against="actor"),
        Need(("cause_pain",), (CLINCHED, PINNED, IMMOBILIZED), "{of} Clinched", of="target", against="actor"),
        Need(("take_item",), (PINNED, IMMOBILIZED), "{of} Pinned", of="target", against="actor"),
        Need(("pry_loose",), HELD, "{of} held by {against}", of="ally", against="target"),
    ],
)

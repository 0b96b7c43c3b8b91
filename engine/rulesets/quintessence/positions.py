"""The five-step track, and where on it each maneuver can be tried."""

from tussle.engine.api import FREE, Need, PositionTable, Shift

FULL_CONTROL, STRONG, NEUTRAL, WEAK, SUBJUGATED = "full_control", "strong", "neutral", "weak", "subjugated"
TRACK = (FULL_CONTROL, STRONG, NEUTRAL, WEAK, SUBJUGATED)

_AHEAD = (FULL_CONTROL, STRONG)
_NOT_BEHIND = (*_AHEAD, NEUTRAL)
_CONDITIONS = ("daze", "disarm", "prone", "silence")
_BASICS = ("damage", "move", "release")
_INSIDE = ("advance", *_BASICS, *_CONDITIONS, "knockback", "wound", "cast", "recover", "surrender")
_INTERVENTIONS = ("join", "pull_off", "attack")
_TO_CAST = "{of} in Full Control for a greater spell, at least Neutral for a lesser, or Weak for a reflexive"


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
        # In a grapple.
        Need(("advance",), (STRONG, NEUTRAL), "{of} Neutral or Strong"),
        Need(_BASICS, _NOT_BEHIND, "{of} Neutral or better"),
        Need(_CONDITIONS, _AHEAD, "{of} Strong or in Full Control"),
        Need(("knockback",), (STRONG,), "{of} Strong"),
        Need(("wound",), (FULL_CONTROL,), "{of} in Full Control"),
        Need(("cast",), (FULL_CONTROL,), _TO_CAST),
        Need(("cast",), (STRONG, NEUTRAL), _TO_CAST, when=lambda spell: spell.action != "greater"),
        Need(("cast",), (WEAK,), _TO_CAST, when=lambda spell: spell.action == "reflexive"),
        Need(("recover", "surrender"), (WEAK, SUBJUGATED), "{of} Weak or Subjugated"),
        Need(_INSIDE, TRACK, "{against} on the other team", against="target"),
        # From outside.
        Need(("grapple", *_INTERVENTIONS), (FREE,), "{of} outside any grapple"),
        Need(("grapple",), (FREE,), "{of} outside any grapple (Join enters one)", of="target"),
        Need(_INTERVENTIONS, TRACK, "{of} in a grapple", of="target"),
    ],
    mirrors={FULL_CONTROL: SUBJUGATED, STRONG: WEAK, NEUTRAL: NEUTRAL},
    phrases={FULL_CONTROL: "in Full Control", FREE: "free"},
)

"""Attacker and defender, and the needs that moves share."""

from tussle.engine.api import FREE, InPosition, PositionTable, Shift

ATTACKER, DEFENDER = "attacker", "defender"

POSITIONS = PositionTable(
    {
        DEFENDER: "{combatant} is the defender, held by {opponent}",
        ATTACKER: "{combatant} is the attacker, holding {opponent}",
        FREE: "The grapple between {combatant} and {opponent} ends",
    },
    [
        Shift("grab", FREE, ATTACKER),
        Shift("swap", ATTACKER, DEFENDER),
        Shift("swap", DEFENDER, ATTACKER),
        Shift("end", (ATTACKER, DEFENDER), FREE),
    ],
    mirrors={ATTACKER: DEFENDER},
)

OUTSIDE = InPosition((FREE,), "{of} outside any grapple")
AS_ATTACKER = InPosition((ATTACKER,), "{of} to be the attacker", against="target")
AS_DEFENDER = InPosition((DEFENDER,), "{of} to be the defender", against="target")

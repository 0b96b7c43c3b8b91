"""Attacker and defender, which of them each move needs, and the stages of a move that waits."""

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

DECLARED, AWAITING_ANSWER, DELAYED, OVER = "declared", "awaiting_answer", "delayed", "over"

WAIT = PositionTable(
    {
        DECLARED: "is declared",
        AWAITING_ANSWER: "waits for {opponent} to interrupt or pass",
        DELAYED: "waits for {combatant} to land it",
        OVER: "no longer waits",
    },
    [
        Shift("offer_interrupt", DECLARED, AWAITING_ANSWER),
        Shift("go_ahead", AWAITING_ANSWER, DECLARED),
        Shift("stop", AWAITING_ANSWER, OVER),
        Shift("delay", DECLARED, DELAYED),
        Shift("land", DELAYED, OVER),
        Shift("abort", DELAYED, OVER),
        Shift("lapse", (AWAITING_ANSWER, DELAYED), OVER),
    ],
    start=DECLARED,
)

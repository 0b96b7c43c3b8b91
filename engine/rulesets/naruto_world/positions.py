"""Attacker and defender, which of them each move needs, and the stages of a move that waits."""

from typing import get_args

from tussle.engine.api import FREE, Need, PositionTable, Shift
from tussle.engine.rulesets.naruto_world.stats import AttackersJutsu

ATTACKER, DEFENDER = "attacker", "defender"

_OPENINGS = ("grab", "dragon_takedown", "shishi_keishi")
_ATTACKERS = (*get_args(AttackersJutsu), "release", "pressure_point")
_DEFENDERS = ("shift_grapple", "break_grapple", "escape_grapple", "counter_throw", "reversal")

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
        Need(_OPENINGS, (FREE,), "{of} outside any grapple"),
        Need(_ATTACKERS, (ATTACKER,), "{of} to be the attacker", against="target"),
        Need(_DEFENDERS, (DEFENDER,), "{of} to be the defender", against="target"),
        Need(("headbutt",), (ATTACKER, DEFENDER), "{of} in a grapple with {against}", against="target"),
    ],
    mirrors={ATTACKER: DEFENDER},
)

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

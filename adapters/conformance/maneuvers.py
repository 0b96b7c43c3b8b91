"""What must hold of any legal maneuver. Each is tried on the side, and changes nothing."""

import random
from collections import Counter

from tussle.adapters.conformance.breach import BreachError, require, require_same
from tussle.adapters.conformance.laws import PURE
from tussle.engine.dice.fair import FairDice
from tussle.engine.dice.source import DiceSource
from tussle.engine.odds.chances import Odds, work_out
from tussle.engine.play.decide import decide
from tussle.engine.play.gm_commands import commands_of
from tussle.engine.rules.commands import every_roll_name
from tussle.engine.rules.fact_writer import Decided
from tussle.engine.rules.ruleset import Ruleset
from tussle.engine.validation.refusals import RefusalError
from tussle.events import facts
from tussle.events.state import Fields, State

_PLAYS = 100
_DEVIATIONS = 4.5


def check_play(rules: Ruleset, state: State, command: Fields, source: random.Random) -> dict[str, int]:
    """It is accepted, declares its rolls, and goes the same way with the same dice. Gives each roll's result."""
    secret = source.randbytes(32)
    first, again = (_played(rules, state, command, secret) for _ in range(2))
    require_same(first.facts, again.facts, f"The same command and dice came out in two ways. {PURE}")
    kind = commands_of(rules)[command["do"]]
    declared = every_roll_name(kind, state.combatants)
    rolls = {fact.name or "": fact.result or 0 for fact in first.facts if isinstance(fact, facts.DiceRolled)}
    for name in rolls:
        require(name in declared, f"{command['do']} rolls {name!r}, which is not in its roll_names.")
    return rolls


def check_odds(rules: Ruleset, state: State, command: Fields, source: random.Random) -> None:
    odds = _odds(rules, state, command)
    if odds.success is None:
        return
    ends = [_played(rules, state, command, source.randbytes(32)) for _ in range(_PLAYS)]
    seen = {"success": (odds.success, sum(end.facts[-1].outcome == "success" for end in ends))}
    for who, chances in odds.positions.items():
        positions = Counter(end.after.combatants[who].position for end in ends)
        seen |= {
            f"{who} ending {name}": (chances.get(name, 0), positions[name]) for name in (*chances, *positions)
        }
    for what, (chance, times) in seen.items():
        require(
            abs(times - chance * _PLAYS) <= _DEVIATIONS * (_PLAYS * chance * (1 - chance)) ** 0.5 + 2,
            f"The odds of {what} are given as {chance:.0%}, but it came in {times} of {_PLAYS} plays. Odds need "
            "rules that go by thresholds, a roll that matters to be decisive, and no position changed in derive.",
        )


def _played(rules: Ruleset, state: State, command: Fields, secret: bytes) -> Decided:
    try:
        return decide(rules, state, command, DiceSource(FairDice(secret, 1)))
    except RefusalError as refusal:
        raise BreachError(
            f"A legal option was refused: {refusal.message} Every refusal must come before the first roll."
        ) from refusal


def _odds(rules: Ruleset, state: State, command: Fields) -> Odds:
    work = work_out(rules, state, command)
    try:
        while True:
            next(work)
    except StopIteration as done:
        odds: Odds = done.value
        return odds

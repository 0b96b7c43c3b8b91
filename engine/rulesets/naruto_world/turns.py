"""What holds for every command: who may act at all, and what follows once they have."""

from tussle.engine.api import Command, Maneuver, Outcome, Wait, Waits, titled
from tussle.engine.rulesets.naruto_world import clock
from tussle.engine.rulesets.naruto_world.costs import collapse_if_spent
from tussle.engine.rulesets.naruto_world.figures import Cost
from tussle.engine.rulesets.naruto_world.maneuvers.delays import EndOfDelay
from tussle.engine.rulesets.naruto_world.maneuvers.interrupts import Answer, Pass
from tussle.engine.rulesets.naruto_world.moves import check_known, check_waiting, lapse_the_impossible
from tussle.engine.rulesets.naruto_world.stats import Fighter, Ruling, awake


def permit(command: Command, ruling: Ruling) -> None:
    if not isinstance(command, Maneuver) or command.by_fiat:
        return
    actor = ruling[command.actor]
    if not awake(actor) and not isinstance(command, Pass):
        ruling.refuse(f"{actor} is Unconscious, and can make no move")
    first = _holding_up(ruling, actor, delays_too=not isinstance(command, Answer | EndOfDelay))
    if first and not (isinstance(command, Answer) and command.answers(first)):
        ruling.refuse(f"{actor} cannot use {titled(command.do)} while {first.in_words}")
    if not isinstance(command, Pass | EndOfDelay):
        check_known(ruling, actor, command.do)
    if isinstance(command, Answer | EndOfDelay):
        check_waiting(ruling, command, delayed=isinstance(command, EndOfDelay))


def _holding_up(ruling: Ruling, fighter: Fighter, *, delays_too: bool) -> Wait | None:
    """An unanswered move holds up both parties, and a Delay only its maker."""
    for wait in Waits(ruling).involving(fighter):
        if not wait.delayed or (delays_too and wait.maker is fighter):
            return wait
    return None


def play(command: Command, ruling: Ruling) -> Outcome:
    if isinstance(command, Maneuver) and not command.by_fiat:
        ruling.cost = Cost()._asdict()
    began = clock.now(ruling)
    outcome = command.play(ruling)
    for fighter in ruling.fighters:
        collapse_if_spent(ruling, fighter)
    lapse_the_impossible(ruling)
    passed = max(clock.now(ruling) - began, 0)
    for fighter in ruling.fighters:
        clock.breathe(ruling, fighter, passed)
    return outcome

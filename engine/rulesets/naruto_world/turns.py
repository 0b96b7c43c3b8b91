"""What holds for every command: who may act at all, and what follows once they have."""

from tussle.engine.api import Command, Maneuver, Outcome, titled
from tussle.engine.rulesets.naruto_world import clock, waiting
from tussle.engine.rulesets.naruto_world.answers import Answer, Interrupt, Pass, Resolution
from tussle.engine.rulesets.naruto_world.costs import Cost, collapse_if_spent
from tussle.engine.rulesets.naruto_world.moves import check_known, lapse_the_impossible
from tussle.engine.rulesets.naruto_world.positions import AWAITING_ANSWER, DELAYED
from tussle.engine.rulesets.naruto_world.stats import Ruling, awake


def permit(command: Command, ruling: Ruling) -> None:
    if not isinstance(command, Maneuver) or command.by_fiat:
        return
    actor = ruling[command.actor]
    if not awake(actor) and not isinstance(command, Pass):
        ruling.refuse(f"{actor} is Unconscious, and can make no move")
    stages = (AWAITING_ANSWER,) if isinstance(command, Resolution) else (AWAITING_ANSWER, DELAYED)
    first = waiting.holding_up(ruling, actor, *stages)
    if first and not (isinstance(command, Answer) and command.answers(first)):
        ruling.refuse(f"{actor} cannot use {titled(command.do)} while {waiting.in_words(ruling, first)}")
    if isinstance(command, Interrupt) or not isinstance(command, Resolution):
        check_known(ruling, actor, command.do)
    if isinstance(command, Resolution):
        command.check_due(ruling)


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

"""A command that is legal, and all that follows from it."""

from tussle.engine.play.rest_of_the_fight.knockouts import follow_thresholds
from tussle.engine.play.rest_of_the_fight.turns import keep_order_of_turns
from tussle.engine.rules.commands import Command
from tussle.engine.rules.ruling import AnyRuling
from tussle.events.facts import Outcome


def carry_out(command: Command, ruling: AnyRuling) -> Outcome:
    outcome = ruling.rules.play(command, ruling)
    follow_thresholds(ruling)
    keep_order_of_turns(ruling)
    for name, value in ruling.house_rules_used.items():
        ruling.say(f"By a house rule, {name} is {value}, not {ruling.rules.named_figures[name].usual}.")
    return outcome

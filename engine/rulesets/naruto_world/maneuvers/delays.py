"""The two ends of a Delay: the move lands, or is given up."""

from collections.abc import Sequence

from tussle.engine.api import ANY_POSITION, SUCCESS, InHold, Outcome, Wait
from tussle.engine.rulesets.naruto_world import clock
from tussle.engine.rulesets.naruto_world.checks import CHECK
from tussle.engine.rulesets.naruto_world.exchange import HARM, Exchange
from tussle.engine.rulesets.naruto_world.moves import waiting_for
from tussle.engine.rulesets.naruto_world.stats import Fighter, Ruling


class EndOfDelay(InHold, kw_only=True):
    """Its target is the move's."""

    @classmethod
    def likely_targets(cls, ruling: Ruling, actor: Fighter) -> Sequence[Fighter]:
        return [ruling[who] for who in waiting_for(ruling, actor, delayed=True)]

    def wait(self, ruling: Ruling) -> Wait:
        return waiting_for(ruling, ruling[self.actor], delayed=True)[self.target]


class Land(EndOfDelay, tag="land", kw_only=True):
    """Carry out your move that was waiting for its Delay."""

    needs = ANY_POSITION
    roll_names = (*CHECK, *HARM)

    def announce(self, ruling: Ruling) -> str:
        return f"{self.wait(ruling)} comes to the end of its Delay."

    def play(self, ruling: Ruling) -> Outcome:
        exchange = Exchange.between(ruling, self.actor, self.target)
        return self.wait(ruling).go_ahead(self, lambda move: move.carry_out(exchange))


class Abort(EndOfDelay, tag="abort", kw_only=True):
    """Give up a Crashing Garuda during its Delay, and act again just after whoever is next."""

    needs = ANY_POSITION

    def announce(self, ruling: Ruling) -> str:
        return f"{self.wait(ruling)} is aborted."

    def play(self, ruling: Ruling) -> Outcome:
        actor, wait = ruling[self.actor], self.wait(ruling)
        if not wait.move.can_be_aborted:
            ruling.refuse(f"{wait} cannot be aborted")
        wait.stop()
        first = clock.next_up(ruling, besides=actor)
        if first and (earlier := first.sheet.count + 1 - actor.sheet.count) < 0:
            clock.advance(ruling, actor, earlier)
        return SUCCESS

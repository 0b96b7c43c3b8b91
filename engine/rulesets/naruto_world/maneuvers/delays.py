"""The two ends of a move that waits for its maker: it lands, or is given up."""

from collections.abc import Sequence

from tussle.engine.api import ANY_POSITION, SUCCESS, DiceMode, InHold, Outcome, Wait
from tussle.engine.rulesets.naruto_world import clock
from tussle.engine.rulesets.naruto_world.checks import CHECK, CONTEST
from tussle.engine.rulesets.naruto_world.costs import STAMINA
from tussle.engine.rulesets.naruto_world.exchange import HARM, Exchange
from tussle.engine.rulesets.naruto_world.stats import Fighter, Ruling
from tussle.engine.rulesets.naruto_world.waits import open_waits, to_land


class EndOfDelay(InHold, kw_only=True):
    """Its target is the move's."""

    @classmethod
    def likely_targets(cls, ruling: Ruling, actor: Fighter) -> Sequence[Fighter]:
        due = [each.target for each in open_waits(ruling, actor) if each.handed_back and each.maker is actor]
        return due[:1] or [ruling[who] for who in to_land(ruling, actor)]

    def wait(self, ruling: Ruling) -> Wait:
        return to_land(ruling, ruling[self.actor])[self.target]


class Land(EndOfDelay, tag="land", kw_only=True):
    """Carry out your move that was waiting for its Delay, or for your dice."""

    needs = ANY_POSITION
    roll_names = (*CHECK, *HARM, *STAMINA, *CONTEST)
    can_be_banned = False

    def possible_rolls(self) -> Sequence[str]:
        """The rest come only with a move that was handed back."""
        return (*CHECK, *HARM)

    def inherited_dice(self, ruling: Ruling) -> DiceMode | None:
        actor = ruling[self.actor]
        target = self.target or next((each.id for each in self.likely_targets(ruling, actor)), "")
        return wait.dice if (wait := to_land(ruling, actor).get(target)) else None

    def announce(self, ruling: Ruling) -> str:
        wait = self.wait(ruling)
        return f"{wait} comes to the end of its Delay." if wait.delayed else f"{wait} goes ahead."

    def play(self, ruling: Ruling) -> Outcome:
        exchange, wait = Exchange.between(ruling, self.actor, self.target), self.wait(ruling)
        if wait.handed_back:
            return wait.go_ahead(self, lambda move: move.make(exchange))
        due, first = (
            exchange.actor.sheet.delays_end.pop(self.target, None),
            clock.next_up(ruling, exchange.actor),
        )
        if due is not None and first and first.sheet.count < due:
            ruling.warn(
                f"The Delay runs to count {due}, and {first} acts before that, at {first.sheet.count}."
            )
        return wait.go_ahead(self, lambda move: move.carry_out(exchange))


class Abort(EndOfDelay, tag="abort", kw_only=True):
    """Give up a Crashing Garuda during its Delay, and act again just after whoever is next."""

    needs = ANY_POSITION

    def announce(self, ruling: Ruling) -> str:
        return f"{self.wait(ruling)} is aborted."

    def play(self, ruling: Ruling) -> Outcome:
        actor, wait = ruling[self.actor], self.wait(ruling)
        if not (wait.delayed and wait.move.can_be_aborted):
            ruling.refuse(f"{wait} cannot be aborted")
        wait.stop()
        first = clock.next_up(ruling, besides=actor)
        if first and (earlier := first.sheet.count + 1 - actor.sheet.count) < 0:
            clock.advance(ruling, actor, earlier)
        return SUCCESS

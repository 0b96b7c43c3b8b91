"""The defender's interrupt."""

from tussle.engine.api import (
    SUCCESS,
    Outcome,
    Waits,
    titled,
)
from tussle.engine.rulesets.naruto_world import grapples
from tussle.engine.rulesets.naruto_world.checks import CHECK, CONTEST
from tussle.engine.rulesets.naruto_world.costs import STAMINA
from tussle.engine.rulesets.naruto_world.exchange import HARM, Exchange
from tussle.engine.rulesets.naruto_world.figures import Cost, percent_of, price_of
from tussle.engine.rulesets.naruto_world.maneuvers.answers import (
    Answer,
    fail_to_stop,
    stop_move,
    wins_contest,
)
from tussle.engine.rulesets.naruto_world.moves import Move, after_delay, can_interrupt, check_known
from tussle.engine.rulesets.naruto_world.positions import AS_DEFENDER
from tussle.engine.rulesets.naruto_world.stats import Ruling
from tussle.engine.rulesets.naruto_world.waits import to_answer


class Reversal(Answer, tag="reversal", kw_only=True):
    """Interrupt the attacker's move: win a check to become the attacker and make it yourself."""

    price = Cost(stamina=4, speed=3)
    needs = (AS_DEFENDER,)
    roll_names = (*CONTEST, *STAMINA, *CHECK, *HARM)

    def play(self, ruling: Ruling) -> Outcome:
        check_known(ruling, ruling[self.actor], self.wait(ruling).move.do)
        if ruling.options.interrupt_reversals and can_interrupt(ruling, self, "pressure_point"):
            return Waits(ruling).for_answer(self)
        return self.make(Exchange.between(ruling, self.actor, self.target))

    def obstacle(self, ruling: Ruling) -> str | None:
        return None if self.target in to_answer(ruling, ruling[self.actor]) else "There is no move to reverse"

    def cost(self, ruling: Ruling, x: int = 0) -> Cost:
        return price_of(ruling, self)

    def make(self, exchange: Exchange) -> Outcome:
        ruling, wait = exchange.ruling, self.wait(exchange.ruling)
        if not wins_contest(exchange):
            return fail_to_stop(exchange, wait, self, self.cost(ruling))
        move: Move = wait.taken_over(self)
        its_cost = move.cost(ruling)
        share = Cost(
            stamina=its_cost.stamina, speed=percent_of(ruling, "reversal.speed_percent", its_cost.speed)
        )
        stop_move(exchange, wait, self.cost(ruling).plus(share))
        grapples.swap(ruling, exchange.actor, exchange.target)
        if obstacle := move.obstacle(ruling):
            ruling.say(f"{obstacle}, so nothing more comes of it.")
        else:
            ruling.say(f"{exchange.actor} makes the {titled(move.do)} instead.")
            after_delay(exchange, move, its_cost.delay)
        return SUCCESS

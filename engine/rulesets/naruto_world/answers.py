"""What ends a wait: the two interrupts or a pass, and landing or aborting after a Delay."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Annotated, ClassVar, TypeVar

from msgspec.structs import replace

from tussle.engine.api import ANY_POSITION, FAILURE, SUCCESS, Fields, InHold, Meta, Outcome, spaced, titled
from tussle.engine.rulesets.naruto_world import clock, grapples, locks, waiting
from tussle.engine.rulesets.naruto_world.bout import HARM, Bout
from tussle.engine.rulesets.naruto_world.checks import CHECK, grapple_check
from tussle.engine.rulesets.naruto_world.costs import Cost
from tussle.engine.rulesets.naruto_world.moves import Move, check_known, move_of
from tussle.engine.rulesets.naruto_world.positions import AS_ATTACKER, AS_DEFENDER
from tussle.engine.rulesets.naruto_world.stats import Fighter, Lock, Ruling, Waiting

T = TypeVar("T")

_CHECK_TO_INTERRUPT = ("interrupter", "interrupted")
_CONTEST = (*_CHECK_TO_INTERRUPT, "stamina", "other_stamina")
_IN_AN_INTERRUPT = {"stamina": "other_stamina", "other_stamina": "stamina_2"}
"""There `stamina` is the interrupter's, so the rolls that came with the move go by other names."""


class Resolution(InHold, kw_only=True):
    """Its target is the other party to the move that waits."""

    trigger: ClassVar[str]
    awaits: ClassVar[str]

    @classmethod
    def likely_targets(cls, ruling: Ruling, actor: Fighter) -> Sequence[Fighter]:
        return [ruling[who] for who in waiting.open_to(ruling, actor, cls.trigger)]

    def check_due(self, ruling: Ruling) -> None:
        due = waiting.open_to(ruling, ruling[self.actor], self.trigger)
        if not due or (self.target and self.target not in due):
            between = f" in a grapple with {ruling[self.target]}" if self.target else ""
            ruling.refuse(f"{titled(self.do)} needs {self.awaits.format(ruling[self.actor])}{between}")

    def due(self, ruling: Ruling) -> Waiting:
        return waiting.open_to(ruling, ruling[self.actor], self.trigger)[self.target]

    def with_my_rolls(self, move: Move) -> Move:
        """In case it has still to wait for its Delay."""
        return replace(move, rolls=move.rolls | self.rolls, modifiers=move.modifiers | self.modifiers)


class Answer(Resolution, kw_only=True):
    trigger = "go_ahead"
    awaits = "a move that waits for {}'s answer"

    @classmethod
    def likely_targets(cls, ruling: Ruling, actor: Fighter) -> Sequence[Fighter]:
        """Moves are answered oldest first, so the oldest can always be, and no wait is stuck."""
        return super().likely_targets(ruling, actor)[:1]

    def answers(self, move: Waiting) -> bool:
        return self.actor == move.target and self.target in ("", move.maker)


class Pass(Answer, tag="pass", kw_only=True):
    """Decline to interrupt, so that the waiting move goes ahead."""

    needs = ANY_POSITION
    roll_names = ("stamina", "other_stamina", *CHECK, *HARM)

    def announce(self, ruling: Ruling) -> str:
        return f"{ruling[self.actor]} passes, and {waiting.named(ruling, self.due(ruling))} goes ahead."

    def play(self, ruling: Ruling) -> Outcome:
        move = move_of(ruling, due := self.due(ruling))
        waiting.finish(ruling, due, "go_ahead")
        ruling.borrow(move.rolls, move.modifiers)
        return _settled(
            ruling, move, self.with_my_rolls(move).make(Bout.between(ruling, move.actor, move.target))
        )


class Interrupt(Answer, kw_only=True):
    def announce(self, ruling: Ruling) -> str:
        return f"{ruling[self.actor]}: {titled(self.do)} against {waiting.named(ruling, self.due(ruling))}."

    def contest(self, bout: Bout, *, with_locks: bool) -> int:
        """By how much the interrupter's roll is the higher."""
        return grapple_check(bout.ruling, bout.actor, bout.target, _CHECK_TO_INTERRUPT, locks=with_locks)

    def fail(self, bout: Bout, move: Move, cost: Cost) -> Outcome:
        ruling, due = bout.ruling, self.due(bout.ruling)
        bout.bill.pay(bout.actor, cost, interrupting=True)
        waiting.finish(ruling, due, "go_ahead")
        ruling.say(f"The {titled(self.do)} fails, and {waiting.named(ruling, due)} goes ahead.")
        ruling.borrow(_renamed(move.rolls), _renamed(move.modifiers))
        if _settled(ruling, move, self.with_my_rolls(move).make(bout.turned())) == FAILURE:
            ruling.say(f"{waiting.named(ruling, due)} fails too.")
        return FAILURE

    def stop(self, bout: Bout, move: Move, cost: Cost, x: int = 0) -> None:
        ruling, due = bout.ruling, self.due(bout.ruling)
        bout.bill.pay(bout.actor, cost, interrupting=True)
        waiting.finish(ruling, due, "stop")
        ruling.say(f"{waiting.named(ruling, due)} is stopped.")
        _settled(ruling, move, FAILURE)
        ruling.borrow(_renamed(move.rolls, only="stamina"), _renamed(move.modifiers, only="stamina"))
        bout.bill.pay(bout.target, move.cost(x)._replace(delay=0))


def _settled(ruling: Ruling, move: Move, outcome: Outcome) -> Outcome:
    ruling.settle(ruling[move.actor], move.do, outcome)
    return outcome


def _renamed(given: Mapping[str, T], only: str | None = None) -> dict[str, T]:
    return {_IN_AN_INTERRUPT.get(name, name): each for name, each in given.items() if only in (None, name)}


class Reversal(Interrupt, tag="reversal", kw_only=True):
    """Interrupt the attacker's move: win a check to become the attacker and make it yourself."""

    needs = (AS_DEFENDER,)
    roll_names = (*_CONTEST, "stamina_2", "other_stamina_2", *CHECK, *HARM)

    def play(self, ruling: Ruling) -> Outcome:
        bout, move = Bout.between(ruling, self.actor, self.target), move_of(ruling, self.due(ruling))
        check_known(ruling, bout.actor, move.do)
        cost, its_cost = Cost(stamina=4, speed=3), move.cost()
        if self.contest(bout, with_locks=True) <= 0:
            return self.fail(bout, move, cost)
        self.stop(bout, move, cost.plus(its_cost.stamina, its_cost.speed // 2))
        grapples.swap(ruling, bout.actor, bout.target)
        own = replace(move, actor=self.actor, target=self.target, rolls=self.rolls, modifiers=self.modifiers)
        if obstacle := own.obstacle(ruling):
            ruling.say(f"{obstacle}, so nothing more comes of it.")
        else:
            ruling.say(f"{bout.actor} makes the {titled(move.do)} instead.")
            own.go_ahead(bout, its_cost.delay)
        return SUCCESS


class PressurePoint(Interrupt, tag="pressure_point", kw_only=True):
    """Interrupt the defender's move: with a free arm, win a check without lock penalties to stop it."""

    release: Annotated[Lock | None, Meta(description="A lock to let go of, to free an arm.")] = None

    needs = (AS_ATTACKER,)
    roll_names = (*_CONTEST, "stamina_2", *CHECK, *HARM)

    @classmethod
    def choices(cls, ruling: Ruling, actor: Fighter) -> Iterable[Fields]:
        for choice in super().choices(ruling, actor):
            yield choice
            if choice and locks.free_arms(ruling, actor) < 1:
                kept = {lock for _, lock in locks.locks_kept_by(ruling, actor) if locks.arms_taken([lock])}
                yield from (choice | {"release": lock} for lock in sorted(kept))

    def play(self, ruling: Ruling) -> Outcome:
        bout, move = Bout.between(ruling, self.actor, self.target), move_of(ruling, self.due(ruling))
        self._free_an_arm(bout)
        cost = Cost(stamina=10 + 4 * bout.actor.sheet.pressure_points, speed=5)
        bout.actor.sheet.pressure_points += 1
        if (margin := self.contest(bout, with_locks=False)) <= 0:
            return self.fail(bout, move, cost)
        self.stop(bout, move, cost, x=margin // 2)
        return SUCCESS

    def _free_an_arm(self, bout: Bout) -> None:
        ruling, actor = bout.ruling, bout.actor
        if self.release:
            held = [each for each, lock in locks.locks_kept_by(ruling, actor) if lock == self.release]
            if not held:
                ruling.refuse(f"{actor} has no {spaced(self.release)} lock to release")
            locks.release(ruling, actor, bout.target if bout.target in held else held[0], self.release)
        if locks.free_arms(ruling, actor) < 1:
            ruling.refuse(
                f"Pressure Point needs a free arm: {actor} must release a lock that takes one, or pass"
            )


class Land(Resolution, tag="land", kw_only=True):
    """Carry out your move that was waiting for its Delay."""

    trigger = "land"
    awaits = "a move of {}'s that waits for its Delay"
    needs = ANY_POSITION
    roll_names = (*CHECK, *HARM)

    def announce(self, ruling: Ruling) -> str:
        return f"{waiting.named(ruling, self.due(ruling))} comes to the end of its Delay."

    def play(self, ruling: Ruling) -> Outcome:
        move = move_of(ruling, due := self.due(ruling))
        waiting.finish(ruling, due, "land")
        ruling.borrow(move.rolls, move.modifiers)
        return _settled(ruling, move, move.carry_out(Bout.between(ruling, self.actor, self.target)))


class Abort(Resolution, tag="abort", kw_only=True):
    """Give up a Crashing Garuda during its Delay, and act again just after whoever is next."""

    trigger = "abort"
    awaits = Land.awaits

    needs = ANY_POSITION

    def announce(self, ruling: Ruling) -> str:
        return f"{waiting.named(ruling, self.due(ruling))} is aborted."

    def play(self, ruling: Ruling) -> Outcome:
        actor, due = ruling[self.actor], self.due(ruling)
        if not move_of(ruling, due).can_be_aborted:
            ruling.refuse(f"{waiting.named(ruling, due)} cannot be aborted")
        waiting.finish(ruling, due, "abort")
        _settled(ruling, move_of(ruling, due), FAILURE)
        first = clock.next_up(ruling, besides=actor)
        if first and (earlier := first.sheet.count + 1 - actor.sheet.count) < 0:
            clock.advance(ruling, actor, earlier)
        return SUCCESS

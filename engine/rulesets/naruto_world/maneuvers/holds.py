"""The attacker's moves that apply a lock, or let one go."""

from collections.abc import Iterable, Sequence
from typing import Annotated, ClassVar

from tussle.engine.api import SUCCESS, Fields, Meta, Outcome, listed, spaced, titled
from tussle.engine.rulesets.naruto_world import grapples, locks
from tussle.engine.rulesets.naruto_world.exchange import Exchange
from tussle.engine.rulesets.naruto_world.figures import Cost, price_of
from tussle.engine.rulesets.naruto_world.locks import ARMS, LEGS, locks_between, locks_on
from tussle.engine.rulesets.naruto_world.moves import Move
from tussle.engine.rulesets.naruto_world.positions import AS_ATTACKER
from tussle.engine.rulesets.naruto_world.stats import Arm, Fighter, Leg, Lock, Ruling

_WHICH = Meta(description="By default the right, and then the left.")


class BasicLock(Move, kw_only=True):
    """One of the three D-rank locks."""

    parts: ClassVar[Sequence[Lock]]
    interrupt = "reversal"
    roll_names = ("stamina",)

    @classmethod
    def choices(cls, ruling: Ruling, actor: Fighter) -> Iterable[Fields]:
        for choice in super().choices(ruling, actor):
            if len(cls.parts) > 1 and grapples.held_by(ruling, actor):
                yield from (choice | {"limb": limb} for limb in cls.parts)
            else:
                yield choice

    def wanted(self) -> Sequence[Lock]:
        return self.parts

    def obstacle(self, ruling: Ruling) -> str | None:
        actor, target = ruling[self.actor], ruling[self.target]
        if not self._unlocked(target):
            parts = listed(map(spaced, self.wanted()), "or")
            return f"{titled(self.do)} needs {target}'s {parts} not to be locked already"
        limb, free = ("leg", locks.free_legs) if self.parts == LEGS else ("arm", locks.free_arms)
        if free(ruling, actor) < 1:
            return f"{titled(self.do)} needs a free {limb}, and {actor} has none"
        return None

    def carry_out(self, exchange: Exchange) -> Outcome:
        locks.apply(exchange.ruling, exchange.actor, exchange.target, self._unlocked(exchange.target)[0])
        return SUCCESS

    def _unlocked(self, target: Fighter) -> list[Lock]:
        return [part for part in self.wanted() if part not in locks_on(target)]


class ArmLock(BasicLock, tag="arm_lock", kw_only=True):
    """Pin one of the defender's arms with one of your own, which slows their handseals."""

    limb: Annotated[Arm | None, _WHICH] = None

    price = Cost(stamina=10, speed=8)
    needs = (AS_ATTACKER,)
    parts = ARMS

    def wanted(self) -> Sequence[Lock]:
        return (self.limb,) if self.limb else self.parts


class LegLock(BasicLock, tag="leg_lock", kw_only=True):
    """Hook one of the defender's legs with one of your own, which slows you both."""

    limb: Annotated[Leg | None, _WHICH] = None

    price = Cost(stamina=10, speed=8)
    needs = (AS_ATTACKER,)
    parts = LEGS

    def wanted(self) -> Sequence[Lock]:
        return (self.limb,) if self.limb else self.parts


class HeadLock(BasicLock, tag="head_lock", kw_only=True):
    """Lock the defender's head with an arm, which hinders their dodges and Stamina rolls."""

    price = Cost(stamina=10, speed=8)
    needs = (AS_ATTACKER,)
    parts = ("head",)


class ChokeHold(Move, tag="choke_hold", kw_only=True):
    """Choke the defender with an arm: one more suffocation, and they make a Stamina roll."""

    price = Cost(stamina=10, speed=8)
    defender = Cost(stamina=15)
    needs = (AS_ATTACKER,)
    interrupt = "reversal"
    roll_names = ("stamina", "other_stamina")

    def obstacle(self, ruling: Ruling) -> str | None:
        actor = ruling[self.actor]
        if "neck" not in locks_between(actor, ruling[self.target]) and locks.free_arms(ruling, actor) < 1:
            return f"Choke Hold needs a free arm, and {actor} has none"
        return None

    def carry_out(self, exchange: Exchange) -> Outcome:
        locks.apply(exchange.ruling, exchange.actor, exchange.target, "neck")
        exchange.target.sheet.suffocation += exchange.ruling.figure("choke_hold.suffocation")
        exchange.ruling.say(f"{exchange.target}'s suffocation is now {exchange.target.sheet.suffocation}.")
        exchange.payments.roll_stamina(exchange.target, price_of(exchange.ruling, self, "defender").stamina)
        return SUCCESS


class FullNelson(Move, tag="full_nelson", kw_only=True):
    """Hold the defender with both arms, which badly hinders their grapple checks and dodges."""

    price = Cost(stamina=20, speed=16)
    needs = (AS_ATTACKER,)
    interrupt = "reversal"
    roll_names = ("stamina",)

    def obstacle(self, ruling: Ruling) -> str | None:
        if "full_nelson" in locks_on(target := ruling[self.target]):
            return f"{target} is already in a Full Nelson"
        return without_both_arms(self.do, ruling[self.actor])

    def carry_out(self, exchange: Exchange) -> Outcome:
        locks.free_both_arms(exchange.ruling, exchange.actor)
        locks.apply(exchange.ruling, exchange.actor, exchange.target, "full_nelson")
        return SUCCESS


def without_both_arms(move: str, actor: Fighter) -> str | None:
    if locks.how_many(ARMS, locks_on(actor)):
        return f"{titled(move)} needs both arms, and {actor} is in an Arm Lock"
    return None


class Release(Move, tag="release", kw_only=True):
    """Let go of the defender, at any time, or of one lock. It costs nothing."""

    lock: Annotated[Lock | None, Meta(description="End only this lock, and keep the grapple.")] = None

    needs = (AS_ATTACKER,)

    @classmethod
    def choices(cls, ruling: Ruling, actor: Fighter) -> Iterable[Fields]:
        yield from super().choices(ruling, actor)
        yield from ({"target": held.id, "lock": lock} for held, lock in locks.locks_kept_by(ruling, actor))

    def obstacle(self, ruling: Ruling) -> str | None:
        actor, target = ruling[self.actor], ruling[self.target]
        if self.lock and self.lock not in locks_between(actor, target):
            return f"{actor} has no {spaced(self.lock)} lock on {target} to release"
        return None

    def carry_out(self, exchange: Exchange) -> Outcome:
        if self.lock:
            locks.release(exchange.ruling, exchange.actor, exchange.target, self.lock)
        else:
            grapples.end(exchange.ruling, exchange.actor, exchange.target)
        return SUCCESS

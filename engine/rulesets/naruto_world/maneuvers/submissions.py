"""The attacker's moves that work on a lock already in place."""

from collections.abc import Iterable
from typing import Annotated, Self

from tussle.engine.api import SUCCESS, Fields, Meta, Outcome, spaced
from tussle.engine.rulesets.naruto_world.exchange import Exchange
from tussle.engine.rulesets.naruto_world.figures import Cost, price_of
from tussle.engine.rulesets.naruto_world.locks import ARMS, LEGS, free_both_arms, locks_between
from tussle.engine.rulesets.naruto_world.maneuvers.holds import without_both_arms
from tussle.engine.rulesets.naruto_world.moves import Move, Power, check_power, with_power
from tussle.engine.rulesets.naruto_world.on_a_lock import LockNeeded, OnALock
from tussle.engine.rulesets.naruto_world.positions import AS_ATTACKER
from tussle.engine.rulesets.naruto_world.stats import Fighter, Ruling


class CompressionHold(OnALock, tag="compression_hold", kw_only=True):
    """Tighten an arm, leg or head lock, which hinders the defender's checks more while it lasts."""

    price = Cost(stamina=8, speed=6)
    needs = (AS_ATTACKER,)
    works_on = LockNeeded("an Arm, Leg or Head Lock", lambda lock, _: lock in (*ARMS, *LEGS, "head"))
    interrupt = "reversal"
    roll_names = ("stamina",)

    def carry_out(self, exchange: Exchange) -> Outcome:
        limb, pressure = self.locked(exchange)
        pressure.compressions += 1
        exchange.ruling.say(f"{exchange.actor} tightens the lock on {exchange.target}'s {spaced(limb)}.")
        return SUCCESS


class JointLock(OnALock, tag="joint_lock", kw_only=True):
    """Wrench a locked arm or leg. Each use on the same lock counts 25% more toward a wound."""

    power: Power = 0

    price = Cost(stamina=10, speed=8)
    needs = (AS_ATTACKER,)
    works_on = LockNeeded("an Arm or Leg Lock", lambda lock, _: lock in (*ARMS, *LEGS))
    interrupt = "reversal"
    roll_names = ("stamina", "damage")

    def completed(self, ruling: Ruling) -> Self:
        check_power(ruling, ruling[self.actor], self.power)
        return super().completed(ruling)

    def cost(self, ruling: Ruling, x: int = 0) -> Cost:
        return with_power(ruling, price_of(ruling, self), self.power)

    def carry_out(self, exchange: Exchange) -> Outcome:
        limb, pressure = self.locked(exchange)
        damage = exchange.roll_damage(exchange.unarmed(self.power), self.speed(exchange))
        bonus = pressure.joint_locks and pressure.joint_locks * exchange.ruling.figure(
            "joint_lock.repeat_percent"
        )
        built_up = damage * (100 + bonus) // 100
        dealt = exchange.ruling.options.joint_lock_bonus == "damage"
        if bonus:
            exchange.ruling.say(f"Earlier Joint Locks add {bonus}%{'' if dealt else ' toward a wound'}.")
        exchange.hurt(built_up if dealt else damage)
        exchange.wound(exchange.target, built_up, limb)
        pressure.joint_locks += 1
        return SUCCESS


class Washitsume(OnALock, tag="washitsume", kw_only=True):
    """Maim a limb that has had a Joint Lock: half damage, but x times the whole toward its wound."""

    power: Power = 0
    x: Annotated[int, Meta(ge=1, le=6, description="Each is one more die, and more Stamina and Speed.")]

    price = Cost(stamina=10, speed=8)
    per_x = Cost(stamina=3, speed=2)
    needs = (AS_ATTACKER,)
    works_on = LockNeeded("used a Joint Lock", lambda _, pressure: pressure.joint_locks > 0)
    interrupt = "reversal"
    roll_names = ("stamina", "damage")

    def completed(self, ruling: Ruling) -> Self:
        check_power(ruling, ruling[self.actor], self.power)
        return super().completed(ruling)

    def cost(self, ruling: Ruling, x: int = 0) -> Cost:
        return with_power(ruling, price_of(ruling, self), self.power).plus(
            price_of(ruling, self, "per_x"), self.x
        )

    def carry_out(self, exchange: Exchange) -> Outcome:
        limb, _ = self.locked(exchange)
        # The Speed that x adds does not count toward the damage bonus.
        damage = exchange.roll_damage(exchange.unarmed(self.power, more=self.x), self.speed(exchange))
        percent = exchange.ruling.figure("washitsume.damage_percent")
        share = "Half" if percent == 50 else f"{percent}% of"
        exchange.ruling.say(
            f"{share} the damage is taken, and {self.x} times the whole counts toward a wound."
        )
        exchange.hurt(damage * percent // 100)
        exchange.wound(exchange.target, damage * self.x, limb)
        return SUCCESS

    @classmethod
    def choices(cls, ruling: Ruling, actor: Fighter) -> Iterable[Fields]:
        for choice in super().choices(ruling, actor):
            yield from (choice | {"x": x} for x in (range(1, 7) if "limb" in choice else [1]))


class Kurokumaken(Move, tag="kurokumaken", kw_only=True):
    """Crush a defender who is in a Compression Hold. It takes both arms, and wounds the torso and arms."""

    price = Cost(stamina=30, speed=16)
    needs = (AS_ATTACKER,)
    interrupt = "reversal"
    roll_names = ("stamina", "damage")

    def obstacle(self, ruling: Ruling) -> str | None:
        actor, target = ruling[self.actor], ruling[self.target]
        if not any(each.compressions for each in locks_between(actor, target).values()):
            return f"Kurokumaken needs {actor} to have a Compression Hold on {target}"
        return without_both_arms(self.do, actor)

    def carry_out(self, exchange: Exchange) -> Outcome:
        free_both_arms(exchange.ruling, exchange.actor)
        times = exchange.ruling.figure("kurokumaken.pdb_times")
        exchange.strike(exchange.by_strength(self.do), self.speed(exchange), "torso", *ARMS, pdb_times=times)
        return SUCCESS

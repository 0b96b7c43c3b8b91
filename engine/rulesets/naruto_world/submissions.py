"""The attacker's moves that work on a lock already in place."""

from collections.abc import Iterable
from typing import Annotated, ClassVar, Literal, Self

from msgspec.structs import replace

from tussle.engine.api import SUCCESS, Fields, InvalidError, Meta, Outcome, listed, spaced, titled
from tussle.engine.rulesets.naruto_world.bout import Bout
from tussle.engine.rulesets.naruto_world.costs import Cost
from tussle.engine.rulesets.naruto_world.holds import without_both_arms
from tussle.engine.rulesets.naruto_world.locks import ARMS, LEGS, free_both_arms, locks_between
from tussle.engine.rulesets.naruto_world.moves import Power, Reversible, check_power
from tussle.engine.rulesets.naruto_world.positions import AS_ATTACKER
from tussle.engine.rulesets.naruto_world.stats import Fighter, Limb, Lock, Pressure, Ruling

_WHICH = Meta(description="Which lock. Needed if there are several.")


class OnALock(Reversible, kw_only=True):
    limb: Annotated[Literal[Limb, "head"] | None, _WHICH] = None

    on: ClassVar[str]

    @classmethod
    def works_on(cls, lock: Lock, pressure: Pressure) -> bool:
        return lock in (*ARMS, *LEGS)

    @classmethod
    def candidates(cls, actor: Fighter, target: Fighter) -> list[Lock]:
        return sorted(lock for lock, each in locks_between(actor, target).items() if cls.works_on(lock, each))

    @classmethod
    def choices(cls, ruling: Ruling, actor: Fighter) -> Iterable[Fields]:
        for choice in super().choices(ruling, actor):
            limbs = cls.candidates(actor, ruling[choice["target"]]) if choice else []
            yield from [choice | {"limb": limb} for limb in limbs] or [choice]

    def settled(self, ruling: Ruling) -> Self:
        limbs = self.candidates(ruling[self.actor], ruling[self.target])
        if self.limb or not limbs:
            return self
        if len(limbs) > 1:
            raise InvalidError(
                f"limb is missing, and it could be {listed(limbs, 'or')}. Name one.", field="limb"
            )
        return replace(self, limb=limbs[0])

    def obstacle(self, ruling: Ruling) -> str | None:
        actor, target = ruling[self.actor], ruling[self.target]
        if self.limb in self.candidates(actor, target):
            return None
        where = f"{target}'s {spaced(self.limb)}" if self.limb else target
        return f"{titled(self.do)} needs {actor} to have {self.on} on {where}"

    def locked(self, bout: Bout) -> tuple[Lock, Pressure]:
        assert self.limb
        return self.limb, locks_between(bout.actor, bout.target)[self.limb]


class CompressionHold(OnALock, tag="compression_hold", kw_only=True):
    """Tighten an arm, leg or head lock: -1 more to the defender's checks while it lasts."""

    on = "an Arm, Leg or Head Lock"
    needs = (AS_ATTACKER,)
    price = Cost(stamina=8, speed=6)
    roll_names = ("stamina",)

    @classmethod
    def works_on(cls, lock: Lock, pressure: Pressure) -> bool:
        return lock in (*ARMS, *LEGS, "head")

    def carry_out(self, bout: Bout) -> Outcome:
        limb, pressure = self.locked(bout)
        pressure.compressions += 1
        bout.ruling.say(f"{bout.actor} tightens the lock on {bout.target}'s {spaced(limb)}.")
        return SUCCESS


class Wrench(OnALock, kw_only=True):
    """Unarmed damage to a locked limb."""

    power: Power = 0

    roll_names = ("stamina", "damage")

    def settled(self, ruling: Ruling) -> Self:
        check_power(ruling, ruling[self.actor], self.power)
        return super().settled(ruling)


class JointLock(Wrench, tag="joint_lock", kw_only=True):
    """Wrench a locked arm or leg. Each use on the same lock counts 25% more toward a wound."""

    on = "an Arm or Leg Lock"
    needs = (AS_ATTACKER,)
    price = Cost(stamina=10, speed=8)

    def cost(self, x: int = 0) -> Cost:
        return self.price.plus(stamina=2 * self.power)

    def carry_out(self, bout: Bout) -> Outcome:
        limb, pressure = self.locked(bout)
        damage = bout.roll_damage(bout.unarmed(self.power), self.price.speed)
        bonus = 25 * pressure.joint_locks
        built_up = damage * (100 + bonus) // 100
        dealt = bout.ruling.options.joint_lock_bonus == "damage"
        if bonus:
            bout.ruling.say(f"Earlier Joint Locks add {bonus}%{'' if dealt else ' toward a wound'}.")
        bout.hurt(built_up if dealt else damage)
        bout.wound(bout.target, built_up, limb)
        pressure.joint_locks += 1
        return SUCCESS


class Washitsume(Wrench, tag="washitsume", kw_only=True):
    """Maim a limb that has had a Joint Lock: half damage, but x times the whole toward its wound."""

    x: Annotated[int, Meta(ge=1, le=6, description="Each is one more die, +3 Stamina and +2 Speed.")]

    on = "used a Joint Lock"
    needs = (AS_ATTACKER,)
    price = Cost(stamina=10, speed=8)

    @classmethod
    def works_on(cls, lock: Lock, pressure: Pressure) -> bool:
        return pressure.joint_locks > 0

    @classmethod
    def choices(cls, ruling: Ruling, actor: Fighter) -> Iterable[Fields]:
        for choice in super().choices(ruling, actor):
            yield from (choice | {"x": x} for x in (range(1, 7) if "limb" in choice else [1]))

    def cost(self, x: int = 0) -> Cost:
        return self.price.plus(stamina=3 * self.x + 2 * self.power, speed=2 * self.x)

    def carry_out(self, bout: Bout) -> Outcome:
        limb, _ = self.locked(bout)
        damage = bout.roll_damage(bout.unarmed(self.power, more=self.x), self.price.speed)
        bout.ruling.say(f"Half the damage is taken, and {self.x} times the whole counts toward a wound.")
        bout.hurt(damage // 2)
        bout.wound(bout.target, damage * self.x, limb)
        return SUCCESS


class Kurokumaken(Reversible, tag="kurokumaken", kw_only=True):
    """Crush a defender who is in a Compression Hold. It takes both arms, and wounds the torso and arms."""

    needs = (AS_ATTACKER,)
    price = Cost(stamina=30, speed=16)
    roll_names = ("stamina", "damage")

    def obstacle(self, ruling: Ruling) -> str | None:
        actor, target = ruling[self.actor], ruling[self.target]
        if not any(each.compressions for each in locks_between(actor, target).values()):
            return f"Kurokumaken needs {actor} to have a Compression Hold on {target}"
        return without_both_arms(self.do, actor)

    def carry_out(self, bout: Bout) -> Outcome:
        free_both_arms(bout.ruling, bout.actor)
        bout.strike(bout.by_strength(6, 12), self.price.speed, "torso", *ARMS, pdb_times=2)
        return SUCCESS

"""How a move that works on a lock finds which one."""

from collections.abc import Callable, Iterable
from copy import copy
from typing import Annotated, ClassVar, Literal, NamedTuple, Self, cast

from tussle.engine.api import Fields, InvalidError, Meta, listed, spaced, titled
from tussle.engine.rulesets.naruto_world.exchange import Exchange
from tussle.engine.rulesets.naruto_world.locks import locks_between
from tussle.engine.rulesets.naruto_world.moves import Move
from tussle.engine.rulesets.naruto_world.stats import Fighter, Limb, Lock, Pressure, Ruling

LockedPart = Literal[Limb, "head"]


class LockNeeded(NamedTuple):
    says: str
    """Completes "Joint Lock needs Kuma to have ... on Sora"."""
    fits: Callable[[Lock, Pressure], bool]

    def among(self, actor: Fighter, target: Fighter) -> list[Lock]:
        return sorted(lock for lock, each in locks_between(actor, target).items() if self.fits(lock, each))


class OnALock(Move, kw_only=True):
    """A move on one of the actor's locks, which need not be named if only one will do."""

    limb: Annotated[LockedPart | None, Meta(description="Which lock. Needed if there are several.")] = None

    works_on: ClassVar[LockNeeded]

    @classmethod
    def choices(cls, ruling: Ruling, actor: Fighter) -> Iterable[Fields]:
        for choice in super().choices(ruling, actor):
            limbs = cls.works_on.among(actor, ruling[choice["target"]]) if choice else []
            yield from [choice | {"limb": limb} for limb in limbs] or [choice]

    def completed(self, ruling: Ruling) -> Self:
        limbs = self.works_on.among(ruling[self.actor], ruling[self.target])
        if self.limb or not limbs:
            return self
        if len(limbs) > 1:
            raise InvalidError(
                f"limb is missing, and it could be {listed(limbs, 'or')}. Name one.", field="limb"
            )
        move = copy(self)
        move.limb = cast(LockedPart, limbs[0])
        return move

    def obstacle(self, ruling: Ruling) -> str | None:
        actor, target = ruling[self.actor], ruling[self.target]
        if self.limb in self.works_on.among(actor, target):
            return None
        where = f"{target}'s {spaced(self.limb)}" if self.limb else target
        return f"{titled(self.do)} needs {actor} to have {self.works_on.says} on {where}"

    def locked(self, exchange: Exchange) -> tuple[Lock, Pressure]:
        assert self.limb
        return self.limb, locks_between(exchange.actor, exchange.target)[self.limb]

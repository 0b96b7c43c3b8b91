"""Checks typed faces before the service rolls anything.

A refusal that came after a service roll would show how that roll fell, and the caller could try again.
So the maneuver is first played with stand-in dice that fall low and high, to see which dice the typed
rolls would be held against.
"""

from collections import deque
from collections.abc import Callable
from dataclasses import replace

from tussle.engine.dice.due import Due, read_or_refuse
from tussle.engine.dice.fair import Throw, Thrown
from tussle.engine.dice.source import DiceReachedError, DiceSource, NoDice
from tussle.engine.dice.typed import is_final
from tussle.engine.validation.refusals import InvalidError

_MOST_TRIALS = 150
_MARGINS = (None, 25, 60)
"""How a stand-in roll falls: at its lowest, or so far above its difficulty."""


class _StandIn(NoDice):
    def __init__(self, script: tuple[int | None, ...]) -> None:
        self._script = iter(script)
        self.unscripted: list[Throw] = []

    def throw(self, throw: Throw) -> Thrown:
        margin = next(self._script, False)
        if margin is False:
            self.unscripted.append(throw)
        sizes = list(throw.dice.sides())
        if not margin:
            return Thrown(tuple((1,) for _ in sizes))
        if not throw.dice.explodes:
            return Thrown(tuple((sides,) for sides in sizes))
        explosions = (max(throw.needs or 0, 0) + margin) // sizes[0]
        return Thrown(((*[sizes[0]] * explosions, 2), *((2,) for _ in sizes[1:])))


def check_typed_faces(dice_source: DiceSource, play: Callable[[DiceSource], None]) -> None:
    names = [
        name
        for name in dice_source.just_typed
        if name in dice_source.typed and not is_final(dice_source.typed[name])
    ]
    if dice_source.manual or not names:
        return
    first_due: dict[str, Due] = {}
    scripts: deque[tuple[int | None, ...]] = deque([()])
    for _ in range(_MOST_TRIALS):
        if not scripts:
            break
        script = scripts.popleft()
        stand_in = _StandIn(script)
        trial = replace(dice_source, thrower=stand_in)
        try:
            play(trial)
        except DiceReachedError:
            return
        for name in names:
            due = trial.read.get(name)
            if due and first_due.setdefault(name, due).dice != due.dice:
                raise InvalidError(
                    f"rolls.{name}: its dice depend on {trial.thrown[0]}, which the service would roll. "
                    f"Type {trial.thrown[0]} as well, or give {name} as a final result.",
                    field=f"rolls.{name}",
                )
        for lows, throw in enumerate(stand_in.unscripted):
            highs = _MARGINS[1:] if throw.dice.explodes else _MARGINS[1:2]
            scripts.extend((*script, *[None] * lows, high) for high in highs)
    for name, due in first_due.items():
        read_or_refuse(dice_source.typed[name], due)

"""How many dice one ruling or revision may ask the service to roll."""

from tussle.engine.dice.fair import Throw, Thrower, Thrown
from tussle.engine.validation.refusals import InvalidError
from tussle.events import facts

MOST_DICE_AT_ONCE = 500_000


class TooManyDiceError(InvalidError):
    """It stops a whole revision, where another refusal would only void a ruling."""


class LimitedThrower:
    """The service's dice, for one ruling or revision."""

    def __init__(self, thrower: Thrower) -> None:
        self._thrower = thrower
        self._left = MOST_DICE_AT_ONCE

    def throw(self, throw: Throw) -> Thrown:
        self._left -= throw.dice.count
        if self._left < 0:
            raise TooManyDiceError(
                f"That would take over {MOST_DICE_AT_ONCE:,} dice. Lower the figures, or type the results.",
                field=f"rolls.{throw.name}",
            )
        return self._thrower.throw(throw)

    def reveal(self) -> facts.SecretRevealed:
        return self._thrower.reveal()

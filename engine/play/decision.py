"""What a command comes to, before it is stored."""

from collections.abc import Sequence
from typing import NamedTuple

from tussle.engine.dice.fair import FairDice
from tussle.events.sealing import Draft


class Decision(NamedTuple):
    """What is to be stored as one act."""

    drafts: Sequence[Draft]
    ruling: int | None = None
    new_dice: FairDice | None = None
    """Set when the act commits to a new secret."""
    preview: bool = False
    warnings: Sequence[str] = ()
    """For the sender. They are not stored."""

    @property
    def private(self) -> dict[str, str]:
        return self.new_dice.private if self.new_dice else {}

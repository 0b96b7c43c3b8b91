"""What one ruling's facts say of its outcome, and of the moves that wait."""

from collections.abc import Sequence

from tussle.events import facts
from tussle.events.state import Fields

PENDING_FIELD = "pending"
"""The scene's list of waiting moves. Each has a `line`, whom it `waits_for`, and perhaps its `combatant`."""


def declared_in(happened: Sequence[facts.Fact]) -> facts.ManeuverDeclared | None:
    first = happened[0] if happened else None
    return first if isinstance(first, facts.ManeuverDeclared) else None


def closing_outcome(happened: Sequence[facts.Fact]) -> facts.Outcome | None:
    """As the ruling closed. For one that only lets a waiting move go ahead, that is the move's."""
    last = happened[-1] if happened else None
    return last.outcome if isinstance(last, facts.RulingClosed) else None


def own_outcome(happened: Sequence[facts.Fact]) -> facts.Outcome | None:
    """None if it cost its actor nothing and only repeats the outcome of a move that it settles."""
    outcome = closing_outcome(happened)
    repeats = any(each.outcome == outcome for each in settled_in(happened))
    return None if repeats and not actor_paid(happened) else outcome


def actor_paid(happened: Sequence[facts.Fact]) -> bool:
    """For this command. One who pays only after someone else has is paying for an earlier move of their own."""
    first = next((fact for fact in happened if isinstance(fact, facts.CostPaid)), None)
    return first is not None and first.combatant == _actor(happened)


def actor_rolled(happened: Sequence[facts.Fact]) -> bool:
    actor = _actor(happened)
    return any(isinstance(fact, facts.DiceRolled) and fact.roller == actor for fact in happened)


def settled_in(happened: Sequence[facts.Fact]) -> list[facts.ManeuverSettled]:
    """Those that the reader may see."""
    return [fact for fact in happened if isinstance(fact, facts.ManeuverSettled) and fact.outcome]


def awaited_after(happened: Sequence[facts.Fact]) -> list[Fields] | None:
    """The scene's waiting moves, if the ruling changed them."""
    for fact in reversed(happened):
        if isinstance(fact, facts.FieldsSet) and fact.combatant is None and PENDING_FIELD in fact.values:
            return awaited_in(fact.values)
    return None


def awaited_in(scene: Fields) -> list[Fields]:
    listed = scene.get(PENDING_FIELD)
    moves = listed if isinstance(listed, list) else []
    return [each for each in moves if isinstance(each, dict) and isinstance(each.get("line"), str)]


def _actor(happened: Sequence[facts.Fact]) -> str | None:
    declared = declared_in(happened)
    return declared.actor if declared else None

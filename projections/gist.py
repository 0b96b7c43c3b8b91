"""What a ruling comes to, so that two readings of it can be compared."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from tussle.events import facts


class Difference(NamedTuple):
    what: str
    who: str | None
    by: object


class Gist(NamedTuple):
    """A ruling's outcome, rolls and differences, without the running totals that they add to."""

    outcome: str | None
    rolls: dict[str | None, tuple[int | None, ...]]
    positions: dict[tuple[str, str], str]
    differences: list[Difference]


def gist_of(happened: Sequence[facts.Fact]) -> Gist:
    gist = Gist(None, {}, {}, [])
    for fact in happened:
        match fact:
            case facts.DiceRolled():
                gist.rolls[fact.name] = (fact.result, fact.against, fact.successes)
            case facts.PositionChanged():
                gist.positions[fact.combatant, fact.opponent] = fact.now
            case facts.RulingClosed():
                gist = gist._replace(outcome=fact.outcome)
            case _:
                gist.differences.extend(_differences(fact))
    return gist


def _differences(fact: facts.Fact) -> Iterator[Difference]:
    match fact:
        case facts.ManeuverDeclared():
            yield Difference("target", fact.actor, (fact.do, fact.targets))
        case facts.ConditionGained() | facts.ConditionLost():
            yield Difference("conditions", fact.combatant, (fact.type, fact.condition))
        case facts.DamageTaken():
            yield Difference("damage", fact.combatant, fact.amount)
        case facts.Moved():
            yield Difference("distance moved", fact.combatant, fact.distance)
        case facts.CostPaid():
            yield Difference("costs", fact.combatant, fact.cost)
        case facts.CombatantAdded():
            yield Difference("stats", fact.combatant, fact.stats)
        case facts.FieldsSet():
            for name, was in fact.was.items():
                yield Difference(name, fact.combatant, _change(was, fact.values.get(name)))


def _change(was: Any, now: Any) -> object:
    if type(was) is int or type(now) is int:
        return (now or 0) - (was or 0)
    if isinstance(was, dict) or isinstance(now, dict):
        was, now = was or {}, now or {}
        return {
            name: _change(was.get(name), now.get(name))
            for name in was | now
            if was.get(name) != now.get(name)
        }
    if isinstance(was, list) and isinstance(now, list):
        return (
            (_without(now, was), _without(was, now))
            if sorted(map(repr, was)) != sorted(map(repr, now))
            else now
        )
    return now


def _without(items: list[Any], taken: list[Any]) -> list[Any]:
    left = list(items)
    for item in taken:
        if item in left:
            left.remove(item)
    return left

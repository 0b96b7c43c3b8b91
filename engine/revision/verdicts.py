"""Whether a ruling that was decided again is kept or changed, and what changed in it."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from tussle.events import facts
from tussle.events.state import State
from tussle.projections.wording import listed, spaced, titled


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


def what_changed(old: Gist, new: Gist, after: State) -> str:
    """It names no figure, since one may be hidden. The ruling's new facts have them."""
    reasons = []
    if old.outcome != new.outcome:
        reasons.append("it is now pending" if new.outcome == "pending" else f"it is now a {new.outcome}")
    for who, opponent in old.positions | new.positions:
        was, now = old.positions.get((who, opponent)), new.positions.get((who, opponent))
        if was != now and who in after.combatants:
            name = after.combatants[who].name
            reasons.append(
                f"it now leaves {name} {titled(now)}"
                if now
                else f"it no longer makes {name} {titled(was or '')}"
            )
            break
    reasons += _about_rolls(old, new)
    if not reasons:
        differing = [
            each
            for each in (*new.differences, *old.differences)
            if (each in old.differences) != (each in new.differences)
        ]
        reasons = list(dict.fromkeys(_about(each, after) for each in differing))[:3]
    return "; ".join(reasons) or "its effects come in another order"


def _about_rolls(old: Gist, new: Gist) -> Iterator[str]:
    differing = [name for name in old.rolls if new.rolls.get(name, old.rolls[name]) != old.rolls[name]]
    for names, sentence in (
        (differing, "the figures for {} differ"),
        ([name for name in new.rolls if name not in old.rolls], "it now rolls {}"),
        ([name for name in old.rolls if name not in new.rolls], "it no longer rolls {}"),
    ):
        if names:
            yield sentence.format(listed(spaced(name or "") for name in names))


def _about(difference: Difference, after: State) -> str:
    name = after.combatants[difference.who].name if difference.who in after.combatants else difference.who
    if difference.what == "target":
        return "it now has another target"
    whose = f"{name}'s" if name else "the"
    return f"the change to {whose} {spaced(difference.what)} differs"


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

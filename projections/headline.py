"""What came of a ruling, in a few lines: first what it did, then who is awaited, then the outcome."""

from collections.abc import Iterator, Mapping, Sequence

from tussle.events import facts
from tussle.events.state import Fields
from tussle.projections import outcomes
from tussle.projections.field_changes import changes_in_words
from tussle.projections.waiting import Credit
from tussle.projections.wording import HARM, counted, outcome_in_words, spaced, told, value_in_words

_MOST_LINES = 6
_TOLD_AS_THEY_ARE = (
    facts.DamageTaken,
    facts.ConditionGained,
    facts.ConditionLost,
    facts.Moved,
    facts.CombatantAdded,
    facts.CombatantRevealed,
    facts.StatsSet,
    facts.RoundBegan,
    facts.EncounterEnded,
)


def headline(happened: Sequence[facts.Fact], names: Mapping[str, str]) -> list[str]:
    """As it was when the ruling was made."""
    awaited = [each["line"] for each in outcomes.awaited_after(happened) or ()]
    own = outcomes.own_outcome(happened)
    outcome = outcome_in_words(happened, None if awaited and own == "pending" else own)
    return _joined(happened, names, [*shortened(awaited), *outcome])


def current_headline(
    happened: Sequence[facts.Fact], credit: Credit | None, names: Mapping[str, str]
) -> list[str]:
    """As it is now, when a move that waited may have been settled. A ruling that has no credit does not stand."""
    if credit is None:
        return headline(happened, names)
    awaited = [credit.awaited] if credit.awaited else []
    outcome = outcome_in_words(happened, None if awaited and credit.result == "pending" else credit.result)
    if credit.settled_by and outcomes.closing_outcome(happened) == "pending":
        outcome = [f"{line[:-1]}, in ruling {credit.settled_by}." for line in outcome]
    return _joined(happened, names, [*awaited, *outcome])


def shortened(lines: Sequence[str]) -> list[str]:
    if len(lines) <= _MOST_LINES:
        return list(lines)
    return [*lines[: _MOST_LINES - 1], f"There are {counted(len(lines) - _MOST_LINES + 1, 'more change')}."]


def _joined(happened: Sequence[facts.Fact], names: Mapping[str, str], outcome: list[str]) -> list[str]:
    """A ruling with no result to lead with is told by its last remark, or else by its first line."""
    settled = [fact.line for fact in outcomes.settled_in(happened)]
    if lines := [*shortened(list(_results(happened, names))), *outcome, *settled]:
        return lines
    declared = outcomes.declared_in(happened)
    remarks = [fact for fact in happened if isinstance(fact, facts.Remarked)]
    return (told(remarks)[-1:] if declared and not declared.actor else []) or told(happened[:1])


def _results(happened: Sequence[facts.Fact], names: Mapping[str, str]) -> Iterator[str]:
    """Of several changes to one position, only the last is told."""
    last = {
        (fact.combatant, fact.opponent): fact for fact in happened if isinstance(fact, facts.PositionChanged)
    }
    for fact in happened:
        if isinstance(fact, facts.PositionChanged):
            yield from told([fact]) if last[fact.combatant, fact.opponent] is fact else ()
        elif isinstance(fact, _TOLD_AS_THEY_ARE):
            yield from told([fact])
        elif isinstance(fact, facts.FieldsSet) and fact.combatant:
            yield from _own_results(fact, names.get(fact.combatant, fact.combatant), names)


def _own_results(fact: facts.FieldsSet, subject: str, names: Mapping[str, str]) -> Iterator[str]:
    """Of a game's own fields, its harm and its lists are results. Its other figures only keep count."""
    was = {name: each for name, each in fact.was.items() if name in HARM or isinstance(each, list)}
    yield from changes_in_words(subject, _as_called(was), _as_called(fact.values), names)
    # A derived field comes without its old value, so the locks are told whole.
    if "locks" not in was and isinstance(locks := fact.values.get("locks"), list) and locks:
        yield f"{subject} is locked: {spaced(value_in_words(locks))}."


def _as_called(fields: Fields) -> Fields:
    return {HARM.get(name, name): each for name, each in fields.items()}

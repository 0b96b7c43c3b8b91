"""A game can grow within one version, so a record may use what an older release of that version lacks."""

from collections.abc import Iterable, Iterator

from tussle.engine.play.gm_commands import commands_of
from tussle.engine.rules.ruleset import Ruleset
from tussle.engine.validation.field_types import field_types
from tussle.events import facts


def first_unknown(rules: Ruleset, happened: Iterable[facts.Fact]) -> str | None:
    """Such as `the maneuver 'taunt'`. None if these rules know every name in the facts."""
    unknown = (each for fact in facts.with_nested(happened) for each in _unknown_in(rules, fact))
    return next(unknown, None)


def _unknown_in(rules: Ruleset, fact: facts.Fact) -> Iterator[str]:
    match fact:
        case facts.EncounterOpened():
            yield from _beyond("option", fact.options, rules.options)
        case facts.CombatantAdded() | facts.StatsSet():
            yield from _beyond("stat", fact.stats, rules.stats)
        case facts.FieldsSet():
            struct = rules.scene if fact.combatant is None else rules.sheet
            yield from _beyond("field", [*fact.values, *fact.bookkeeping], struct)
        case facts.ManeuverDeclared(do=str(do)) if do not in commands_of(rules):
            yield f"the maneuver {do[:60]!r}"
        case facts.ManeuverDeclared(do=str(do), command=dict(command)):
            yield from _beyond(
                "parameter", (name for name in command if name != "do"), commands_of(rules)[do]
            )


def _beyond(noun: str, names: Iterable[str], struct: type) -> Iterator[str]:
    known = field_types(struct)
    return (f"the {noun} {name[:60]!r}" for name in names if name not in known)

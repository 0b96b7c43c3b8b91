"""The rules that an act of a record says it was decided under."""

from collections.abc import Sequence
from contextlib import suppress

from tussle.engine.proof.comparing import not_by_the_rules
from tussle.engine.rules.ruleset import Ruleset
from tussle.engine.rules.versions import as_set_up, is_built_in
from tussle.events import facts
from tussle.events.envelope import Event
from tussle.events.state import State
from tussle.projections.chronicle import Chronicle
from tussle.projections.state import evolve, rules_version_after


def recorded_rules(game: Ruleset, act: Sequence[Event], chronicle: Chronicle) -> Ruleset | None:
    """None if that version is not installed. `chronicle` has all that came before the act."""
    happened = [event.fact for event in act]
    version = _asked_for(act) or rules_version_after(chronicle.rules_version, happened)
    if (rules := game.versions.get(version)) is None:
        return None
    sets_up = not chronicle.acts or _asked_for(act)
    return as_set_up(rules, _set_up_in(happened) if sets_up else chronicle.history.state_before(1))


def check_numbers(game: Ruleset | None, act: Sequence[Event], chronicle: Chronicle) -> None:
    """Raises FaultError for a version or an engine that no honest record has, and that would leave it unchecked."""
    if (opened := opening_in(act)) and opened.engine < 1:
        raise not_by_the_rules(act[0], f"there is no engine {opened.engine}")
    # A plug-in numbers its versions as it likes, and may have dropped one for a while.
    if game and is_built_in(game):
        if rules_version_after(1, (event.fact for event in act)) < 1:
            raise not_by_the_rules(act[0], "their versions begin at 1")
        if chronicle.rules_version in game.versions and changes_version_unasked(act, chronicle):
            raise not_by_the_rules(act[0], f"the encounter was under version {chronicle.rules_version}")


def changes_version_unasked(act: Sequence[Event], chronicle: Chronicle) -> bool:
    """As happens when a plug-in raises its version and keeps no earlier one."""
    now = rules_version_after(chronicle.rules_version, (event.fact for event in act))
    return bool(chronicle.acts) and now != chronicle.rules_version and not _asked_for(act)


def opening_in(act: Sequence[Event]) -> facts.EncounterOpened | None:
    happened = facts.with_nested(event.fact for event in act)
    return next((fact for fact in happened if isinstance(fact, facts.EncounterOpened)), None)


def _asked_for(act: Sequence[Event]) -> int | None:
    """The version that the GM moves the encounter to, if the act does that."""
    made = act[0].fact
    if not isinstance(made, facts.RevisionMade) or made.do != "correct":
        return None
    if made.command is None:  # It is sealed, so only its effect can be seen.
        return opened.rules_version if (opened := opening_in(act)) else None
    version = made.command.get("rules_version")
    return version if isinstance(version, int) else None


def _set_up_in(happened: Sequence[facts.Fact]) -> State:
    revised = next((fact for fact in happened if isinstance(fact, facts.RulingRevised)), None)
    state = State()
    with suppress(LookupError):  # The check of its structure reports that.
        for fact in revised.facts if revised else happened:
            state = evolve(state, fact)
    return state

"""Rolls that come with a revision, for rulings that now need one that they never made, or more dice for one."""

from collections.abc import Iterator, Mapping, Sequence

from tussle.engine.dice.faces import MisreadError
from tussle.engine.dice.handfuls import handfuls_of
from tussle.engine.dice.typed import Typed, check_form
from tussle.engine.play.gm_commands import commands_of
from tussle.engine.revision.edits import Edit
from tussle.engine.rules.commands import every_roll_name
from tussle.engine.rules.ruleset import Ruleset
from tussle.engine.validation.refusals import InvalidError, unknown
from tussle.events import facts
from tussle.events.sealing import Draft
from tussle.projections.history import History


def supplied_rolls(
    rolls: Mapping[str, Typed], rules: Ruleset, history: History, edit: Edit
) -> dict[int, dict[str, Typed]]:
    """By ruling and name. One that could never be used is refused, not dropped."""
    supplied: dict[int, dict[str, Typed]] = {}
    for key, typed in rolls.items():
        digits, _, name = key.partition(".")
        number = int(digits) if digits.isdecimal() and len(digits) < 10 else 0
        field, entry = f"rolls.{key[:60]}", history.entries.get(number)
        inserted = edit.inserted if number == history.next_number else None
        command = edit.commands.get(number) or (entry.command if entry else inserted)
        if not command or not name:
            raise InvalidError(
                f"In a revision, a roll is named by its ruling too, such as '3.control', not {key[:60]!r}.",
                field=field,
            )
        if kind := commands_of(rules).get(command["do"]):
            names = every_roll_name(kind, history.everyone)
            if name not in names:
                raise unknown(f"roll of ruling {number}:", name, names, field=field)
        if entry and name in entry.fallen and number == edit.amended and name in edit.retyped:
            raise _already_made(number, name)
        try:
            check_form(typed)
        except MisreadError as misread:
            raise InvalidError(f"{field}: {misread}", field=field) from None
        supplied.setdefault(number, {})[name] = typed
    return supplied


def check_needed(
    supplied: Mapping[int, Mapping[str, Typed]], history: History, edit: Edit, drafts: Sequence[Draft]
) -> list[str]:
    """A roll that has fallen takes more only if the revision changed its dice. Gives warnings."""
    handfuls = {
        (draft.fact.number, fact.name): len(fact.handfuls)
        for draft in drafts
        if isinstance(draft.fact, facts.RulingRevised) and draft.fact.number in supplied
        for fact in draft.fact.facts
        if isinstance(fact, facts.DiceRolled) and fact.handfuls
    }
    needless = [
        _already_made(number, name)
        for number, rolls in supplied.items()
        for name in rolls
        if (entry := history.entries.get(number))
        and name in entry.fallen
        and not (number == edit.amended and name in edit.rerolled)
        and handfuls.get((number, name), 0) <= len(handfuls_of(entry.fallen[name]))
    ]
    if needless and not edit.rerolled:  # After a reroll, a refusal would show how it fell.
        raise needless[0]
    return [each.message for each in needless]


def typed_with(
    supplied: Mapping[int, Mapping[str, Typed]], edit: Edit, drafts: Sequence[Draft]
) -> Iterator[facts.DiceRolled]:
    """The rolls that may have been typed with the revision itself."""
    for revised in (draft.fact for draft in drafts if isinstance(draft.fact, facts.RulingRevised)):
        names = [*supplied.get(revised.number, ()), *(edit.retyped if revised.number == edit.amended else ())]
        for fact in revised.facts:
            if isinstance(fact, facts.DiceRolled) and (fact.name in names or revised.verdict == "inserted"):
                yield fact


def _already_made(number: int, name: str) -> InvalidError:
    return InvalidError(
        f"Ruling {number} has made its {name} roll. To change it, amend that ruling.",
        field=f"rolls.{number}.{name}",
    )

"""Rolls that come with a revision, for rulings that now need one that they never made."""

from collections.abc import Mapping

from tussle.engine.dice.faces import MisreadError
from tussle.engine.dice.typed import Typed, check_form
from tussle.engine.play.gm_commands import commands_of
from tussle.engine.revision.edits import Edit
from tussle.engine.rules.ruleset import Ruleset
from tussle.engine.validation.refusals import InvalidError, unknown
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
            names = [*kind.roll_names, *(history.everyone if kind.rolls_by_combatant else ())]
            if name not in names:
                raise unknown(f"roll of ruling {number}:", name, names, field=field)
        if entry and name in entry.fallen and not (number == edit.amended and name in edit.rerolled):
            raise InvalidError(
                f"Ruling {number} has made its {name} roll. To change it, amend that ruling.", field=field
            )
        try:
            check_form(typed)
        except MisreadError as misread:
            raise InvalidError(f"{field}: {misread}", field=field) from None
        supplied.setdefault(number, {})[name] = typed
    return supplied

"""Undo, rewind and redo."""

from tussle.engine.revision.commands import Redo, Rewind, Undo
from tussle.engine.revision.edits.edit import Edit, entry_of, unstruck
from tussle.engine.validation.refusals import IllegalError
from tussle.projections.history import SET_UP, Entry, History
from tussle.projections.wording import counted, named_rulings


def undo_edit(undo: Undo, history: History) -> Edit:
    if undo.ruling is None:
        entry = next(entry for entry in reversed(history.order) if entry.status == "stands")
        if entry.number == SET_UP:
            raise IllegalError("No ruling stands, so there is nothing to undo.")
    else:
        entry = unstruck(history, undo.ruling)
    return Edit(line=f"Ruling {entry.number} is undone.", place=entry.place, strike={entry.number})


def rewind_edit(rewind: Rewind, history: History) -> Edit:
    entry = unstruck(history, rewind.ruling)
    struck = {later.number for later in history.order[entry.place :] if later.status != "struck"}
    return Edit(
        line=f"Play is rewound to before ruling {entry.number}, which strikes {counted(len(struck), 'ruling')}.",
        place=entry.place,
        strike=struck,
    )


def redo_edit(redo: Redo, history: History) -> Edit:
    entries = _last_struck(history) if redo.ruling is None else [entry_of(history, redo.ruling)]
    for entry in entries:
        if entry.status != "struck":
            raise IllegalError(f"Ruling {entry.number} is not struck, so there is nothing to redo.")
        if entry.ends_the_encounter:
            raise IllegalError("An end cannot be redone, since its dice secret is out. Send end again.")
    numbers = [entry.number for entry in entries]
    line = f"{named_rulings(numbers).capitalize()} {'is' if len(numbers) == 1 else 'are'} redone."
    return Edit(line=line, place=min(entry.place for entry in entries), restore=set(numbers))


def _last_struck(history: History) -> list[Entry]:
    for age, numbers in enumerate(reversed(history.strikes)):
        entries = [
            history.entries[number] for number in numbers if history.entries[number].status == "struck"
        ]
        # An undone end stays struck for good. Once play has moved on, it must not stop the walk back.
        if entries and not (entries[0].ends_the_encounter and (age or entries[0] is not history.order[-1])):
            return entries
    raise IllegalError("Nothing is struck, so there is nothing to redo.")

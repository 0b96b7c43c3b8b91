"""What each kind of revision does to the list of standing commands, and when it may not."""

from tussle.engine.revision.commands import Amend, Correct, Insert, Redo, Revision, Rewind, Undo
from tussle.engine.revision.edits.amending import amend_edit, insert_edit
from tussle.engine.revision.edits.correcting import correct_edit
from tussle.engine.revision.edits.edit import Edit, entry_of
from tussle.engine.revision.edits.striking import redo_edit, rewind_edit, undo_edit
from tussle.engine.rules.ruleset import Ruleset
from tussle.projections.history import History

__all__ = ["Edit", "edit_for", "entry_of"]


def edit_for(revision: Revision, rules: Ruleset, history: History, engine: int) -> Edit:
    match revision:
        case Undo():
            return undo_edit(revision, history)
        case Rewind():
            return rewind_edit(revision, history)
        case Redo():
            return redo_edit(revision, history)
        case Amend():
            return amend_edit(revision, rules, history)
        case Insert():
            return insert_edit(revision, rules, history)
        case Correct():
            return correct_edit(revision, rules, history, engine)
    raise TypeError(revision)

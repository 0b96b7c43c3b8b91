"""A new title is a correction of the set-up that no ruling depends on, so an ended encounter takes it too."""

from msgspec.structs import replace

from tussle.engine.play.decision import Decision
from tussle.engine.play.set_up import SetUp, decide_set_up
from tussle.engine.revision.commands import Rename
from tussle.engine.revision.edits import Edit
from tussle.engine.revision.recording import corrected_state, revised, revision_made
from tussle.engine.rules.ruleset import Ruleset
from tussle.engine.validation.refusals import IllegalError, InvalidError
from tussle.events.state import Fields
from tussle.projections.chronicle import Chronicle
from tussle.projections.history import SET_UP
from tussle.projections.state import rules_version_after


def rename(rules: Ruleset, chronicle: Chronicle, command: Rename, given: Fields) -> Decision:
    if not (title := command.title.strip()):
        raise InvalidError("title is empty. Say what the encounter is to be called.", field="title")
    if rules_version_after(0, chronicle.history.order[0].facts) != rules.version:
        raise IllegalError(
            f"The encounter began under rules that are no longer here. Before you rename it, "
            f"move it with correct and rules_version {rules.version}."
        )
    set_up = SetUp.of(chronicle.history.state_before(1))._replace(title=title)
    edit = Edit(line=f'The encounter is renamed "{title}".', place=0)
    drafts = [
        revision_made(edit, command, given, named=(), verdicts={"kept": (), "changed": (), "void": ()}),
        revised(SET_UP, "kept", decide_set_up(rules, set_up)),
        corrected_state(rules, replace(chronicle.state, title=title)),
    ]
    return Decision(drafts, preview=command.preview)

"""The ways to order a revision. Each only says how the list of standing commands changes."""

from typing import Annotated

import msgspec

from tussle.engine.dice.typed import Typed
from tussle.engine.rules.commands import DiceMode
from tussle.engine.validation.field_types import Name, Positive, Text, Who
from tussle.events.state import Fields


class Revision(msgspec.Struct, kw_only=True, forbid_unknown_fields=True, tag_field="do"):
    reason: Text | None = None
    preview: bool = False
    rolls: dict[str, Typed] = {}
    """Rolls that later rulings now need and never made, by ruling and name: `3.control`."""
    dice: DiceMode | None = None
    """Who makes the rolls that never fell. By default it is as for each ruling."""


class Undo(Revision, tag="undo", kw_only=True):
    """Strike a ruling: by default, the last that stands."""

    ruling: Positive | None = None


class Rewind(Revision, tag="rewind", kw_only=True):
    """Strike a ruling and all that were played after it."""

    ruling: Positive


class Redo(Revision, tag="redo", kw_only=True):
    """Restore a struck ruling with its dice: by default, what the latest undo or rewind struck."""

    ruling: Positive | None = None


class Amend(Revision, tag="amend", kw_only=True):
    """Change a ruling's parameters or typed rolls, or order rolls made again."""

    ruling: Positive
    set: Fields = {}
    reroll: Annotated[list[Name], msgspec.Meta(max_length=100)] = []


class Insert(Revision, tag="insert", kw_only=True):
    """Play a forgotten ruling before another. It takes the next number."""

    before: Positive
    command: Fields


class Correct(Revision, tag="correct", kw_only=True):
    """Change a combatant's stats, the house rules or the rules' version, as if they had been so from the start."""

    target: Who | None = None
    stats: Fields = {}
    options: Fields = {}
    rules_version: Positive | None = None


class Rename(Revision, tag="rename", kw_only=True):
    """Give the encounter another title. No ruling changes."""

    title: Name


REVISIONS: dict[str, type[Revision]] = {
    str(kind.__struct_config__.tag): kind for kind in (Undo, Rewind, Redo, Amend, Insert, Correct, Rename)
}

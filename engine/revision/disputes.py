"""A player marks a ruling as disputed, and the GM upholds or revises it. Neither takes a ruling number."""

from collections.abc import Sequence

import msgspec
from msgspec.structs import replace

from tussle.engine.play.decision import Decision
from tussle.engine.revision.edits import entry_of
from tussle.engine.validation.checking import read
from tussle.engine.validation.field_types import Positive, Text
from tussle.engine.validation.refusals import IllegalError, InvalidError
from tussle.events import facts
from tussle.events.roles import Role
from tussle.events.sealing import Draft
from tussle.events.state import Fields
from tussle.projections.chronicle import Chronicle
from tussle.projections.gist import gist_of
from tussle.projections.history import Entry, History
from tussle.projections.outcomes import declared_in
from tussle.projections.wording import named_role

MOST_DISPUTES_OF_A_RULING = 100


class _AboutARuling(msgspec.Struct, kw_only=True, forbid_unknown_fields=True, tag_field="do"):
    ruling: Positive


class Dispute(_AboutARuling, tag="dispute", kw_only=True):
    """Mark a ruling as disputed. It shows as open until the GM upholds or revises it."""

    reason: Text


class Uphold(_AboutARuling, tag="uphold", kw_only=True):
    """Close a ruling's open disputes, and let it stand."""

    reason: Text | None = None


DISPUTE_COMMANDS: dict[str, type[Dispute | Uphold]] = {"dispute": Dispute, "uphold": Uphold}


def hear(chronicle: Chronicle, given: Fields, by: Role) -> Decision:
    """An ended encounter takes these too: that is when its dice can first be checked."""
    command = read(given, DISPUTE_COMMANDS[given["do"]])
    entry = entry_of(chronicle.history, command.ruling)
    number, still_open = entry.number, [each for each in entry.disputes if each.status == "open"]
    if isinstance(command, Uphold):
        if not still_open:
            raise IllegalError(f"Ruling {number} has no open dispute.")
        line = f"Ruling {number} is upheld{f': {command.reason}' if command.reason else '.'}"
        return Decision(
            [Draft(facts.RulingUpheld(line=line, number=number, reason=command.reason, command=given))]
        )
    if not command.reason.strip():
        raise InvalidError("reason is empty. Say what is wrong with the ruling.", field="reason")
    if entry.status == "struck":
        raise IllegalError(f"Ruling {number} is struck, so there is nothing to dispute.")
    if len(entry.disputes) >= MOST_DISPUTES_OF_A_RULING:
        raise IllegalError(
            f"Ruling {number} has been disputed {len(entry.disputes)} times, which is the most."
        )
    who = named_role(by, chronicle.state)
    if any(each.by == by for each in still_open):
        raise IllegalError(f"Ruling {number} is already disputed by {who}, and waits for the GM.")
    line = f"Ruling {number} is disputed by {who}: {command.reason}"
    return Decision(
        [Draft(facts.DisputeRaised(line=line, number=number, reason=command.reason, command=given))]
    )


def with_disputes(draft: Draft, history: History) -> Draft:
    """Adds to a revised ruling what becomes of its disputes.

    That is recorded, since a reader from whom the ruling is hidden could not work it out.
    """
    fact = draft.fact
    entry = history.entries.get(fact.number) if isinstance(fact, facts.RulingRevised) else None
    if not (isinstance(fact, facts.RulingRevised) and entry and entry.disputes) or fact.verdict == "kept":
        return draft
    amended = fact.verdict == "amended" and not _reads_as(fact, entry.command, entry.facts)
    revives = fact.verdict == "amended" and entry.status == "void"
    heard = replace(
        fact,
        closes_disputes=entry.open_disputes if amended or revives or fact.verdict == "struck" else (),
        reopens_disputes=_taken_back(fact, entry),
        still_disputed=fact.verdict in ("changed", "void") and bool(entry.open_disputes),
    )
    return replace(draft, fact=heard)


def _taken_back(revised: facts.RulingRevised, entry: Entry) -> tuple[int, ...]:
    """A redo takes back a strike, even if the ruling is then void. An amendment is taken back by another."""
    return tuple(
        place
        for place, closing in entry.closings.items()
        if entry.disputes[place].status == "revised"
        and (
            entry.status == "struck"
            if closing.by_striking
            else revised.verdict == "amended" and _reads_as(revised, closing.command, closing.facts)
        )
    )


def _reads_as(amended: facts.RulingRevised, command: Fields | None, happened: Sequence[facts.Fact]) -> bool:
    """Rolls are compared as they fell, since a roll that is typed back as it was has another command."""
    declared = declared_in(amended.facts)
    old, new = ((each or {}) | {"rolls": None} for each in (command, declared.command if declared else None))
    return old == new and gist_of(happened) == gist_of(amended.facts)

"""A fight as frames, with no need of its rules."""

from collections.abc import Iterator

import msgspec

from tussle.projections.audit import kind_and_heading
from tussle.projections.chronicle import Chronicle
from tussle.projections.headline import headline
from tussle.projections.history import SET_UP
from tussle.projections.state import StateView, view_state
from tussle.projections.wording import told


class Frame(msgspec.Struct, frozen=True, kw_only=True):
    heading: str
    ruling: int | None
    at: str
    headline: list[str] = []
    """What came of it at the time, in a few lines."""
    lines: list[str]
    effects: list[str] = []
    """What a revision did."""
    state: StateView
    """After it. In the corrected history, its version is the encounter's latest."""


def as_played(chronicle: Chronicle, start: int = 0) -> Iterator[Frame]:
    """What the table saw at the time, revisions included."""
    for act in chronicle.acts[start:]:
        first = act.events[0]
        yield Frame(
            heading=kind_and_heading(act)[1],
            ruling=first.ruling,
            at=first.at,
            headline=act.headline,
            lines=told(event.fact for event in act.events),
            effects=act.effects,
            state=act.view,
        )


def as_corrected(chronicle: Chronicle, start: int = 0) -> Iterator[Frame]:
    """The standing rulings in play order, as if nothing had ever been disputed."""
    history = chronicle.history
    for entry in [entry for entry in history.order if entry.status == "stands"][start:]:
        after = history.state_before(entry.place + 1)
        yield Frame(
            heading="Set-up" if entry.number == SET_UP else f"Ruling {entry.number}",
            ruling=entry.number or None,
            at=entry.first_event.at,
            headline=headline(entry.facts, entry.names) if entry.declared else told(entry.facts)[:1],
            lines=told(entry.facts),
            state=view_state(after, entry.first_event.encounter, chronicle.version, chronicle.rules_version),
        )

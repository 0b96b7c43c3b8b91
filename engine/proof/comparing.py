"""Holds the facts that were recorded against those that the rules give."""

import json
from collections.abc import Sequence
from itertools import zip_longest
from typing import Any

import msgspec
from msgspec.structs import replace

from tussle.engine.proof.chain import Link
from tussle.engine.proof.report import FaultError
from tussle.engine.proof.wording import Rewording, Wording
from tussle.engine.revision.recording import revised
from tussle.events import facts
from tussle.events.envelope import Event
from tussle.events.sealing import Draft
from tussle.projections.history import History

_OF_THE_DICE = ("source", "faces", "result", "secret_number", "attempt")


def compare(act: Sequence[Link], given: Sequence[Draft], history: History) -> list[Rewording]:
    """Raises FaultError if a figure differs, or what is sealed. Returns the lines that read otherwise."""
    reworded = []
    due = iter(given)
    wanted = next(due, None)
    for link in act:
        event = link.event
        while wanted and _restated(wanted.fact, history) and not _same_ruling(wanted.fact, event.fact):
            wanted = next(due, None)
        if (restated := _restated(event.fact, history)) and not (
            wanted and _same_ruling(event.fact, wanted.fact)
        ):
            lines = Wording.due(Draft(event.fact)).rewordings(Wording.due(Draft(restated)), event.seq)
            # There is no draft to hold its sealing against, so it is unchecked even if every line agrees.
            reworded += lines or [Rewording(event.seq, event.fact.line, restated.line)]
            continue
        if wanted is None:
            raise not_by_the_rules(event, "they give nothing more here")
        if link.record.sealed or wanted.secrets or _encoded(event.fact) != _encoded(wanted.fact):
            _check_figures(event, wanted.fact)
            reworded += _check_wording(link, wanted)
        wanted = next(due, None)
    if wanted and act[-1].event.last:
        raise not_by_the_rules(act[-1].event, f"they go on to a {wanted.fact.type} fact")
    return reworded


def not_by_the_rules(event: Event, why: str) -> FaultError:
    within = f", in ruling {event.ruling}," if event.ruling else ""
    return FaultError(event.seq, "rules", f"Event {event.seq}{within} does not follow from the rules: {why}.")


def _check_wording(link: Link, wanted: Draft) -> list[Rewording]:
    found, due = Wording.recorded(link.record), Wording.due(wanted)
    if found.sealing != due.sealing:
        raise not_by_the_rules(
            link.event, f"it seals {found.sealing_in_words}, where they seal {due.sealing_in_words}"
        )
    return found.rewordings(due, link.event.seq)


def _check_figures(event: Event, wanted: facts.Fact) -> None:
    found, due = _figures(event.fact), _figures(wanted)
    if _encoded(found) == _encoded(due):
        return
    path: list[str] = []
    while inner := _first_difference(found, due):
        name, found, due = inner
        path.append(name)
    why = f"its {'.'.join(path)[:100]} is {_shown(found)}, where they give {_shown(due)}"
    if isinstance(wanted, facts.DiceRolled | facts.RulingRevised) and any(
        name in path for name in _OF_THE_DICE
    ):
        raise FaultError(event.seq, "die", f"Event {event.seq} has a roll that is not as it was made: {why}.")
    raise not_by_the_rules(event, why)


def _first_difference(found: Any, due: Any) -> tuple[str, Any, Any] | None:
    if isinstance(found, dict) and isinstance(due, dict):
        pairs = [(name, found.get(name), due.get(name)) for name in due | found]
    elif isinstance(found, list) and isinstance(due, list) and any(isinstance(each, dict) for each in due):
        pairs = [(str(index), *pair) for index, pair in enumerate(zip_longest(found, due))]
    else:
        return None
    return next((pair for pair in pairs if _encoded(pair[1]) != _encoded(pair[2])), None)


def _restated(fact: facts.Fact, history: History) -> facts.AnyFact | None:
    """If it only repeats a ruling's figures, that ruling in the words that it had.

    A revision restates a kept ruling whose lines differ, so whether it does depends on the release.
    """
    if not isinstance(fact, facts.RulingRevised) or fact.verdict != "kept":
        return None
    entry = history.entries.get(fact.number)
    if entry is None or entry.status != "stands":
        return None
    restated = replace(revised(fact.number, "kept", status="stands").fact, facts=tuple(entry.facts))
    return restated if _encoded(_figures(fact)) == _encoded(_figures(restated)) else None


def _same_ruling(fact: facts.Fact, other: facts.Fact | None) -> bool:
    both = isinstance(fact, facts.RulingRevised) and isinstance(other, facts.RulingRevised)
    return both and getattr(fact, "number", None) == getattr(other, "number", None)


def _figures(fact: facts.Fact) -> dict[str, Any]:
    plain: dict[str, Any] = msgspec.json.decode(msgspec.json.encode(fact))
    for each in (plain, *plain.get("facts", ())):
        each.pop("line", None)
    return plain


def _encoded(value: object) -> bytes:
    """In bytes, since to Python 1 is True. Unsealing changes the order of keys."""
    return msgspec.json.encode(value, order="deterministic")


def _shown(value: object) -> str:
    text = json.dumps(value, ensure_ascii=False)
    return text if len(text) <= 80 else f"{text[:77]}..."

"""Asking the table for the rolls that a command needs."""

import shlex
from typing import Any

from tussle.adapters.cli.failure import REFUSED, CommandError
from tussle.adapters.cli.output import terminal
from tussle.adapters.client import Encounter, InvalidError, RollsNeededError
from tussle.adapters.formats.words.values import roll_from
from tussle.projections.board import name_of
from tussle.projections.result import RollNeeded, StepResult
from tussle.projections.state import StateView


def asking_for_rolls(fight: Encounter, command: dict[str, Any], if_version: int | None = None) -> StepResult:
    """The rolls that are typed are added to the command."""
    needed = None
    typed_so_far: dict[str, str] = {}
    while True:
        try:
            return fight.do(command, if_version=if_version)
        except RollsNeededError as refusal:
            needed = refusal.needed
            if not needed:
                raise
            if not (typed := terminal.ask(_question(needed, fight.state()))):
                raise refusal.reworded(after=_to_add(needed, typed_so_far)) from None
        except InvalidError as refusal:
            if not needed or _own_name(needed) not in (refusal.field or "").partition("rolls.")[2]:
                raise
            terminal.complain(refusal.message)
            if not (typed := terminal.ask(_question(needed, fight.state()))):
                raise CommandError("Nothing was stored.", REFUSED) from None
        typed_so_far[needed.name] = typed
        command["rolls"] = (command.get("rolls") or {}) | {needed.name: roll_from(typed)}


def _to_add(needed: RollNeeded, typed: dict[str, str]) -> str:
    rolls = (shlex.quote(f"{name}={fell}") for name, fell in (typed | {needed.name: "RESULT"}).items())
    return f" Add {' '.join(f'--roll {each}' for each in rolls)}."


def _question(needed: RollNeeded, state: StateView) -> str:
    how = f" ({needed.formula}{', exploding' if needed.explodes else ''})" if needed.dice else ""
    ruling = f"Ruling {needed.ruling}: " if needed.ruling else ""
    title = _own_name(needed) if needed.title is None else needed.title
    rolls = f"{name_of(needed.roller, state)} rolls {title}".rstrip()
    return f"{ruling}{rolls}{how}. Result, or [faces]:"


def _own_name(needed: RollNeeded) -> str:
    return needed.name.removeprefix(f"{needed.ruling}.")

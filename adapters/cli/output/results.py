"""A command's result, for people."""

from typing import TYPE_CHECKING

from tussle.adapters.cli.output import state_table, terminal

if TYPE_CHECKING:
    from tussle.projections.result import StepResult


def report(result: "StepResult", *, json: bool) -> None:
    if json:
        terminal.emit(result)
        return
    print_result(result)
    terminal.say(f"{'Then' if result.preview else 'Now'}: {state_table.holds(result.state)}.")


def print_result(result: "StepResult", step: str = "") -> None:
    """What came of it, and then how. It is headed by its step in a scenario, or else names its fight."""
    what, state = _kind(result), result.state
    fight = f"{state.title or 'Untitled encounter'} ({state.id})"
    heading = step + what if step else f"{what.capitalize()} in {fight}"
    if result.refused:
        terminal.passage(heading, [result.refused.message])
        return
    # A revision's headline cuts its effects short.
    first = result.effects or result.headline
    terminal.passage(f"{heading}: nothing is stored" if result.preview else heading, first)
    if any(line not in first for line in result.lines):
        terminal.passage("In full", result.lines)


def _kind(result: "StepResult") -> str:
    if result.refused:
        return f"refused ({result.refused.code})"
    if result.ruling is not None:
        return f"ruling {result.ruling}"
    return "preview" if result.preview else "revision" if result.revised else "noted"

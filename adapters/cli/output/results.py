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


def print_result(result: "StepResult", before: str = "") -> None:
    if result.refused:
        heading, lines = f"refused ({result.refused.code})", [result.refused.message]
    elif result.preview:
        heading, lines = "preview: nothing is stored", result.lines
    elif result.ruling is None:
        heading, lines = "revision" if result.revised else "noted", result.lines
    else:
        heading, lines = f"ruling {result.ruling}: {result.outcome or 'made'}", result.lines
    terminal.passage((before + heading).capitalize(), lines)

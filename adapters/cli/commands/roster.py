"""Combatants from a spreadsheet or stat blocks."""

import sys
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from cyclopts import Parameter

from tussle.adapters.cli import files
from tussle.adapters.cli.commands.rules import known
from tussle.adapters.cli.connection import LATEST, Where
from tussle.adapters.cli.failure import CommandError
from tussle.adapters.cli.output import terminal
from tussle.adapters.cli.output.results import print_result
from tussle.projections.wording import listed

if TYPE_CHECKING:
    from tussle.adapters.formats.roster import Question
    from tussle.events.state import Fields

Answers = Annotated[
    list[str] | None, Parameter(json_list=False, help="ID:CHOICE, for a question that a roster raises.")
]
Picks = Annotated[
    list[str] | None, Parameter(json_list=False, help="Take only this one from a roster. It can be repeated.")
]


def roster(
    file: Annotated[Path, files.MAY_BE_PASTED],
    /,
    *,
    ruleset: str | None = None,
    answer: Answers = None,
    pick: Picks = None,
    add: bool = False,
    hidden: bool = False,
    json: Annotated[bool, Parameter(help="Print the combatants as a list, as in a scenario.")] = False,
    where: Where = LATEST,
) -> None:
    """Read combatants from a spreadsheet or stat blocks.

    Parameters
    ----------
    file
        CSV, .xlsx, a pasted table, stat blocks or JSON. Give - to paste it instead.
    ruleset
        Whose stats to read. With --add, the encounter's.
    add
        Bring them into the encounter. Without this, no server is needed.
    hidden
        Keep their stats from the players.
    """
    if add:
        with where.fight(json=False) as fight:
            played = fight.state().ruleset
            if ruleset is not None and installed(ruleset) != played:
                raise CommandError(f"The encounter is played by {played}, not {ruleset}.")
            combatants = hidden_if(hidden, read_combatants(file, played, answer, pick, json=json))
            result = fight.do("add", combatants=combatants)
        if not json:
            print_result(result)
    elif ruleset is None:
        raise CommandError("Say which game, with --ruleset. `tussle rules` lists them.")
    else:
        combatants = hidden_if(hidden, read_combatants(file, ruleset, answer, pick, json=json))
    if json:
        terminal.emit(combatants)


def hidden_if(hidden: bool, combatants: "list[Fields]") -> "list[Fields]":
    return [each | {"hidden": True} for each in combatants] if hidden else combatants


def installed(ruleset: str) -> str:
    from tussle.adapters.wiring import installed_rulesets

    by_title = {rules.title.casefold(): name for name, rules in installed_rulesets().items()}
    return by_title.get(ruleset.casefold()) or known("ruleset", ruleset, list(installed_rulesets()))


def read_combatants(
    file: Path,
    ruleset: str,
    answer: Answers,
    pick: Picks,
    *,
    json: bool,
    wanted: Callable[[list[str]], list[str]] = lambda _: [],
) -> "list[Fields]":
    """Asks what it must, and says what it made of the file. Of too many names, `wanted` may pick some."""
    from tussle.adapters.formats.roster import MOST_BYTES, read_roster
    from tussle.adapters.formats.roster.answers import BETWEEN_PICKS, PICK, read_answers
    from tussle.adapters.wiring import installed_rulesets
    from tussle.engine.validation.refusals import InvalidError

    rules, data = installed_rulesets()[installed(ruleset)], files.contents(file, MOST_BYTES)
    try:
        answers = read_answers([*(answer or ()), *(f"{PICK}:{name}" for name in pick or ())])
        while (found := read_roster(data, rules, filename=files.name_of(file), answers=answers)).questions:
            for question in found.questions:
                picked = wanted([choice.value for choice in question.choices]) if question.several else []
                answers |= {question.id: BETWEEN_PICKS.join(picked) or _ask(question, found.questions)}
    except InvalidError as refusal:
        raise CommandError(refusal.message) from None
    stream = sys.stderr if json else sys.stdout
    for line in found.understood:
        terminal.say(line, stream=stream)
    for line in found.assumed:
        terminal.say(f"Assumed: {line}", style="yellow", stream=stream)
    return found.combatants


def _ask(question: "Question", among: "list[Question]") -> str:
    if question.several:
        return _ask_names(question)
    if terminal.is_attended():
        terminal.say(question.question, style="bold", stream=sys.stderr)
        for choice in question.choices:
            terminal.say(f"{choice.value}: {choice.label}", indent=2, stream=sys.stderr)
    while typed := terminal.ask("Which?"):
        for choice in question.choices:
            if typed.casefold() in (choice.value.casefold(), choice.label.casefold()):
                return choice.value
        terminal.complain(
            f"Type {listed((each.value for each in question.choices), 'or')}. An empty answer gives up."
        )
    for each in among:
        terminal.complain(each.question)
        for choice in each.choices:
            terminal.complain(f"--answer {each.id}:{choice.value}  ({choice.label})", indent=2)
    raise CommandError("Run it again with an --answer for each question.")


def _ask_names(question: "Question") -> str:
    terminal.say("; ".join(choice.label for choice in question.choices), stream=sys.stderr)
    terminal.say(question.question, style="bold", stream=sys.stderr)
    if typed := terminal.ask("Their names, parted by semicolons:"):
        return typed
    raise CommandError("Run it again with --pick NAME for each.")

"""Playing a scenario file, with no server."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

from cyclopts import Parameter

from tussle.adapters.cli.commands.roster import Answers, Picks, read_combatants
from tussle.adapters.cli.failure import REFUSED, CommandError
from tussle.adapters.cli.output import state_table, terminal
from tussle.adapters.cli.output.results import print_result

if TYPE_CHECKING:
    from tussle.adapters.client import AsyncEncounter, RefusalError
    from tussle.adapters.formats.scenario import ScenarioFile
    from tussle.projections.result import StepResult


def run(
    file: Path,
    /,
    *,
    answer: Answers = None,
    pick: Picks = None,
    json: Annotated[bool, Parameter(help="Print one step's result a line.")] = False,
) -> int:
    """Play a scenario with no server, and check what it expects.

    Parameters
    ----------
    file
        YAML, JSON or TOML.
    """
    import asyncio

    return asyncio.run(_play(read_file(file, answer, pick, json=json), json=json))


def read_file(file: Path, answer: Answers, pick: Picks, *, json: bool) -> "ScenarioFile":
    from tussle.adapters.formats.scenario import ScenarioFileError, open_scenario

    followed = []

    def roster(path: Path, ruleset: str) -> list[dict[str, Any]]:
        followed.append(path)
        return read_combatants(path, ruleset, answer, pick, json=json)

    try:
        source = open_scenario(file, roster)
    except ScenarioFileError as error:
        raise CommandError(error) from None
    if (answer or pick) and not followed:
        raise CommandError(f"--answer and --pick are for a roster, and {file} names none as its combatants.")
    return source


def refused_at(source: "ScenarioFile", refusal: "RefusalError") -> CommandError:
    return CommandError(f"{source.place_of(refusal.field)}: {refusal.message}")


async def _play(source: "ScenarioFile", *, json: bool) -> int:
    from tussle.adapters.client import AsyncClient, RefusalError
    from tussle.adapters.wiring import installed_rulesets
    from tussle.engine.encounter.scenario import read_scenario
    from tussle.projections.wording import counted

    async with AsyncClient.in_process() as client:
        try:
            steps = read_scenario(source.scenario, installed_rulesets()).steps
            fight = await client.create(source.scenario | {"steps": []})
        except RefusalError as refusal:
            raise refused_at(source, refusal) from None
        failed = 0
        for index, step in enumerate(steps):
            try:
                result = await _result_of(step, fight)
            except Exception as error:
                error.add_note(f"{source.place_of(f'steps[{index}]')}: step {index + 1}")
                raise
            if json:
                terminal.emit(result)
            else:
                print_result(result, f"Step {index + 1}, ")
                terminal.say()
            faults = _faults(step, result)
            for field, fault in faults:
                terminal.complain(f"{source.place_of(f'steps[{index}].{field}')}: step {index + 1}: {fault}")
            failed += bool(faults)
        if not json:
            state_table.print_state(await fight.state())
            terminal.say()
            verdict = f"{failed} not as expected" if failed else "all as expected"
            terminal.say(f"{counted(len(steps), 'step')}, {verdict}.", style="red" if failed else "green")
    return REFUSED if failed else 0


async def _result_of(step: dict[str, Any], fight: "AsyncEncounter") -> "StepResult":
    from tussle.engine.encounter.scenario import command_of
    from tussle.engine.validation.refusals import RefusalError
    from tussle.projections.result import StepResult

    try:
        return await fight.do(command_of(step))
    except RefusalError as refusal:
        return StepResult(refused=refusal.refused, state=await fight.state())


def _faults(step: dict[str, Any], result: "StepResult") -> list[tuple[str, str]]:
    """Each with the path, within the step, of what it is about."""
    from tussle.engine.encounter.scenario import expects_refusal, unmet

    if result.refused and not expects_refusal(step):
        return [(result.refused.field or "", f"refused ({result.refused.code}): {result.refused.message}")]
    misses = unmet(step["expect"], result.to_json()) if "expect" in step else []
    return [(f"expect.{miss.partition(':')[0]}", miss) for miss in misses]

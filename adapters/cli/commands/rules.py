"""What each game takes, with no server."""

from collections.abc import Iterator
from itertools import groupby
from typing import TYPE_CHECKING, Any

from tussle.adapters.cli.connection import Json
from tussle.adapters.cli.failure import CommandError
from tussle.adapters.cli.output import terminal

if TYPE_CHECKING:
    from tussle.engine.catalog.description import CommandInfo, RulesetInfo


def rules(
    name: str | None = None,
    maneuver: str | None = None,
    /,
    *,
    example: bool = False,
    rules_version: int | None = None,
    json: Json = False,
) -> None:
    """List the games, or show one's stats, options, positions and maneuvers.

    Parameters
    ----------
    name
        A ruleset.
    maneuver
        Show only this maneuver or command.
    example
        Print a scenario to start from.
    rules_version
        Show this version of the rules. Default: the newest.
    """
    from tussle.adapters.wiring import installed_rulesets
    from tussle.engine.catalog.description import describe, describe_all

    installed = installed_rulesets()
    if name is None:
        if example:
            raise CommandError(f"Say which game: {', '.join(installed)}.")
        _print_games(describe_all(installed.values()), json=json)
        return
    game = describe(installed[known("ruleset", name, list(installed))], rules_version)
    commands = {each.do: each for each in game.commands}
    command = commands[known("maneuver", maneuver, list(commands))] if maneuver else None
    if example:
        _print_example(game.name, json=json)
    elif json:
        terminal.emit(command or game)
    elif command:
        print_command(command)
    else:
        _print_game(game)


def known(kind: str, given: str, names: list[str]) -> str:
    from tussle.engine.validation.names import as_key
    from tussle.engine.validation.refusals import unknown

    if as_key(given) not in names:
        raise CommandError(unknown(kind, given, names, field=None).message)
    return as_key(given)


def _print_games(games: "list[RulesetInfo]", *, json: bool) -> None:
    if json:
        terminal.emit(games)
        return
    terminal.table(
        ["Ruleset", "Game"], *([(each.name, (each.title, each.credit))] for each in games), whole=["Ruleset"]
    )
    terminal.say()
    terminal.say("`tussle rules NAME` shows one. Add --example for a scenario to start from.")


def _print_example(name: str, *, json: bool) -> None:
    from tussle.adapters.formats.scenario import load_scenario
    from tussle.engine.rulesets import example_path

    path = example_path(name)
    if not path.is_file():
        raise CommandError(f"{name} comes with no example.")
    if json:
        terminal.emit(load_scenario(path))
    else:
        terminal.verbatim(path.read_bytes())


def _print_game(game: "RulesetInfo") -> None:
    versions = [f"Versions here: {', '.join(map(str, game.versions))}."] * (len(game.versions) > 1)
    terminal.passage(f"{game.title} ({game.name}, version {game.version})", [game.credit, *versions])
    for heading, lines in (
        ("Stats", _parameters(game.stats)),
        ("Options", _parameters(game.options)),
        *[("Figures, for the option figures", _figures(game))] * bool(game.figures),
        ("Positions", [", ".join(game.positions)]),
        ("Conditions", [", ".join(game.conditions) or "none of its own"]),
    ):
        terminal.say()
        terminal.passage(heading, lines)
    for heading, maneuver in (("Maneuvers", True), ("The GM's commands", False)):
        terminal.say()
        terminal.say(heading, style="bold")
        for command in game.commands:
            if command.maneuver == maneuver:
                print_command(command, indent=2)


def _figures(game: "RulesetInfo") -> Iterator[str]:
    for _, row in groupby(game.figures, key=lambda figure: figure.name.partition(".")[0]):
        yield ", ".join(f"{figure.name} {figure.usual}" for figure in row)


def print_command(command: "CommandInfo", indent: int = 0) -> None:
    terminal.say(command.do, indent=indent, style="bold")
    needs = [f"Needs: {'; '.join(command.needs)}."] if command.needs else []
    rolls = [f"Rolls: {', '.join(command.rolls)}."] if command.rolls else []
    for line in (command.summary, *needs, *rolls, *_parameters(command.schema, but="actor")):
        terminal.say(line, indent=indent + 2)


def _parameters(schema: dict[str, Any], but: str = "") -> Iterator[str]:
    from tussle.engine.catalog.description import parameters

    for each in parameters(schema):
        if each.name != but:
            default = "; required" if each.required else f"; default {each.default}" if each.default else ""
            yield f"{each.name} ({each.takes}{default}) {each.description}".rstrip()

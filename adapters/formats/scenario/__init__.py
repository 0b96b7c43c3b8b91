"""Scenario files in YAML, JSON or TOML, as people save them."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import partial
from os import PathLike
from pathlib import Path
from typing import Any

from tussle.adapters.formats.scenario import json_format, toml_format, yaml_format
from tussle.adapters.formats.scenario.document import MOST_BYTES, Place, ReadingError, repeated, written
from tussle.adapters.formats.scenario.encoding import decoded
from tussle.adapters.formats.scenario.fitting import Fitter, SameKeyError
from tussle.adapters.formats.scenario.words import squashed

__all__ = ["ScenarioFile", "ScenarioFileError", "load_scenario", "open_scenario"]

RosterReader = Callable[[Path, str], list[dict[str, Any]]]
"""From a file and the name of a game to combatants."""
_Places = Callable[[str], Iterable[Place]]
_YAML = (partial(yaml_format.parse, keep_spelling=True), yaml_format.places)
_FORMATS: dict[str, tuple[Callable[[str], Any], _Places]] = {
    ".json": (json_format.parse, json_format.places),
    ".toml": (toml_format.parse, toml_format.places),
}


class ScenarioFileError(ValueError):
    """The file cannot be read. The message names it, and the line if there is one."""


@dataclass
class ScenarioFile:
    name: str
    scenario: dict[str, Any]
    _places: Iterator[Place]
    _lines: dict[str, int] | None = None

    def place_of(self, field: str | None) -> str:
        """`fight.yaml, line 7` for a path such as `combatants[1].stats`, or for what is round it."""
        if self._lines is None:
            self._lines = {written(path): line for path, line in self._places}
        field = field or ""
        while field and field not in self._lines:
            field = field[: max(field.rfind("."), field.rfind("["), 0)]
        return _place(self.name, self._lines[field] if field else None)


def load_scenario(path: str | PathLike[str]) -> dict[str, Any]:
    """Plain JSON values, in the ruleset's types and spellings but not yet checked. Raises ScenarioFileError."""
    return open_scenario(path).scenario


def open_scenario(path: str | PathLike[str], roster: RosterReader | None = None) -> ScenarioFile:
    """Only with a `roster` can its `combatants` be the path of another file."""
    file = Path(path)
    # Notepad adds .txt to whatever name it is given.
    parse, places = _FORMATS.get(Path(file.name.lower().removesuffix(".txt")).suffix, _YAML)
    try:
        text = decoded(_contents(file))
        scenario = parse(text) if text.strip() else None
        if not isinstance(scenario, dict):
            found = "The file is empty" if scenario is None else "This is not a scenario"
            raise ReadingError(f"{found}. A scenario is a map with a ruleset and combatants.")
        if roster:
            scenario = _with_roster(scenario, file.parent, roster)
        fitter = Fitter()
        scenario = _fitted(scenario, fitter, places(text))
    except ReadingError as fault:
        raise ScenarioFileError(f"{_place(str(file), fault.line)}: {fault}") from None
    return ScenarioFile(str(file), scenario, ((fitter.path_now(path), line) for path, line in places(text)))


def _with_roster(typed: dict[str, Any], folder: Path, roster: RosterReader) -> dict[str, Any]:
    keys = {squashed(key): key for key in typed}
    path, ruleset = (typed.get(keys.get(key, "")) for key in ("combatants", "ruleset"))
    if isinstance(path, str) and isinstance(ruleset, str):
        return typed | {keys["combatants"]: roster(folder / path, ruleset)}
    return typed


def _fitted(typed: dict[str, Any], fitter: Fitter, places: Iterable[Place]) -> dict[str, Any]:
    # The engine is slow to import, and the command line reads single values with this package's YAML.
    from tussle.adapters.formats.scenario.shapes import fitted_scenario
    from tussle.adapters.wiring import installed_rulesets

    try:
        return fitted_scenario(typed, installed_rulesets(), fitter)
    except SameKeyError as same:
        lines = dict(places)
        around = (same.path[:depth] for depth in range(len(same.path), 0, -1))
        raise repeated(same.path[-1], next((lines[path] for path in around if path in lines), None)) from None


def _contents(file: Path) -> bytes:
    try:
        with file.open("rb") as opened:
            contents = opened.read(MOST_BYTES + 1)
    except OSError as error:
        raise ReadingError(f"{error.strerror}.") from None
    if len(contents) > MOST_BYTES:
        raise ReadingError(f"The file is too big. A scenario may take {MOST_BYTES >> 20} MB.")
    return contents


def _place(name: str, line: int | None) -> str:
    return name if line is None else f"{name}, line {line}"

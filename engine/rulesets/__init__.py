"""The games. Each is a folder that names its `RULESET`, so adding one touches no other file."""

import inspect
from importlib import import_module
from importlib.metadata import EntryPoint, entry_points
from pathlib import Path
from pkgutil import iter_modules

from tussle.engine.api import Ruleset

_EXAMPLE = "example.yaml"


def built_in() -> dict[str, Ruleset]:
    """A folder with no `RULESET`, such as `d20`, holds what several games share."""
    folders = [import_module(f"{__name__}.{module.name}") for module in iter_modules(__path__)]
    return {each.RULESET.name: each.RULESET for each in folders if hasattr(each, "RULESET")}


def offered() -> list[EntryPoint]:
    """The games of other packages, not yet imported. Of two with one name, the first has it."""
    return sorted(entry_points(group="tussle.rulesets"), key=lambda entry: (package_of(entry), entry.name))


def package_of(entry: EntryPoint) -> str:
    return (entry.dist and entry.dist.name) or entry.value


def example_of(rules: Ruleset) -> Path:
    """A short scenario that shows a game off. A plug-in may have no such file."""
    return Path(inspect.getfile(type(rules))).with_name(_EXAMPLE)


def example_path(ruleset: str) -> Path:
    """The same, by the name of a game that is installed and working."""
    folder = Path(__file__).parent / ruleset
    if not folder.is_dir():
        for entry in offered():
            if entry.name == ruleset:
                return example_of(entry.load())
    return folder / _EXAMPLE

"""Loads the rulesets of other packages, and keeps out any that would break the rest."""

import re
import sys
from collections.abc import Callable, Iterator, Mapping
from contextlib import redirect_stdout
from importlib.metadata import EntryPoint

import msgspec

from tussle.adapters.plain_text import inert
from tussle.engine.catalog.description import describe
from tussle.engine.play.gm_commands import COMMON_COMMANDS
from tussle.engine.revision.commands import REVISIONS
from tussle.engine.revision.disputes import DISPUTE_COMMANDS
from tussle.engine.rules.commands import Command
from tussle.engine.rules.options import BaseOptions
from tussle.engine.rules.positions import PositionTable
from tussle.engine.rules.ruleset import BaseStats, Ruleset
from tussle.engine.rulesets import offered, package_of
from tussle.events.state import FREE, Combatant

_NAME = re.compile(r"[a-z][a-z0-9]*(_[a-z0-9]+)*")
_LONGEST_NAME = 40
_NAME_RULE = (
    f"up to {_LONGEST_NAME} lower-case letters, digits and single underscores, starting with a letter"
)
_LONGEST_CAUSE = 400
_VALUES = {"name": str, "title": str, "credit": str, "version": int, "positions": PositionTable}
_BUILT_IN_SINCE = {("tussle-dnd5e", "0.1.0")}
"""Released plug-ins whose rules are an earlier version of one of Tussle's own games."""
_STRUCTS = {"stats": BaseStats, "options": BaseOptions, "sheet": msgspec.Struct, "scene": msgspec.Struct}


def with_plugins(own: Mapping[str, Ruleset], report: Callable[[str], None]) -> dict[str, Ruleset]:
    """`report` is given one line for each plug-in that is left out."""
    rulesets, owners = dict(own), dict.fromkeys(own, "Tussle itself")
    try:
        entries = offered()
    except (OSError, TypeError, ValueError) as error:
        report(inert(f"No plug-in is loaded: some package's entry_points.txt is damaged ({_cause(error)})."))
        return rulesets
    for entry in entries:
        if entry.name in own and entry.dist and (entry.dist.name, entry.dist.version) in _BUILT_IN_SINCE:
            continue
        # A broken plug-in keeps its name, so that its encounters never pass to another package's rules.
        found = f"that name is taken by {owners[entry.name]}" if entry.name in owners else _load(entry)
        owners.setdefault(entry.name, package_of(entry))
        if isinstance(found, str):
            cause = " ".join(found.split())[:_LONGEST_CAUSE].rstrip(".")
            report(
                inert(f"The ruleset {entry.name!r} of the package {package_of(entry)} is left out: {cause}.")
            )
        else:
            rulesets[entry.name] = found
    return rulesets


def fault_in(rules: object) -> str | None:
    """The first thing that is wrong with how a ruleset is declared."""
    if not isinstance(rules, Ruleset):
        what = f"the class {rules.__name__}" if isinstance(rules, type) else f"a {type(rules).__name__}"
        return f"it is {what}, not an instance of a Ruleset"
    for check in (_attributes, _sheets, _maneuvers, _positions, _schemas, _earlier_versions):
        if fault := next(check(rules), None):
            return fault
    return None


def _load(entry: EntryPoint) -> Ruleset | str:
    """The ruleset, or why not."""
    try:
        with redirect_stdout(sys.stderr):  # A stray print would spoil --json.
            rules: Ruleset = entry.load()
            if fault := fault_in(rules):
                return fault
    except (Exception, SystemExit) as error:  # noqa: BLE001 (a stranger's code can raise anything)
        return f"loading {entry.value} raised {_cause(error)}"
    return rules if rules.name == entry.name else f"its name is {rules.name!r}, unlike its entry point's"


def _cause(error: BaseException) -> str:
    return f"{type(error).__name__}: {error}".removesuffix(": ")


def _is_name(name: object) -> bool:
    return isinstance(name, str) and len(name) <= _LONGEST_NAME and bool(_NAME.fullmatch(name))


def _attributes(rules: Ruleset) -> Iterator[str]:
    yield from (
        f"it has no {name}" for name in (*_VALUES, *_STRUCTS, "maneuvers") if not hasattr(rules, name)
    )
    for name, kind in _VALUES.items():
        if not isinstance(getattr(rules, name), kind):
            yield f"its {name} must be of the type {kind.__name__}"
    for name, base in _STRUCTS.items():
        if not (isinstance(getattr(rules, name), type) and issubclass(getattr(rules, name), base)):
            yield f"its {name} must be a subclass of {base.__name__}"
    for name in ("maneuvers", "conditions"):
        if not isinstance(getattr(rules, name), list | tuple):
            yield f"its {name} must be a tuple or a list"
    for name in (rules.name, *rules.conditions):
        if not _is_name(name):
            yield f"the name {name!r} must be {_NAME_RULE}"


def _sheets(rules: Ruleset) -> Iterator[str]:
    for name, struct in (("sheet", rules.sheet), ("scene", rules.scene)):
        for field in msgspec.structs.fields(struct):
            if field.required:
                yield f"its {name}'s field {field.name} has no default"
            if name == "sheet" and field.encode_name in Combatant.__struct_fields__:
                yield f"its sheet has a field {field.name}, which Tussle keeps for every combatant"


def _maneuvers(rules: Ruleset) -> Iterator[str]:
    taken = {*REVISIONS, *DISPUTE_COMMANDS, *(kind.__struct_config__.tag for kind in COMMON_COMMANDS)}
    taken -= {"rename"}  # It came after the first release, so a game's own maneuver of that name comes first.
    for kind in rules.maneuvers:
        if not (isinstance(kind, type) and issubclass(kind, Command)):
            yield f"{kind!r} is among its maneuvers, but is not a subclass of Maneuver"
        do = kind.__struct_config__.tag
        if not _is_name(do):
            yield f"the maneuver {kind.__name__} needs a tag of {_NAME_RULE}"
        if do in taken:
            yield f"the tag {do!r} of the maneuver {kind.__name__} is already another command's"
        taken.add(do)
        if isinstance(kind.roll_names, str) or not all(map(_is_name, kind.roll_names)):
            yield f"the roll_names of {do} must be a tuple of names, each {_NAME_RULE}"


def _positions(rules: Ruleset) -> Iterator[str]:
    table = rules.positions_with_needs
    used = [FREE, table.start, *table.mirrors, *(name for need in table.needs for name in need.positions)]
    for shift in table.shifts:
        used += [shift.dest, *([shift.source] if isinstance(shift.source, str) else shift.source)]
    for position in used:
        if position not in table.positions:
            yield f"its position table has no sentence for the position {position!r}"
    for position, sentence in table.positions.items():
        if table.mirrors and position not in table.mirrors:
            yield f"its position table has mirrors, but none for {position!r}"
        try:
            sentence.format(combatant="", opponent="")
        except (LookupError, ValueError):
            yield f"the sentence for {position!r} may have only {{combatant}} and {{opponent}} in braces"


def _schemas(rules: Ruleset) -> Iterator[str]:
    try:
        msgspec.json.encode(describe(rules))
        msgspec.json.schema_components([rules.sheet, rules.scene])
    except (LookupError, NameError, RecursionError, TypeError, ValueError) as error:
        yield f"its structs and table cannot be described in JSON ({_cause(error)})"


def _earlier_versions(rules: Ruleset) -> Iterator[str]:
    if not isinstance(rules.earlier, list | tuple):
        yield "its earlier versions must be a tuple or a list"
    numbers = set()
    for each in rules.earlier:
        if isinstance(each, Ruleset) and (each.version >= rules.version or each.version in numbers):
            yield f"each of its earlier versions needs a number of its own, below {rules.version}"
        if fault := fault_in(each):
            yield f"in one of its earlier versions, {fault}"
        if each.name != rules.name:
            yield f"its version {each.version} has another name, {each.name!r}"
        numbers.add(each.version)

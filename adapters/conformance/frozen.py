"""Checks that the fights of each frozen version of a game are still decided as they were."""

import gzip
import re
import zlib
from collections.abc import Collection, Sequence
from pathlib import Path

from tussle.adapters.conformance.breach import BreachError, require
from tussle.engine.proof import verify
from tussle.engine.proof.saved_file import SavedFile
from tussle.engine.rules.ruleset import Ruleset
from tussle.events import facts
from tussle.events.envelope import Event
from tussle.events.record import DamagedRecordError
from tussle.projections.wording import counted

SUFFIX = ".jsonl.gz"
NEVER_CHECKABLE = frozenset({"typed_dice", "inherited_dice", "fork_parent"})
"""What verify must leave unchecked in a GM's export of an ended fight, whatever the rules."""

_OR_REWORDED = NEVER_CHECKABLE | {"wording"}
_OWED_TO_THE_RULES = ("rules", "die")
_DECISIONS = (
    facts.EncounterOpened,
    facts.ManeuverDeclared,
    facts.RevisionMade,
    facts.DisputeRaised,
    facts.RulingUpheld,
)
_RESTORE = "A frozen fight is never edited, so restore it from version control."


def check_frozen(rules: Ruleset, folder: Path | str) -> None:
    """Raise AssertionError unless every ruling of every version that `freeze` wrote there is decided again alike.

    A line may be reworded, as long as its numbers stay.
    """
    for version, files in frozen_fights(Path(folder)).items():
        require(
            version in rules.versions,
            f"Version {version} of {rules.name} is frozen in {folder}, but these rules do not have it, so its "
            "fights could not be played on. Keep it in `earlier`.",
        )
        failures = [failure for file in files if (failure := failure_of(rules, version, file))]
        if failures:
            others = f"\n  It is one of {counted(len(failures), 'fight')} of version {version} to fail."
            raise BreachError(failures[0] + others * (len(failures) > 1))


def folder_of(folder: Path, version: int) -> Path:
    return folder / f"version-{version}"


def frozen_fights(folder: Path) -> dict[int, list[Path]]:
    """The files of each version, oldest first. Finding none is a failure, or a wrong path would pass."""
    names = (re.fullmatch("version-(0|[1-9][0-9]*)", each.name) for each in folder.glob("version-*"))
    versions = sorted(int(name[1]) for name in names if name)
    require(versions, f"No version is frozen in {folder}. Record one with freeze(rules, folder).")
    # A name that starts with a dot is not a fight, but something that a file manager left.
    fights = {version: sorted(folder_of(folder, version).glob(f"[!.]*{SUFFIX}")) for version in versions}
    for version, files in fights.items():
        require(
            files, f"{folder_of(folder, version)} has no {SUFFIX} files. Restore them from version control."
        )
    return fights


def failure_of(
    rules: Ruleset, version: int, file: Path, unchecked: Collection[str] = _OR_REWORDED
) -> str | None:
    """What is wrong with one frozen fight, and what to do about it."""
    try:
        export = gzip.decompress(file.read_bytes())
        _check_is_of(export, rules.name, version)
        difference = what_differs(rules, export, unchecked)
    except (OSError, EOFError, zlib.error, DamagedRecordError, BreachError) as error:
        return f"{file} cannot be read as a frozen fight. {str(error).removesuffix('.')}.\n  {_RESTORE}"
    if not difference:
        return None
    advice = (
        f"If the change is meant, raise `version` to {version + 1}, and keep version {version} in `earlier` "
        "with the rule as it was."
        if version == rules.version
        else f"Version {version} is kept in `earlier`, so override the changed rule there as it was."
    )
    return f"{file} is not decided again as it was frozen. {difference}\n  {advice}"


def what_differs(rules: Ruleset, export: bytes, unchecked: Collection[str] = NEVER_CHECKABLE) -> str | None:
    """None if all of it is decided again alike. `ok` is not enough, being true even when nothing could be.

    Raises BreachError if the record itself is damaged.
    """
    report = verify(export, {rules.name: rules})
    if report.fault:
        require(report.fault.kind in _OWED_TO_THE_RULES, str(report.fault))
    events = [record.open() for record in SavedFile(export).records[: report.version]]
    if report.fault:
        return f"{_place(events[: report.fault.seq])}: {report.fault.message}"
    if gap := next((each for each in report.unchecked if each.kind not in unchecked), None):
        reworded = (line for line in report.lines if line.startswith(f"Event {gap.first_seq} "))
        why = next(reworded, f"{gap.what} went unchecked: {gap.why}.")
        return f"{_place(events[: gap.first_seq])}: {why}"
    checked = report.checked
    decided = checked.set_up + checked.rulings + checked.revisions + checked.disputes
    due = sum(isinstance(event.fact, _DECISIONS) for event in events)
    return None if decided == due else f"Only {decided} of its {due} decisions were made again."


def _check_is_of(export: bytes, name: str, version: int) -> None:
    """A fight in another version's folder would pass without guarding this one."""
    for record in SavedFile(export.partition(b"\n")[0]).records:
        if isinstance(opened := record.open().fact, facts.EncounterOpened):
            require(
                (opened.ruleset, opened.rules_version) == (name, version),
                f"It is of {opened.ruleset} version {opened.rules_version}, not {name} version {version}",
            )


def _place(events: Sequence[Event]) -> str:
    """Where in the fight the last of these is."""
    *before, event = events
    if isinstance(event.fact, facts.RulingRevised) and event.fact.number:
        return f"Ruling {event.fact.number}, as revised"
    if event.ruling:
        return f"Ruling {event.ruling}"
    earlier = [each.ruling for each in before if each.ruling]
    return f"After ruling {earlier[-1]}" if earlier else "The set-up"

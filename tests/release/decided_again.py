"""What verify must find of a frozen record. `ok` alone is true even when no ruling was decided again."""

from collections import Counter

from tussle.engine.proof.saved_file import SavedFile

NEVER_CHECKABLE = {"typed_dice", "inherited_dice", "fork_parent"}


def facts_in(export):
    return [record.open().fact for record in SavedFile(export).records]


def assert_decided_again(report, export, unchecked=NEVER_CHECKABLE):
    assert report.ok, report.lines
    assert {each.kind for each in report.unchecked} <= unchecked, report.lines
    has, checked = Counter(fact.type for fact in facts_in(export)), report.checked
    assert checked.rulings > 0
    assert (checked.set_up, checked.rulings, checked.revisions, checked.disputes) == (
        has["encounter_opened"],
        has["maneuver_declared"],
        has["revision_made"],
        has["dispute_raised"] + has["ruling_upheld"],
    )

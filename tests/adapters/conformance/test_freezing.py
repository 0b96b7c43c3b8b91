"""A plug-in's author freezes a version, changes the game, and is told what that did to old fights."""

import gzip
import shutil
from typing import Literal

import pytest

from tussle.adapters.conformance import check_frozen, freeze
from tussle.engine.api import (
    FAILURE,
    FREE,
    SUCCESS,
    Aimed,
    BaseOptions,
    BaseStats,
    Dice,
    Figure,
    Maneuver,
    PositionTable,
    Ruleset,
    Struct,
)
from tussle.engine.proof.saved_file import SavedFile
from tussle.events import facts

YARD = {"ruleset": "tag", "combatants": [{"name": "Ann", "stats": {"reach": 2}}, {"name": "Bo"}]}


class Stats(BaseStats):
    reach: int = 1


class Options(BaseOptions):
    ground: Literal["grass", "sand"] = "grass"


class Sheet(Struct):
    touches: int = 0


class Whisper(Maneuver, tag="whisper"):
    word: str = ""

    def play(self, ruling):
        if self.word != "swordfish":
            ruling.refuse("That is not the word")
        return SUCCESS


def tag(version=1, *, needs=4, says="It is a touch.", earlier=(), more=()):
    class Touch(Aimed, tag="touch"):
        lunge: bool = False

        roll_names = ("reach",)

        def play(self, ruling):
            actor = ruling[self.actor]
            reach = Figure("Reach", actor.stats.reach + self.lunge, of=actor)
            if not ruling.roll("reach", actor, Dice.of(1, 6), reach, against=Figure("Dodge", needs)).reached:
                return FAILURE
            actor.sheet.touches += 1
            ruling.say(says)
            return SUCCESS

    class Tag(Ruleset):
        name, title, credit = "tag", "Tag", "Traditional."
        stats, options, sheet, maneuvers = Stats, Options, Sheet, (Touch, *more)
        positions = PositionTable({FREE: "{combatant} is free"}, [])

    Tag.version, Tag.earlier = version, earlier
    return Tag()


@pytest.fixture(scope="module")
def first(tmp_path_factory):
    return freeze(tag(), tmp_path_factory.mktemp("frozen"), scenarios=[YARD], fights=3)


@pytest.fixture
def folder(first, tmp_path):
    return shutil.copytree(first.parent, tmp_path / "frozen")


def contents(version):
    return {file.name: file.read_bytes() for file in version.iterdir()}


def happened(version, kind):
    files = (SavedFile(gzip.decompress(each)) for each in contents(version).values())
    everything = (record.open().fact for file in files for record in file.records)
    return [fact for fact in everything if isinstance(fact, kind)]


def failure(rules, folder):
    with pytest.raises(AssertionError) as raised:
        check_frozen(rules, folder)
    return str(raised.value)


def test_a_frozen_version_has_secrets_each_kind_of_dice_and_each_kind_of_revision(first):
    assert first.name == "version-1"
    touches = [each for each in happened(first, facts.ManeuverDeclared) if each.do == "touch"]
    assert {each.secret for each in touches} == {True, False}
    assert any(each.command.get("lunge") for each in touches)
    assert {each.hidden for each in happened(first, facts.CombatantAdded) if each.name != "Latecomer"} == {
        True,
        False,
    }
    assert any(each.options.get("ground") for each in happened(first, facts.EncounterOpened))
    sources = {each.source for each in happened(first, facts.DiceRolled)}
    assert sources == {"service", "entered_faces", "entered_result"}
    revisions = {each.do for each in happened(first, facts.RevisionMade)}
    assert revisions == {"undo", "redo", "rewind", "amend", "insert", "correct"}
    assert happened(first, facts.RulingUpheld)


def test_the_same_rules_freeze_to_the_same_bytes(first, tmp_path):
    assert contents(freeze(tag(), str(tmp_path), scenarios=YARD, fights=3)) == contents(first)


def test_a_frozen_version_is_never_written_again(first, folder):
    with pytest.raises(AssertionError, match="already frozen"):
        freeze(tag(needs=5), folder, scenarios=[YARD])
    assert contents(folder / "version-1") == contents(first)


def test_a_maneuver_that_never_comes_up_is_named_and_a_scenario_can_reach_it(tmp_path):
    rules = tag(more=[Whisper])
    with pytest.raises(AssertionError, match=r"never came up: whisper\..*scenarios="):
        freeze(rules, tmp_path / "frozen", scenarios=[YARD], fights=1)
    assert not (tmp_path / "frozen").exists()
    (tmp_path / "word.yaml").write_text(
        "ruleset: tag\ncombatants: [{name: Ann}]\nsteps:\n"
        "- {actor: Ann, do: whisper, expect: {refused: illegal}}\n"
        "- {actor: Ann, do: whisper, word: swordfish}\n- {do: end}\n"
    )
    version = freeze(rules, tmp_path / "frozen", scenarios=[YARD, tmp_path / "word.yaml"], fights=1)
    assert {"touch", "whisper"} <= {each.do for each in happened(version, facts.ManeuverDeclared)}


@pytest.mark.parametrize(
    ("scenarios", "named"),
    [
        ([], "example.yaml"),
        (["nowhere.yaml"], "nowhere.yaml"),
        ([YARD, YARD | {"ruleset": "chess"}], "scenario 2"),
        ([YARD | {"steps": [{"do": "next_round"}, {"actor": "Cy", "do": "touch"}]}], "step 2"),
    ],
)
def test_a_scenario_that_is_missing_or_wrong_is_named(scenarios, named, tmp_path):
    with pytest.raises(AssertionError, match=named):
        freeze(tag(), tmp_path, scenarios=scenarios)
    assert not list(tmp_path.iterdir())


def test_rules_that_do_not_repeat_themselves_are_not_frozen(tmp_path):
    calls = []

    class Count(Maneuver, tag="count"):
        def play(self, ruling):
            calls.append(self)
            ruling[self.actor].sheet.touches = len(calls)
            return SUCCESS

    with pytest.raises(AssertionError, match="does not verify"):
        freeze(tag(more=[Count]), tmp_path, scenarios=[YARD], fights=1)
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("change", [{}, {"says": "Got you."}, {"more": [Whisper]}])
def test_rewording_and_a_new_maneuver_need_no_new_version(change, folder):
    check_frozen(tag(**change), folder)


def test_a_changed_rule_is_told_by_file_ruling_and_difference(folder):
    message = failure(tag(needs=5), folder)
    assert str(folder / "version-1/fight-01.jsonl.gz") in message
    for part in ("Ruling 1:", "against is 4", "5", "raise `version` to 2", "4 fights"):
        assert part in message


def test_a_new_number_in_a_line_is_no_rewording(folder):
    assert "raise `version`" in failure(tag(says="It is worth 2."), folder)


def test_a_raised_version_must_keep_the_frozen_one_as_it_was(folder):
    assert "Keep it in `earlier`" in failure(tag(2, needs=5), folder)
    assert "Version 1 is kept in `earlier`" in failure(tag(2, needs=5, earlier=[tag(needs=5)]), folder)
    check_frozen(tag(2, needs=5, earlier=[tag()]), folder)


def test_the_next_version_is_frozen_beside_the_first_and_checked_too(first, folder):
    second = tag(2, needs=5, earlier=[tag()])
    assert freeze(second, folder, scenarios=[YARD], fights=1) == folder / "version-2"
    check_frozen(second, folder)
    assert contents(folder / "version-1") == contents(first)
    assert "version-2" in failure(tag(2, needs=6, earlier=[tag()]), folder)


def test_finding_nothing_to_check_is_a_failure(folder):
    assert "No version is frozen" in failure(tag(), folder / "elsewhere")
    for file in (folder / "version-1").iterdir():
        file.unlink()
    assert "has no .jsonl.gz files" in failure(tag(), folder)


def test_a_copy_of_another_versions_fights_does_not_freeze_a_version(folder):
    shutil.copytree(folder / "version-1", folder / "version-2")
    assert "of tag version 1, not tag version 2" in failure(tag(2, earlier=[tag()]), folder)


def test_what_a_file_manager_leaves_is_passed_over(folder):
    for litter in (".DS_Store", "version-1/._fight-01.jsonl.gz", "version-1/Thumbs.db"):
        (folder / litter).write_bytes(b"\0")
    check_frozen(tag(), folder)


def within(change):
    return lambda packed: gzip.compress(change(gzip.decompress(packed)))


@pytest.mark.parametrize(
    "damage",
    [
        lambda packed: b"",
        lambda packed: packed[:-50],
        lambda packed: packed[:40] + bytes(20) + packed[60:],
        gzip.decompress,
        within(lambda export: b"[1]"),
        within(lambda export: export.replace(b"Ann", b"Amy")),
        within(lambda export: export.replace(b'"rules_version":1', b'"rules_version":"1"')),
        within(lambda export: b"".join(export.splitlines(keepends=True)[:-1])),
    ],
)
def test_a_damaged_file_is_named_and_not_blamed_on_the_rules(damage, folder):
    file = folder / "version-1/fight-02.jsonl.gz"
    file.write_bytes(damage(file.read_bytes()))
    message = failure(tag(), folder)
    assert str(file) in message
    assert "restore it" in message

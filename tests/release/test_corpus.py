"""Fights as each released version of a game ruled them. Files are added to the corpus, and never rewritten."""

import gzip

import pytest

from tests.release import freeze
from tests.release.freeze import CORPUS
from tests.table import RULESETS
from tussle.adapters.conformance import check_frozen
from tussle.adapters.conformance.frozen import NEVER_CHECKABLE, failure_of, frozen_fights
from tussle.adapters.conformance.varied_play import maneuvers_of
from tussle.engine.proof.saved_file import SavedFile
from tussle.events import facts

RELEASED_MANEUVERS = {"dnd5e": 5, "earthdawn": 16, "hibrid": 6, "naruto_world": 31, "quintessence": 18}
FIGHTS = [
    pytest.param(game.name, version, file, id=f"{game.name}-{version}-{file.name}")
    for game in sorted(CORPUS.glob("[!.]*"))
    for version, files in frozen_fights(game).items()
    for file in files
]


def played_in(files):
    records = (record for file in files for record in SavedFile(gzip.decompress(file.read_bytes())).records)
    happened = (record.open().fact for record in records)
    return {fact.do for fact in happened if isinstance(fact, facts.ManeuverDeclared)}


@pytest.mark.parametrize(("game", "version", "file"), FIGHTS)
def test_every_ruling_is_decided_again_in_the_same_words(game, version, file):
    failure = failure_of(RULESETS[game], version, file, unchecked=NEVER_CHECKABLE)
    assert not failure, failure


@pytest.mark.parametrize(("game", "count"), RELEASED_MANEUVERS.items())
def test_every_maneuver_of_the_first_release_occurs(game, count):
    played, maneuvers = played_in(frozen_fights(CORPUS / game)[1]), set(maneuvers_of(RULESETS[game]))
    assert len(played & maneuvers) == count, maneuvers - played
    assert played >= {"next_round", "add", "remove", "set_stats", "condition", "reveal", "end"}


@pytest.mark.parametrize("game", RULESETS)
def test_every_version_that_a_game_has_left_behind_is_frozen(game):
    for rules in RULESETS[game].earlier:
        assert rules.version in frozen_fights(CORPUS / game)


@pytest.mark.parametrize("game", RULESETS)
def test_a_games_next_version_can_be_frozen_with_every_maneuver_and_only_once(game, tmp_path, monkeypatch):
    monkeypatch.setattr(freeze, "CORPUS", tmp_path)
    monkeypatch.setattr(freeze, "FIGHTS", 6)
    rules = RULESETS[game]
    freeze.main(game)
    check_frozen(rules, tmp_path / game)
    assert played_in(frozen_fights(tmp_path / game)[rules.version]) >= set(maneuvers_of(rules))
    with pytest.raises(SystemExit, match="already frozen"):
        freeze.main(game)

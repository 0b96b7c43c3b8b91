"""Fights as each released version of a game ruled them. Files are added to the corpus, and never rewritten."""

import gzip
from pathlib import Path

import pytest

from tests.release.decided_again import assert_decided_again, facts_in
from tussle.engine.proof import verify
from tussle.engine.rulesets import built_in

CORPUS = Path(__file__).with_name("corpus")
PLUGIN = Path(__file__).parents[2] / "examples/tussle-dnd5e"
RELEASED_MANEUVERS = {"dnd5e": 5, "earthdawn": 16, "hibrid": 6, "naruto_world": 31, "quintessence": 18}


@pytest.fixture(scope="module")
def rulesets():
    with pytest.MonkeyPatch.context() as patch:
        patch.syspath_prepend(PLUGIN)
        from tussle_dnd5e import RULESET
    return built_in() | {RULESET.name: RULESET}


@pytest.mark.parametrize(
    "file", sorted(CORPUS.glob("*/*/*.jsonl.gz")), ids=lambda file: str(file.relative_to(CORPUS))
)
def test_every_ruling_is_decided_again_in_the_same_words(file, rulesets):
    export = gzip.decompress(file.read_bytes())
    assert_decided_again(verify(export, rulesets), export)


@pytest.mark.parametrize(("game", "count"), RELEASED_MANEUVERS.items())
def test_every_maneuver_of_the_release_occurs(game, count, rulesets):
    played = {
        fact.command["do"]
        for file in (CORPUS / game / "version-1").iterdir()
        for fact in facts_in(gzip.decompress(file.read_bytes()))
        if fact.type == "maneuver_declared"
    }
    maneuvers = {kind.__struct_config__.tag for kind in rulesets[game].maneuvers}
    assert len(played & maneuvers) == count, maneuvers - played
    assert played >= {"next_round", "add", "remove", "set_stats", "condition", "reveal", "end"}

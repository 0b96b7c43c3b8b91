import pytest

from tests.engine.proof.forgery import fight, report_on
from tussle.engine.validation.refusals import ForbiddenError, InvalidError


@pytest.mark.parametrize("ended", [False, True])
@pytest.mark.parametrize("hidden", [False, True])
def test_a_new_title_changes_nothing_else_and_outlasts_later_revisions(ended, hidden):
    table = fight(ended=ended, hidden=hidden)
    before = table.state
    renamed = table.gm("rename", title=" The crypt ").state
    assert (renamed.title, renamed.combatants, renamed.ended) == ("The crypt", before.combatants, ended)
    table.gm("undo")
    table.gm("undo", ruling=1)
    assert table.gm("end").state.title == "The crypt"
    assert table.encounter.seen_by("spectator").state.title == "The crypt"
    assert report_on(table.records).proven


@pytest.mark.parametrize(
    ("title", "by", "error"), [(" ", "gm", InvalidError), ("Ours", "player:mica", ForbiddenError)]
)
def test_a_title_is_the_gms_to_give_and_is_not_empty(title, by, error):
    with pytest.raises(error):
        fight().send({"do": "rename", "title": title}, by)

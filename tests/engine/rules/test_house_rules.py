import pytest

from tests.engine.play.rest_of_the_fight.scuffle import RULESETS, scuffle
from tests.engine.proof.forgery import report_on
from tussle.engine.odds.chances import work_out
from tussle.engine.validation.refusals import InvalidError


def chance(table, command):
    work = work_out(table.rules, table.chronicle.state, command)
    while True:
        try:
            next(work)
        except StopIteration as done:
            return done.value.success


def said(result):
    return any("house rule" in line for line in result.lines)


def test_a_figure_changes_play_and_the_odds_and_the_audit_says_so():
    grab, act = (
        {"do": "grab", "actor": "cy", "target": "bo"},
        {"do": "act", "actor": "al", "name": "Pull", "bonus": 0},
    )
    usual, table = scuffle(), scuffle(figures={"grab.difficulty": 16, "held.action": -7})
    assert (chance(usual, grab), chance(table, grab)) == (0.5, 0.25)
    assert (usual.send(act).rolls["act"].bonus, table.send(act).rolls["act"].bonus) == (-2, -7)
    assert [said(each.send(command)) for each in (usual, table) for command in (grab, act)] == [
        False,
        False,
        True,
        True,
    ]
    assert not said(table.gm("next_round"))


def test_figures_are_corrected_one_by_one_and_the_export_verifies():
    table = scuffle()
    table.do("cy", "grab", "bo", rolls={"grab": 12})
    assert table.gm("correct", options={"figures": {"grab.difficulty": 13}}).revised.changed == [1, 2]
    table.gm("correct", options={"figures": {"held.action": 0}})
    assert table.state.options == {"figures": {"grab.difficulty": 13, "held.action": 0}}
    table.gm("correct", options={"figures": {"grab.difficulty": None}})
    assert (table.state.options, table["bo"]["position"]) == ({"figures": {"held.action": 0}}, "held")
    assert report_on(table.records, rulesets=RULESETS).checked.revisions == 3


def test_a_banned_maneuver_is_refused_and_its_earlier_uses_are_void():
    table = scuffle()
    assert table.gm("correct", options={"banned": ["grab"]}).revised.void == [1]
    assert "house rule" in table.refusal("cy", "grab", "al")


@pytest.mark.parametrize(
    ("options", "field", "named"),
    [
        ({"figures": {"grab.dificulty": 3}}, "options.figures.grab.dificulty", "grab.difficulty"),
        ({"figures": {"grab.difficulty": 0}}, "options.figures.grab.difficulty", "1 to 20"),
        ({"banned": ["grab", "adjust"]}, "options.banned[1]", "attack"),
    ],
)
def test_a_house_rule_that_cannot_be_is_refused_at_its_place(options, field, named):
    with pytest.raises(InvalidError, match=named) as refusal:
        scuffle().gm("correct", options=options)
    assert refusal.value.field == field


def test_the_audit_tells_of_a_changed_penalty_as_it_begins():
    for figures in ({}, {"held.action": -4}):
        lines = scuffle(figures=figures).do("bo", "grab", "cy", rolls={"grab": 20}).lines
        assert any("house rule" in line for line in lines) == bool(figures)

import pytest

from tests.engine.random_play import RandomPlay, example_table
from tests.fights import GHOUL, MICA, cellar
from tests.table import RULESETS, Table
from tussle.engine.validation.field_types import OPEN, marked
from tussle.engine.validation.refusals import IllegalError
from tussle.events import facts
from tussle.projections.audit import audit_trail
from tussle.projections.result import step_result


def every_fact(chronicle):
    for act in chronicle.acts:
        for event in act.events:
            yield event.fact
            yield from getattr(event.fact, "facts", ())


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("ruleset", RULESETS)
def test_others_see_a_hidden_combatants_position_and_conditions_and_none_of_their_figures(ruleset, seed):
    table = example_table(ruleset, seed, hidden=["c1"])
    play = RandomPlay(table, seed)
    for turn in range(50):
        play.revision() if turn % 4 == 3 else play.ruling()
    seen, open_fields = table.reloaded().seen_by("player:c0"), marked(table.rules.sheet, OPEN)
    for whole, act in zip(table.chronicle.acts, seen.acts, strict=True):
        assert act.version == whole.version
        for who, truth in whole.after.combatants.items():
            shown = act.after.combatants[who]
            fields = {
                name: value for name, value in truth.fields.items() if who != "c1" or name in open_fields
            }
            assert (shown.positions, shown.conditions, shown.fields) == (
                truth.positions,
                truth.conditions,
                fields,
            )
            assert shown.stats == ({} if who == "c1" else truth.stats)
    for fact in every_fact(seen):
        if isinstance(fact, facts.DiceRolled) and fact.roller == "c1":
            assert (fact.dice, fact.faces, fact.step, fact.bonus, fact.modifiers) == (
                None,
                None,
                None,
                None,
                (),
            )
    own = table.encounter.seen_by("player:c1").acts[0].after.combatants["c1"]
    assert own.stats == table.chronicle.acts[0].after.combatants["c1"].stats


def hidden_ghoul():
    return Table("earthdawn", mica=MICA, ghoul=GHOUL | {"hidden": True})


def test_a_difficulty_is_the_hidden_combatants_own():
    table = hidden_ghoul()
    table.do("mica", "grapple", "ghoul", rolls={"attack": 10, "control": 5})

    def against(role):
        return step_result(table.encounter.seen_by(role).acts[-1]).rolls["attack"].against

    assert [against(role) for role in ("gm", "player:ghoul", "player:mica", "spectator")] == [
        9,
        9,
        None,
        None,
    ]


def test_a_refusal_keeps_the_distance_to_itself():
    with pytest.raises(IllegalError) as refused:
        hidden_ghoul().do("mica", "cause_pain", "ghoul")
    assert "2 more Control" in refused.value.as_told_to("gm").message
    assert "Control" not in refused.value.as_told_to("player:mica").message


def test_a_reveal_opens_the_present_but_not_the_past_and_its_undo_closes_it_again():
    table = hidden_ghoul()
    table.gm("reveal", target="ghoul")
    table.gm("undo")
    stats = [act.after.combatants["ghoul"].stats for act in table.encounter.seen_by("spectator").acts]
    assert stats == [{}, GHOUL, {}]


def test_a_secret_ruling_shows_only_what_it_did_through_every_revision():
    table = cellar()
    table.gm("next_round")
    table.do("ghoul", "grapple", "mica", secret=True, note="ambush", rolls={"attack": 7712, "control": 7})
    table.gm("amend", ruling=2, set={"note": "ambush!", "rolls": {"attack": 7713}})
    table.gm("correct", target="mica", stats={"physical_defense": 9000})
    table.gm("insert", before=2, command={"do": "remove", "target": "ghoul"})
    seen = table.encounter.seen_by("player:mica")
    assert audit_trail(seen)[2].lines[0] == "The GM rules in secret."
    assert "mica is Grappled by ghoul." in audit_trail(seen)[2].lines
    told = str(list(every_fact(seen)))
    assert [word for word in ("ambush", "771", "'grapple'", "Grapple ") if word in told] == []
    assert "ambush" in str(audit_trail(table.chronicle))

import pytest

from tests.engine.random_play import example_table, play_randomly
from tests.engine.rulesets.quintessence.tables import HIT, bridge
from tussle.engine.validation.refusals import InvalidError


def teams_share_a_position(table):
    combatants = table.chronicle.state.combatants
    for each in combatants.values():
        assert ("grappled" in each.conditions) == (each.position != "free")
        assert set(each.positions.values()) <= {each.position}
        assert len({frozenset(combatants[who].positions) for who in each.positions}) <= 1


@pytest.mark.parametrize("seed", range(20, 24))
def test_random_play_keeps_two_whole_teams(seed):
    table = example_table("quintessence", seed, check_dice="3d6" if seed % 2 else "2d10")
    play_randomly(table, seed, invariant=teams_share_a_position)


def play_every_maneuver(table):
    table.do("troll", "grapple", "odile", rolls=HIT)
    table.do("odile", "advance", rolls={"check": 200})
    table.do("fenn", "attack", "troll", rolls={"check": 200})
    table.do("fenn", "join", "troll", rolls={"check": 200})
    table.do("odile", "advance", rolls={"check": 200})
    table.do("troll", "recover", "odile", modifiers={"check": -500})
    for maneuver in ("damage", "daze", "disarm", "prone", "silence", "move", "wound", "cast"):
        table.do("odile", maneuver)
    table.do("imp", "pull_off", "fenn", rolls={"check": 9, "resist": 3})
    table.do("odile", "release")
    table.do("odile", "override", "troll", position="strong")
    table.do("imp", "join", "odile", rolls=HIT)
    table.do("imp", "surrender")
    table.do("odile", "knockback", rolls={"check": 200})


def test_every_maneuver_can_be_undone_and_redone():
    table = bridge()
    start = table.chronicle.state
    play_every_maneuver(table)
    end, rulings = table.chronicle.state, table.chronicle.history.next_number - 1
    for _ in range(rulings):
        table.gm("undo")
    assert table.chronicle.state == start
    for _ in range(rulings):
        table.gm("redo")
    assert table.chronicle.state == end


def test_an_amended_check_keeps_its_reroll():
    table = bridge("subjugated")
    table.do("odile", "recover", rolls={"check": [5, 2], "reroll": [3]})
    assert table.gm("amend", ruling=2, set={"modifiers": {"check": 1}}).rolls["check"].result == 14
    assert table["odile"]["position"] == "weak"


def test_a_hidden_combatants_stats_are_in_no_public_line():
    secrets = {"grapple": 61, "maneuver_defense": 73, "grapple_task": 24, "endurance": 89, "acrobatics": 67}
    table = bridge(troll={**secrets, "hidden": True})
    play_every_maneuver(table)
    seen = {
        role: " ".join(event.fact.line for act in table.encounter.seen_by(role).acts for event in act.events)
        for role in ("gm", "spectator")
    }
    for figure in ("Grapple) +61", "Defense 73", "task 97", "Endurance 89", "Bindings) +67"):
        assert figure in seen["gm"]
        assert figure not in seen["spectator"]


@pytest.mark.parametrize("formula", ["sword", "", "4", "101d6", "d1001", "0d6"])
def test_dice_that_cannot_be_rolled_are_refused_by_name(formula):
    with pytest.raises(InvalidError, match="damage_dice"):
        bridge(odile={"damage_dice": formula})
    with pytest.raises(InvalidError, match="check_dice"):
        bridge(options={"check_dice": formula})


def test_the_largest_dice_can_be_rolled():
    table = bridge("full_control", odile={"damage_dice": "100d1000"})
    assert len(table.do("odile", "damage").rolls["damage"].faces) == 100

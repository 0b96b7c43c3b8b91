import pytest

from tests.engine.rulesets.earthdawn.crypt import crypt


@pytest.mark.parametrize(
    ("actor", "movement", "step"),
    [("mica", False, 5), ("mica", True, 5), ("ghoul", False, 10), ("ghoul", True, 8)],
)
def test_a_player_acts_under_the_penalties_of_either_end_of_a_hold(actor, movement, step):
    act = {"actor": actor, "do": "act", "name": "Leap", "step": 10, "movement": movement}
    result = crypt(("ghoul", "mica", 4)).send(act, f"player:{actor}")
    assert (result.outcome, result.rolls["act"].step) == ("success", step)


@pytest.mark.parametrize(("faces", "outcome"), [([1, 1], "failure"), ([1, 2], "success")])
def test_an_act_fails_when_every_die_shows_one(faces, outcome):
    assert crypt().do("mica", "act", name="Hop", step=8, against=2, rolls={"act": faces}).outcome == outcome


def test_initiative_takes_penalties_modifiers_and_typed_dice_and_begins_the_turns():
    table = crypt(("ghoul", "mica", 4))
    table.gm("condition", target="wight", add="dead")
    rolls = {"mica": [3], "brand": [5, 4], "ghoul": 7}
    result = table.gm("initiative", rolls=rolls, modifiers={"brand": 2}, dice="manual")
    assert {who: roll.step for who, roll in result.rolls.items()} == {"mica": 3, "brand": 10, "ghoul": 8}
    turns = []
    for _ in range(4):
        turns.append((table.state.round, table.state.scene["next"]))
        table.gm("next_turn")
    assert turns == [(1, "brand"), (1, "ghoul"), (1, "mica"), (2, "brand")]


def test_where_the_order_is_enforced_a_holder_can_still_let_go_at_any_time():
    table = crypt(("ghoul", "mica", 4), options={"enforce_turn_order": True})
    table.gm("initiative", order=["mica"])
    assert "turn" in table.refusal("ghoul", "attack", "mica")
    assert table.do("ghoul", "release").outcome == "success"

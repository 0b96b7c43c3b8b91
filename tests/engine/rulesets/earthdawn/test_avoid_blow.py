import pytest

from tests.engine.rulesets.earthdawn.crypt import CONTROL, crypt
from tussle.engine.validation.refusals import ForbiddenError

DODGER = {"avoid_blow_step": 10}
ATTACKS = {
    **{do: {} for do in ("attack", "grapple", "break_free", "drag", "cause_pain", "takedown")},
    "pry_loose": {"ally": "brand"},
    "take_item": {"item": "key", "allowed": True},
}


@pytest.mark.parametrize(("avoid_blow", "outcome"), [(29, "success"), (30, "failure")])
@pytest.mark.parametrize("do", ATTACKS)
def test_avoid_blow_meets_every_attack_test_at_its_result(do, avoid_blow, outcome):
    holds = [("mica", "ghoul", 8 if do == "take_item" else 4), ("ghoul", "brand", 1)]
    table = crypt(*holds, *[("ghoul", "mica", 1)] * (do == "break_free"), ghoul=DODGER)
    follow_up = {
        "grapple": {"control": 8},
        "break_free": {"control": 8},
        "cause_pain": {"resist": 1},
        "takedown": {"knockdown": 1},
    }
    rolls = {"attack": 30, "avoid_blow": avoid_blow, **follow_up.get(do, {})}
    result = table.do("mica", do, "ghoul", **ATTACKS[do], avoid=True, rolls=rolls)
    assert result.outcome == outcome
    assert outcome == "success" or list(result.rolls) == ["attack", "avoid_blow"]


def test_a_miss_needs_no_avoiding():
    result = crypt(ghoul=DODGER).do("mica", "attack", "ghoul", avoid=True, rolls={"attack": 9})
    assert list(result.rolls) == ["attack"]


@pytest.mark.parametrize(
    ("position", "held", "holder"), [("free", 10, 10), ("grappled", 8, 10), ("clinched", 5, 8)]
)
def test_it_is_harder_at_either_end_of_a_hold(position, held, holder):
    table = crypt(("ghoul", "mica", CONTROL[position]), mica=DODGER, ghoul=DODGER)
    for target, step in [("mica", held), ("ghoul", holder)]:
        rolls = table.do("brand", "attack", target, avoid=True, rolls={"attack": 12}).rolls
        assert rolls["avoid_blow"].step == step


def test_it_is_refused_where_it_cannot_be_used():
    table = crypt(("mica", "ghoul", 8), ("mica", "wight", 1), ghoul=DODGER, wight=DODGER)
    assert "Pinned" in table.refusal("mica", "attack", "ghoul", avoid=True)
    assert "avoid_blow_step" in table.refusal("mica", "attack", "brand", avoid=True)
    assert "Mystic" in table.refusal("mica", "attack", "wight", avoid=True, against="mystic")
    assert "one target" in table.refusal("mica", "grapple", targets=["wight", "ghoul"], avoid=True)
    table.gm("condition", target="wight", add="unconscious")
    assert "out of the fight" in table.refusal("mica", "attack", "wight", avoid=True)


def test_it_is_the_targets_to_say():
    with pytest.raises(ForbiddenError):
        crypt(ghoul=DODGER).send(
            {"actor": "mica", "do": "attack", "target": "ghoul", "avoid": True}, "player:mica"
        )


def test_a_player_with_real_dice_need_not_type_it_against_a_hidden_target():
    table = crypt(options={"dice": "manual"}, ghoul={"hidden": True})
    rolls = {"attack": 10, "damage": 3, "escape": 1}
    attack = {"actor": "mica", "do": "attack", "target": "ghoul", "rolls": rolls}
    assert table.send(attack, "player:mica").outcome == "success"

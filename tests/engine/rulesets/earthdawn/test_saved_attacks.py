import pytest

from tests.engine.rulesets.earthdawn.crypt import crypt
from tussle.engine.validation.refusals import ForbiddenError, InvalidError

GHOUL = {"mystic_defense": 13, "physical_armor": 4, "mystic_armor": 1}


def armed(*holds, **attack):
    return crypt(*holds, mica={"attacks": [{"name": "Fire Dart", **attack}]}, ghoul=GHOUL)


@pytest.mark.parametrize(
    ("attack", "step", "against", "damage_step", "taken"),
    [
        ({}, 12, 10, 8, 6),
        ({"step": 9, "damage_step": 14}, 9, 10, 14, 6),
        ({"armor": "none"}, 12, 10, 8, 10),
        ({"damage_step": 5, "against": "mystic"}, 12, 13, 5, 9),
        ({"damage_step": 5, "against": "mystic", "armor": "physical"}, 12, 13, 5, 6),
    ],
)
def test_an_attack_has_its_own_steps_defense_and_armor_whether_saved_or_given(
    attack, step, against, damage_step, taken
):
    for parameters in ({"using": "fire dart"}, attack):
        table = armed(**attack)
        rolls = table.do("mica", "attack", "ghoul", **parameters, rolls={"attack": 13, "damage": 10}).rolls
        assert (rolls["attack"].step, rolls["attack"].against) == (step, against)
        assert (rolls["damage"].step, table["ghoul"]["damage"]) == (damage_step, taken)


def test_a_spell_with_no_damage_step_does_no_damage():
    result = armed(against="mystic").do("mica", "attack", "ghoul", using="Fire Dart", rolls={"attack": 30})
    assert (result.outcome, list(result.rolls)) == ("success", ["attack"])


def test_a_saved_weapon_is_as_clumsy_in_a_hold_as_any_other():
    weapon = {"weapon_size": 5, "two_handed": True}
    held = armed(("ghoul", "mica", 1), **weapon)
    for attack, outcome in [(19, "failure"), (20, "success")]:
        assert (
            held.do("mica", "attack", "ghoul", using="Fire Dart", rolls={"attack": attack}).outcome == outcome
        )
    assert "hands" in armed(("mica", "ghoul", 1), **weapon).refusal(
        "mica", "attack", "ghoul", using="Fire Dart"
    )


def test_a_spell_neither_drags_nor_pries():
    table = armed(("mica", "ghoul", 1), ("ghoul", "brand", 1), against="mystic")
    assert "drag" in table.refusal("mica", "attack", "ghoul", using="Fire Dart", drag={})
    assert "pry" in table.refusal("mica", "attack", "ghoul", using="Fire Dart", pry_loose={"ally": "brand"})


def test_a_player_needs_no_leave_for_their_own_attack_but_does_to_change_it():
    table = armed(step=9, against="mystic")
    [option] = [
        each
        for each in table.options("mica", "player:mica")
        if (each.title, each.target) == ("Fire Dart", "ghoul")
    ]
    assert table.send(option.command, "player:mica").rolls["attack"].step == 9
    for change in ({"against": "physical"}, {"armor": "none"}):
        with pytest.raises(ForbiddenError):
            table.send(option.command | change, "player:mica")


def test_an_attack_needs_a_name_that_is_known_and_its_own():
    assert "Fire Dart" in armed().refusal("mica", "attack", "ghoul", using="Fire Bolt", code="invalid")
    with pytest.raises(InvalidError):
        crypt(mica={"attacks": [{"name": "Bite"}, {"name": "bite"}]})


@pytest.mark.parametrize("powers", [None, [], ["teleport"], ["grab_and_bite"]])
@pytest.mark.parametrize(("power", "target"), [("grab_and_bite", "ghoul"), ("teleport", None)])
def test_only_those_who_have_a_power_are_offered_it(powers, power, target):
    table = crypt(("ghoul", "mica", 1), mica={"powers": powers})
    has = powers is None or power in powers
    assert (power in {option.do for option in table.options("mica")}) == has
    if has:
        assert table.do("mica", power, target).outcome == "success"
    else:
        assert "powers" in table.refusal("mica", power, target)

import pytest

from tests.engine.play.rest_of_the_fight.scuffle import scuffle
from tussle.engine.validation.refusals import InvalidError


def test_each_attack_is_an_option_and_is_named_in_any_case():
    table = scuffle()
    listed = [(each.title, each.target) for each in table.options("bo") if each.do == "attack"]
    assert listed == [("Left Hook", "al"), ("Left Hook", "cy"), ("Kick", "al"), ("Kick", "cy")]
    table.send({"do": "attack", "actor": "bo", "target": "cy", "using": " left  HOOK"}, "player:bo")
    assert table["cy"]["damage"] == 3


@pytest.mark.parametrize(("role", "told"), [("gm", True), ("player:bo", True), ("player:al", False)])
def test_a_refusal_names_a_hidden_combatants_attacks_only_to_those_who_may_know(role, told):
    with pytest.raises(InvalidError) as refusal:
        scuffle(hidden=True).do("bo", "attack", "cy", using="Kik")
    assert ("Kick" in refusal.value.as_told_to(role).message) == told


def test_two_attacks_cannot_share_a_name():
    twice = [{"name": "Bite", "damage": 1}, {"name": "bite", "damage": 2}]
    with pytest.raises(InvalidError, match="bite"):
        scuffle().gm("set_stats", target="al", stats={"attacks": twice})

from tests.engine.play.rest_of_the_fight.scuffle import scuffle


def test_a_player_acts_under_the_penalties_of_their_position():
    taunt = {"do": "act", "actor": "al", "name": "Taunt", "bonus": 4, "against": 30}
    result = scuffle().send(taunt, "player:al")
    assert (result.outcome, result.rolls["act"].bonus) == ("failure", 2)


def test_with_nothing_to_roll_it_is_only_recorded():
    table = scuffle()
    assert table.do("al", "act", name="Shout").outcome == "success"
    assert "bonus" in table.refusal("al", "act", name="Shout", against=5, code="invalid")
    assert "bonus" in table.refusal("al", "act", name="Shout", rolls={"act": 5}, code="invalid")
    assert "bonus" in table.refusal("al", "act", name="Shout", modifiers={"act": 2}, code="invalid")

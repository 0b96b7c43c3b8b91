import pytest

from tests.engine.odds.test_odds import odds_of
from tests.engine.rulesets.earthdawn.crypt import crypt, modifiers

GHOUL = {"unconsciousness": 20, "death": 26, "physical_armor": 3, "wound_threshold": 9}


@pytest.mark.parametrize(
    ("damage", "conditions"),
    [(19, set()), (20, {"unconscious"}), (25, {"unconscious"}), (26, {"unconscious", "dead"})],
)
def test_damage_at_a_rating_ends_the_holds_by_them_but_not_those_on_them(damage, conditions):
    table = crypt(("ghoul", "mica", 4), ("brand", "ghoul", 1), ghoul=GHOUL)
    table.do("wight", "attack", "ghoul", rolls={"attack": 10, "damage": damage + 3})
    assert set(table["ghoul"]["conditions"]) == conditions
    assert table["mica"]["control_against"] == ({} if conditions else {"ghoul": 4})
    assert table["ghoul"]["control_against"] == {"brand": 1}


def test_healing_wakes_them_with_no_hold():
    table = crypt(("ghoul", "mica", 4), ghoul=GHOUL)
    table.gm("adjust", target="ghoul", damage=20)
    table.gm("adjust", target="ghoul", damage=-1)
    assert (list(table["ghoul"]["conditions"]), table["mica"]["position"]) == ([], "free")


@pytest.mark.parametrize("condition", ["unconscious", "dead"])
def test_those_who_are_out_neither_act_nor_resist_nor_escape(condition):
    table = crypt(("ghoul", "brand", 4), ("mica", "ghoul", 4))
    table.gm("condition", target="ghoul", add=condition)
    assert table["brand"]["position"] == "free"
    assert not any(option.legal for option in table.options("ghoul"))
    assert "out of the fight" in table.refusal("brand", "pry_loose", "mica", ally="ghoul")
    for do in ("cause_pain", "takedown"):
        result = table.do("mica", do, "ghoul", rolls={"attack": 5})
        assert (result.outcome, list(result.rolls)) == ("success", ["attack"])


def test_adjusted_damage_meets_no_armor_and_brings_no_wound_unless_one_is_given():
    table = crypt(ghoul=GHOUL)
    assert "Wound Threshold" in " ".join(table.gm("adjust", target="ghoul", damage=9).lines)
    assert (table["ghoul"]["damage"], table["ghoul"]["wounds"]) == (9, 0)
    table.gm("adjust", target="ghoul", wounds=2)
    assert modifiers(table, "ghoul") == (-2, -2, -2, 0, 0)
    table.gm("adjust", target="ghoul", wounds=-3)
    assert table["ghoul"]["wounds"] == 0


def test_the_odds_count_a_blow_that_knocks_a_holder_out():
    table = crypt(("ghoul", "mica", 1), ghoul={"unconsciousness": 5, "physical_armor": 3})
    attack = {"do": "attack", "actor": "brand", "target": "ghoul", "damage_step": 5, "rolls": {"attack": 10}}
    # Step 5 is a d8, which must show 8.
    assert odds_of(table, attack).positions["mica"] == pytest.approx({"free": 1 / 8, "grappled": 7 / 8})


def test_someone_who_is_out_cannot_move_until_they_wake():
    table = crypt(("ghoul", "mica", 1), ghoul={"unconsciousness": 10})
    table.gm("adjust", target="ghoul", damage=10)
    assert table["ghoul"]["movement"] == "none"
    table.gm("adjust", target="ghoul", damage=-1)
    assert table["ghoul"]["movement"] == "free"

import pytest

from tests.table import Table
from tussle.engine.api import InvalidError
from tussle.engine.rulesets.d20.formulas import dice_of, together


@pytest.mark.parametrize(
    ("formula", "dice"), [("1d2–4", "d2-4"), ("2D6 + 4", "2d6+4"), (1, "1"), ("1d8+1d6+2", "d8+d6+2")]
)
def test_a_formula_is_read_as_it_is_printed(formula, dice):
    assert str(dice_of(formula)) == dice


def test_dice_of_one_size_are_rolled_together():
    assert str(together(dice_of("1d6+2"), dice_of("1d4"), dice_of("1d6+2"))) == "2d6+d4+4"


@pytest.mark.parametrize("formula", ["lots", "1d6 fire", "2d20kh1", "d1", "101d6", "1d101", "1d6+1001"])
def test_a_bad_formula_is_refused_with_its_place(formula):
    with pytest.raises(InvalidError, match="damage") as refusal:
        Table("dnd35", ash={"grapple": 1, "attacks": [{"name": "Club", "bonus": 1, "damage": formula}]})
    assert refusal.value.field == "combatants[0].stats.attacks[0]"

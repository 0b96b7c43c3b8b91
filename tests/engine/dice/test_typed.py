import pytest

from tests.fights import GHOUL, MICA, cellar
from tests.table import Table
from tussle.engine.validation.refusals import RollsNeededError


def test_each_roll_is_marked_for_what_it_is():
    rolls = cellar().do("mica", "grapple", "ghoul", rolls={"attack": [9, 3]}).rolls
    assert (rolls["attack"].source, rolls["control"].source) == ("entered_faces", "service")
    assert cellar().do("mica", "test", step=5, rolls={"test": 400}).rolls["test"].source == "entered_result"


@pytest.mark.parametrize(
    ("faces", "complaint"),
    [
        ([8, 3], "shows 8 and explodes. Roll the bonus d8"),
        ([9, 3], "is a d8, which cannot show 9"),
        ([3, 7], "Die 2 of d8+d6 is a d6, which cannot show 7"),
        ([0, 3], "cannot show 0"),
        ([8, 3, 5], "d8+d6 is 2 dice, not 3. A die that exploded is a list of its own"),
        ([[7, 3], 5], "rolled again only after a 8"),
        ([[8, 8], 5], "explodes"),
        ([[], 5], "has no face"),
    ],
)
def test_impossible_faces_are_refused_and_store_nothing(faces, complaint):
    table = cellar()
    version = table.state.version
    assert complaint in table.refusal("mica", "test", step=9, rolls={"test": faces}, code="invalid")
    assert table.state.version == version


@pytest.mark.parametrize("seed", range(12))
def test_faces_whose_dice_depend_on_a_service_roll_are_refused_however_it_would_fall(seed):
    table = Table("earthdawn", seed=seed, mica=MICA, ghoul=GHOUL | {"physical_defense": 14})
    message = table.refusal("mica", "grapple", "ghoul", rolls={"control": [5]}, code="invalid")
    assert "depend on attack" in message


@pytest.mark.parametrize("seed", range(12))
def test_faces_for_fixed_dice_after_a_service_roll_are_judged_however_it_would_fall(seed):
    table = Table("earthdawn", seed=seed, mica=MICA, ghoul=GHOUL | {"physical_defense": 14})
    table.do("ghoul", "override", "mica", control=0)
    table.do("mica", "grab_and_bite", "ghoul")
    assert "cannot show 5" in table.refusal(
        "mica", "takedown", "ghoul", rolls={"knockdown": [5]}, code="invalid"
    )
    assert table.do("mica", "takedown", "ghoul", rolls={"knockdown": [2]}).ruling == 3


def test_manual_dice_are_asked_for_one_roll_at_a_time():
    table = cellar(dice="manual")
    asked = []
    for rolls in ({}, {"attack": [9, 5]}):
        with pytest.raises(RollsNeededError) as needed:
            table.do("mica", "grapple", "ghoul", rolls=rolls)
        asked.append((needed.value.needed.name, needed.value.needed.dice))
    assert asked == [("attack", "2d10"), ("control", "d8+d6")]
    assert table.do("mica", "grapple", "ghoul", rolls={"attack": [9, 5], "control": [3, 2]}).ruling == 1


def test_a_command_can_hand_its_dice_back_to_the_service():
    assert cellar(dice="manual").do("mica", "test", step=5, dice="service").rolls["test"].source == "service"


def test_a_final_result_may_have_any_white_space_round_it():
    assert cellar().do("mica", "test", step=5, rolls={"test": "\x1c13\u00a0"}).rolls["test"].result == 13

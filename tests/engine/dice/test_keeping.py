import pytest

from tests.engine.proof.forgery import Forger, fault_in, report_on
from tests.twenty import TWENTY
from tussle.adapters.conformance import Table
from tussle.engine.api import Dice
from tussle.events.facts import DiceRolled
from tussle.projections.luck import luck_of


def check(keep, typed=None, seed=0):
    table = Table(TWENTY, seed=seed, ash={}, bear={})
    return table, table.do("ash", "check", "bear", keep=keep, rolls={"check": typed} if typed else {})


@pytest.mark.parametrize("formula", ["2d20kh1", "2d20kl1", "3d20kh1-2"])
def test_the_formula_is_read_as_it_is_written(formula):
    assert str(Dice.parse(formula)) == formula


def test_one_die_is_kept_only_among_like_dice():
    assert Dice.of(1, 20).keeping("highest") == Dice.of(1, 20)
    for dice in (Dice.parse("d20+d4"), Dice.parse("2d6", explodes=True)):
        with pytest.raises(ValueError, match="one size"):
            dice.keeping("highest")


@pytest.mark.parametrize(
    ("keep", "typed", "result"),
    [
        ("highest", [5, 17], 22),
        ("lowest", [5, 17], 10),
        ("highest", "5, 17", 22),
        ("lowest", "17 5", 10),
        ("highest", "(4, 11) + 5 = 16", 16),
        ("highest", "11+5", 16),
        ("highest", "2d20kh1+5 = 16", 16),
        ("highest", "2d20kh1 (~~4~~, 11) + 5 = `16`", 16),
        ("lowest", "2d20kl1 (4, ~~11~~) + 5 = `9`", 9),
    ],
)
def test_only_the_kept_die_counts(keep, typed, result):
    assert check(keep, typed)[1].rolls["check"].result == result


@pytest.mark.parametrize("typed", [[5], [5, 21], "2d20kl1 (4, 11) + 5 = 9", "2d20 (4, 11) + 5 = 20"])
def test_what_cannot_be_the_higher_of_two_is_refused(typed):
    table = Table(TWENTY, ash={}, bear={})
    assert table.refusal("ash", "check", "bear", keep="highest", rolls={"check": typed}, code="invalid")


def test_the_audit_shows_both_dice_and_which_counts():
    assert "5 and 17, of which the lower counts: 5 + 5 = 10" in " ".join(check("lowest", [5, 17])[1].lines)


def test_the_natural_face_is_the_kept_one_and_a_final_result_has_none():
    table = Table(TWENTY, ash={}, bear={"defense": 99})
    outcomes = [
        table.do("ash", "check", "bear", keep=keep, rolls={"check": typed}).outcome
        for keep, typed in (("highest", [3, 20]), ("lowest", [3, 20]), (None, [20]), (None, 25))
    ]
    assert outcomes == ["success", "failure", "success", "failure"]


@pytest.mark.parametrize("rulesets", [{"twenty": TWENTY}, {}])
def test_verify_checks_the_die_that_was_not_kept_too(rulesets):
    table, result = check("highest")
    faces = [face for (face,) in result.rolls["check"].faces]
    assert result.rolls["check"].result == max(faces) + 5
    table.gm("end")
    assert report_on(table.records, rulesets=rulesets).checked.rolls == 1
    forger = Forger(table)
    forger.find("dice_rolled")["faces"][faces.index(min(faces))] = [1 if min(faces) > 1 else 2]
    assert fault_in(report_on(forger.records, rulesets=rulesets))[0] == "die"


def test_luck_counts_both_dice():
    luck = luck_of([DiceRolled(line="", dice="2d20kh1", faces=((4,), (17,)))])
    assert (luck.total, luck.average) == (21, 21)

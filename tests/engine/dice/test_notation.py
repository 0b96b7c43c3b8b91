import re
from contextlib import suppress
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.fights import cellar
from tussle.engine.dice.faces import MisreadError
from tussle.engine.dice.fair import FairDice, Throw
from tussle.engine.dice.typed import read_typed
from tussle.events.dice import Dice

PAGE = (Path(__file__).parents[3] / "docs/playing/dice.md").read_text("utf-8")
IN_THE_MANUAL = re.findall(r"^\| `(.+?)`( exploding)? \| `(.+?)` \| (\d+) \|$", PAGE, re.MULTILINE)


def result(text, due):
    """`due` is like 2d10+5, with ! if it explodes."""
    whole = Dice.parse(due.rstrip("!"), explodes=due.endswith("!"))
    dice = Dice(whole.groups, 0, whole.explodes, whole.keep)
    reading = read_typed(text, dice, whole.plus)
    return reading.result if reading.faces is None else dice.total(reading.faces) + whole.plus


def test_the_manuals_examples_come_to_what_it_says():
    assert len(IN_THE_MANUAL) == 14
    for due, exploding, text, total in IN_THE_MANUAL:
        assert result(text, due + "!" * bool(exploding)) == int(total), text


@pytest.mark.parametrize(
    ("due", "text", "total"),
    [
        ("d20+6", " 17 ", 17),
        ("d20+6", "11+6", 17),
        ("d20+6", "[11]", 17),
        ("d20+6", "11 + 4 + 2", 17),
        ("d20+6", "1d20+6 = 17", 17),
        ("d20+6", "D20+6: 17", 17),
        ("d20+6", "Total: 17", 17),
        ("d20+6", "1d20+6 = (11) = 17", 17),
        ("d20+6", "**1d20** (**20**) + 6 = `26`", 26),
        ("d20-2", "1d20−2 → 11 − 2 = 9", 9),
        ("d20-2", "1d20-2 = -1", -1),
        ("2d10+5", "8 3", 16),
        ("2d10+5", "(8, 3) + 5", 16),
        ("2d10+5", "8+3 = 11", 16),
        ("2d10+5", "8+3 = 16", 16),
        ("2d10+5", "2d10+5 = 16", 16),
        ("2d10+5", "14+5", 19),
        ("2d10+3", "8, 3", 14),
        ("2d10+3", "2d10 = 8+3", 14),
        ("2d10+3", "2d10+3 = 8+3 = 11", 11),
        ("2d10+3", "２ｄ１０＋３＝１１", 11),
        ("d8!", "8+3", 11),
        ("d8!", "8!, 3", 11),
        ("d8!", "8!3", 11),
        ("2d10+5", "**8****3**", 16),
        ("d20+6", "Grapple check: 1d20+6 ⇒ (19) + 6 = 25", 25),
        ("d8+d6!", "8+3+5", 16),
        ("d8+d6!", "[[8,3],5]", 16),
        ("d8+d6!", "d6+d8 = 5 + 8 + 3", 16),
        ("d8+d6!", "11+5", 16),
        ("d8+d6!", "d8!+d6! = 25", 25),
    ],
)
def test_a_roll_is_read_against_the_dice_that_are_due(due, text, total):
    assert result(text, due) == total


@pytest.mark.parametrize(
    ("due", "text", "says"),
    [
        ("2d10+3", "8+3", "could come to 14 (the faces, with the modifier added) or 11"),
        ("d20+6", "11+4", "could come to 17 (the faces, with the modifier added) or 15"),
        ("d20+6", "1d20+5 = 16", "could come to 17"),
        ("d20", "8+3", "could come to 8"),
        ("d20+6", "11+6 = 18", "does not add up"),
        ("d20+6", "1d20+6 = 11+6 = 12+6 = 17", "does not add up"),
        ("d20+6", "2d10+6 = 17", "is for 2d10+6, but the roll is d20+6"),
        ("d20+6", "1d20+6 = 30", "cannot be d20+6"),
        ("d20+6", "1d20+6", "does not say what fell"),
        ("2d10", "8, 11", "cannot show 11"),
        ("d8+d6!", "8, 3", "shows 8 and explodes"),
        ("d8+d6!", "16, 3", "cannot be d8+d6"),
        ("d20", "seventeen", "cannot be read"),
        ("d20", "1.5", "cannot be read"),
        ("d20+6", "2*6", "cannot be read"),
        ("d20+6", "1_1", "cannot be read"),
        ("d20", "", "does not say"),
    ],
)
def test_what_is_ambiguous_or_impossible_says_why(due, text, says):
    with pytest.raises(MisreadError, match=re.escape(says)):
        result(text, due)


def spellings(dice, faces, bonus):
    flat = [face for die in faces for face in die]
    by_throw = [die[n] for n in range(max(map(len, faces))) for die in faces if n < len(die)]
    total, modifier = sum(flat) + bonus, f"{bonus:+}" if bonus else ""
    yield " ".join(str(list(die)) for die in faces), True
    yield f"{dice}{modifier} = {total}", True
    yield f"{dice}{modifier} ⇒ ({', '.join(map(str, flat))}) {modifier} = {total}", True
    if len(flat) > 1:
        yield ", ".join(map(str, by_throw)), True
        yield "+".join(map(str, flat)) + modifier, False
        yield f"{' + '.join(map(str, by_throw))} = {sum(flat)}", False
    if len(faces) > 1:
        yield ", ".join(str(sum(die)) for die in faces), True


@settings(max_examples=300)
@given(
    st.sampled_from(["d4", "d20", "2d6", "2d10", "d8+d6", "d12+2d6", "3d4"]),
    st.booleans(),
    st.integers(-6, 9),
    st.binary(min_size=4, max_size=4),
)
def test_every_spelling_of_a_real_throw_gives_its_result_or_is_called_ambiguous(
    formula, explodes, bonus, seed
):
    dice = Dice.parse(formula, explodes=explodes)
    faces = FairDice(seed, 1).throw(Throw(1, "roll", 1, dice)).faces
    for text, plain in spellings(dice, faces, bonus):
        try:
            reading = read_typed(text, dice, bonus)
        except MisreadError as misread:
            complaint = str(misread)
        else:
            found = reading.result if reading.faces is None else dice.total(reading.faces) + bonus
            assert found == dice.total(faces) + bonus, text
            continue
        assert not plain, complaint
        assert "could come to" in complaint


@settings(max_examples=500)
@given(st.text("0123456789d+-=,[]() ⇒!:x", max_size=24), st.sampled_from(["d20+6", "d8+d6!", "2d10"]))
def test_no_text_does_worse_than_be_refused(text, due):
    with suppress(MisreadError):
        assert isinstance(result(text, due), int)


def test_the_reading_is_echoed_and_an_unreadable_spare_is_refused():
    table = cellar()
    lines = table.do("mica", "test", step=9, rolls={"test": "8 + 6 + 2 + 6 + 3 = 25"}).lines
    assert 'd8+d6: (8+2) + (6+6+3) = 25. Rolled at the table. Read from "8 + 6 + 2 + 6 + 3 = 25".' in lines[1]
    assert "rolls.control" in table.refusal(
        "mica", "grapple", "ghoul", rolls={"attack": 1, "control": "lots"}, code="invalid"
    )

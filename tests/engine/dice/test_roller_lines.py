"""Whole lines, laid out as real dice rollers lay them out."""

import json
import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.fights import cellar
from tests.first_engine import first_engine
from tussle.adapters.conformance import laws
from tussle.engine.dice.faces import MisreadError
from tussle.engine.dice.fair import FairDice, Throw
from tussle.engine.dice.typed import read_typed
from tussle.engine.encounter.dispatch import dispatch
from tussle.events.dice import Dice


def read(text, due):
    """`due` is like 2d10+5, with ! if it explodes. Gives the result, and the faces if there are any."""
    whole = Dice.parse(due.rstrip("!"), explodes=due.endswith("!"))
    faces, result = read_typed(text, Dice(whole.groups, 0, whole.explodes, whole.keep), whole.plus)
    return (whole.total(faces), [face for die in faces for face in die]) if faces else (result, None)


@pytest.mark.parametrize(
    ("due", "text", "result", "faces"),
    [
        ("2d6!", "2d6e6 (3, 4) = `7`", 7, [3, 4]),
        ("2d6!", "2d6e6 (**6!**, 4, 2) = `12`", 12, [6, 2, 4]),
        ("d20+6", "<@1234567890123456> 🎲\n**Result**: 1d20 (11) + 6\n**Total**: 17", 17, [11]),
        ("d20+6", "**To Hit**: 1d20 (**20**) + 4 [str] + 2 [prof] = `26`", 26, [20]),
        ("2d20kh1+5", "Perception check: 2d20kh1 (11, ~~5~~) + 5 = `16`", 16, [11, 5]),
        ("2d20kh1+5", "2d20kh1 (17, 4\u0336) + 5 = 22", 22, [17, 4]),
        ("2d20kl1+5", "2d20dh1+5: [17d, 4]+5 = 9", 9, [17, 4]),
        ("2d20kh1+5", "@Mica: `2d20k1+5` = (~~4~~+11)+5 = 16", 16, [4, 11]),
        ("2d20kh1+5", "` 16 ` ⟵ [11, ~~4~~] 2d20d1 + 5", 16, [11, 4]),
        ("2d20kh1+5", "2d20kh + 5 = 16", 16, None),
        ("2d20kh1+5", "16 (4, 11)", 16, [4, 11]),
        ("d8+d6!", "1d8x + 1d6x = 12", 12, None),
        ("d8+d6!", "rolling 1d8!+1d6! (8+2)+(4) = 14", 14, [8, 2, 4]),
        ("d20+6", "Rolling 1d20cs>20 + 4[STR] + 2[PROF] = (11)+4+2", 17, [11]),
        ("d20+2", "Rolling 1d20cs20cf1 + (2)[ABILITY MODIFIER] + (0)[BONUS] = (5)+(2)+(0)", 7, [5]),
        ("d20+5", "Rolling 1d20 + 5[DEX] + -3[MOD] + 3[PROF] = (<span class='x'>5</span>)+5+-3+3", 10, [5]),
        ("d20+6", "Mica (GM): rolling 1d20+6\n(\n11\n)+6\n= 17", 17, [11]),
        ("d8+d6!", "🎲 **Odda** Request: `ed9` Roll: `[8, 2]` + `[4]` = **14**", 14, [8, 2, 4]),
        ("d20+6", "Mica Request: `[1d20 + 6]` Roll: `[11]` Result: `17` Reason: `grab him`", 17, [11]),
        ("2d8!", "` 9 ` ⟵ [5, 4] 2d8", 9, [5, 4]),
        ("d8+d6+2!", "` 11 ` ⟵ [5] 1d8! + [4] 1d6! + 2", 11, [5, 4]),
        ("d8+d6!", "1d8[7]+1d6[2] ＞ 9", 9, [7, 2]),
        ("2d6+3", "DiceBot : (2D6+3>=8) ＞ 7[3,4]+3 ＞ 10 ＞ 成功", 10, [3, 4]),
        ("2d20kh1+5", "(2D20KH1+5) ＞ 17[5,17]+5 ＞ 22", 22, [5, 17]),
        ("2d10!", "2d10o10 14", 14, None),
        ("d20+6", "Grapple: 1d20+6 17", 17, [11]),
        ("d20+6", "Goblin 2 rolls 1d20+6 vs AC 15: 17", 17, [11]),
        ("d20+6", "Mica — Today at 9:41 PM\n1d20 + 6 = 11 + 6 = 17", 17, [11]),
        ("d20+6", "[21:07] Mica rolled 17 (1d20+6)", 17, [11]),
        ("d20+6", "Mica - 1d20 + 4 Str + 2 Prof = 17", 17, [11]),
        ("d20-2", "Mica rolls d20-2 and gets -1", -1, [1]),
        ("d20+6", "rolling 1d20+6 (6)+6 = 12", 12, [6]),
        ("d20+6", "nat 20", 26, [20]),
        ("2d6!", "Step 8: 2d6! [3, 4] = 7, 1 success", 7, [3, 4]),
        ("2d6!", "[3, 4] total 7", 7, [3, 4]),
        ("2d6!", "6 (4+2)", 6, [4, 2]),
        ("2d10!", "10 [7, 3]", 10, [7, 3]),
        ("2d6!", "2d6 = 6 (4+2)", 6, [4, 2]),
        ("2d6+3!", "6 (4+2) + 3", 9, [4, 2]),
        ("2d6+1!", "6 (4, 1)", 6, [4, 1]),
        ("d20+6", "17 = 11 + 6", 17, [11]),
        ("d20+6", "17 (11)", 17, [11]),
        ("2d6!", "6 (4+2) = 12", 12, [6, 2, 4]),
        ("2d6!", "5 (6+2)", 13, [5, 6, 2]),
        ("3d6", "5 [2, 3]", 10, [5, 2, 3]),
    ],
)
def test_the_dice_and_the_total_are_found(due, text, result, faces):
    assert read(text, due) == (result, faces)


@pytest.mark.parametrize(
    ("due", "text"),
    [
        ("d20+6", "Mica rolled 17"),
        ("d20+6", "Mica Roll: [1"),
        ("d20+6", "Mica: 1d20+6 = 11 +"),
        ("d20+6", "Total 18: 1d20+6 (11)"),
        ("d20+6", "Goblin 9 rolls 1d20+6"),
        ("d20+6", "Attack 1d20+6 = 17, damage 1d8+3 = 7"),
        ("d20+6", "Mica 1d20+6 = 17, Ghoul 1d20+6 = 9"),
        ("d20+6", "Mica 1d20+6 (11) = 17, Ghoul 1d20+6 (3) = 9"),
        ("d20+6", "Mica: 1d20+6 (11) = 18"),
        ("d20+6", "Mica Roll: [11] 11 Result: 18"),
        ("d20+6", "Mica rolls 1d20+5 = 16"),
        ("d20+6", "Mica rolls 1d20+6 = 17 + 2"),
        ("d20+6", "Mica rolls 1d20+6 = 17 (+2 for flanking)"),
        ("d20+6", "Mica rolls 1d20+6 = 17, with Bless: +2"),
        ("d20+6", "Mica rolls 1d20+6-1d4 = 15"),
        ("d20+6", "1d20ro1 (~~1~~, 12) + 6 = 18"),
        ("d20+6", "2d20kh1 (~~4~~, 11) + 6 = `17`"),
        ("2d20kh1", "2d20 (~~17~~, 4)"),
        ("2d20kh1+5", "2d20+5 = 20"),
        ("2d6", "(~~3~~, 4)"),
        ("2d6", "Mica rolls (2d6)*2 = 8"),
        ("2d6", "Mica rolls 2d6 x2 = 8"),
        ("2d6", "Mica rolls 2d6>=4 = 2"),
        ("2d6", "Mica rolls 2d6>4 = 2"),
        ("2d6!", "Mica rolls 2d6e5 = 9"),
    ],
)
def test_a_line_that_says_something_else_is_refused(due, text):
    with pytest.raises(MisreadError):
        read(text, due)


@pytest.mark.parametrize(("due", "text", "both"), [("d8+5!", "8 (3)", {8, 16}), ("2d6!", "6 (4+1)", {6, 11})])
def test_when_a_number_could_be_the_total_or_a_die_both_are_named(due, text, both):
    with pytest.raises(MisreadError) as misread:
        read(text, due)
    assert {int(each) for each in re.findall(r"(\d+) \(with", str(misread.value))} == both


@settings(max_examples=300)
@given(
    st.sampled_from(["d6", "d20", "2d4", "2d6", "d8+d6", "3d4", "2d20kh1", "2d20kl1"]),
    st.booleans(),
    st.integers(-4, 7),
    st.binary(min_size=4, max_size=4),
)
def test_no_layout_of_a_real_throw_is_misread(formula, explodes, bonus, seed):
    dice = Dice.parse(formula, explodes=explodes and "k" not in formula)
    faces = FairDice(seed, 1).throw(Throw(1, "roll", 1, dice)).faces
    shown, modifier = ", ".join(str(face) for die in faces for face in die), f"{bonus:+}" * bool(bonus)
    total, due = dice.total(faces) + bonus, f"{formula}{modifier}{'!' * dice.explodes}"
    for text in (
        f"` {total} ` ⟵ [{shown}] {formula} {modifier}",
        f"Goblin 3 Request: `[{formula}{modifier}]` Roll: `[{shown}]` Result: `{total}`",
        f"({formula}{modifier}) ＞ {dice.total(faces)}[{shown}]{modifier} ＞ {total}",
        f"Mica rolls {formula}{modifier} and gets {total}.",
    ):
        assert read(text, due)[0] == total, text
    for text in (f"{total} ({shown})", f"{total} = [{shown}] {modifier}"):
        try:
            found = read(text, due)[0]
        except MisreadError:
            continue
        assert found == total, text


@pytest.mark.parametrize(
    ("due", "typed"),
    [
        ("2d10!", "10, 3"),
        ("2d10!", [10, 3]),
        ("2d10!", [10, 10]),
        ("2d10!", [[10, 2], [10, 10]]),
        ("2d10!", [10, 4, 3]),
        ("d12!", [12]),
        ("d12!", [12, 4]),
        ("d8+d6!", "d6+d8 = 3, 8"),
    ],
)
def test_the_advice_for_a_die_that_explodes_is_then_accepted(due, typed):
    with pytest.raises(MisreadError) as misread:
        read(typed, due)
    advice = re.search(r"(\[.*\])\.$", str(misread.value))[1].replace("?", "4")
    assert read(advice, due) == read(json.loads(advice), due)


def test_a_total_that_engine_1_took_for_a_die_still_verifies_and_a_new_one_is_refused():
    with first_engine():
        table = cellar()
    command = {"do": "test", "actor": "mica", "step": 8, "rolls": {"test": "6 (4+2)"}}
    table._store(dispatch(table.encounter, table.rules, command, table.entropy, "gm"), "gm")
    assert table.chronicle.history.entries[1].fallen["test"].result == 12
    assert table.refusal("mica", "test", step=8, rolls=command["rolls"], code="invalid")
    assert table.gm("amend", ruling=1, set={"modifiers": {"test": 1}}).rolls["test"].result == 13
    assert table.do("mica", "test", step=8, rolls={"test": "2d6e6 (3, 4) = `7`"}).rolls["test"].result == 7
    laws.check_export_verifies(table)

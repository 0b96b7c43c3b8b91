import hmac
from collections import Counter
from hashlib import sha256

from tests.fights import GHOUL, MICA, cellar
from tests.table import Table
from tussle.engine.dice.fair import FairDice, Throw, _face
from tussle.events.dice import Dice

SECRET = bytes(range(32))


def faces(ruling, name, attempt, formula, explodes=False):
    return (
        FairDice(SECRET, 1).throw(Throw(ruling, name, attempt, Dice.parse(formula, explodes=explodes))).faces
    )


def test_faces_are_the_words_of_the_hmac_in_order():
    stream = b"".join(
        hmac.digest(SECRET, f"7\nattack\n1\n{counter}".encode(), "sha256") for counter in (0, 1)
    )
    words = [int.from_bytes(stream[at : at + 4], "big") for at in range(0, 40, 4)]
    assert faces(7, "attack", 1, "10d20") == tuple((word % 20 + 1,) for word in words)


def test_a_word_that_would_favour_low_faces_is_passed_over():
    assert _face(iter([2**32 - 1, 2**32 - 4, 2**32 - 5]), 6) == 6


def test_ruling_name_and_attempt_each_give_other_dice():
    throws = [(1, "attack", 1), (2, "attack", 1), (1, "control", 1), (1, "attack", 2)]
    assert len({faces(*throw, "12d20") for throw in throws}) == 4


def test_every_face_is_about_as_likely():
    counts = Counter(die[0] for die in faces(1, "many", 1, "12000d6"))
    assert sum((counts[face] - 2000) ** 2 / 2000 for face in range(1, 7)) < 20.5  # chi-squared, p = 0.001


def test_a_die_explodes_until_it_shows_less_than_its_most():
    dice = faces(1, "many", 1, "500d4", explodes=True)
    assert all(set(die[:-1]) <= {4} and die[-1] < 4 for die in dice)
    assert max(map(len, dice)) > 2


def test_the_end_reveals_the_secret_that_was_committed_to_and_that_rolled():
    table = cellar()
    roll = table.do("mica", "test", step=12).rolls["test"]
    table.gm("end")
    secret = bytes.fromhex(table.chronicle.acts[-1].events[2].fact.secret)
    assert sha256(secret).hexdigest() == table.chronicle.commitments[1]
    assert (
        FairDice(secret, 1).throw(Throw(1, "test", 1, Dice.parse("2d10", explodes=True))).faces == roll.faces
    )


def test_each_encounter_and_each_reopening_has_its_own_secret():
    table, other = cellar(), Table("earthdawn", seed=1, mica=MICA, ghoul=GHOUL)
    table.gm("end")
    table.gm("undo")
    table.do("mica", "test", step=12)
    assert len({*table.chronicle.commitments.values(), *other.chronicle.commitments.values()}) == 3
    assert table.chronicle.history.entries[2].fallen["test"].secret_number == 2

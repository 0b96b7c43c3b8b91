import gzip

import pytest

from tests.engine.rulesets.naruto_world.dojo import contest, grappling, margin, masters
from tests.projections.viewing import views_of
from tests.release.freeze import CORPUS
from tests.tug import Tug
from tussle.adapters.conformance import Table
from tussle.engine.api import FAILURE, PENDING, SUCCESS, Aimed, Dice, Struct
from tussle.engine.proof.saved_file import SavedFile
from tussle.projections.chronicle import Chronicle
from tussle.projections.summary import Tries, summary

WON, LOST, WAITS = Tries(1, 1, 0), Tries(1, 0, 0), Tries(1, 0, 1)


def credits(table, role="gm", start=2):
    views = list(views_of(table.encounter.seen_by(role)).values())[start:]
    return [(each.result, each.waiting, each.answers) for each in views]


def tries(table):
    return {
        who: each.maneuvers for who, each in summary(table.chronicle).combatants.items() if each.maneuvers
    }


def test_a_move_that_waits_is_neither_won_nor_lost():
    (table := masters()).do("oda", "arm_lock")
    assert credits(table) == [("pending", True, None)]
    assert tries(table) == {"oda": {"arm_lock": WAITS}}


@pytest.mark.parametrize(("by", "result", "record"), [(-10, "success", WON), (10, "failure", LOST)])
def test_a_pass_is_no_try_and_the_outcome_is_the_makers(by, result, record):
    (table := masters()).do("yuki", "shift_grapple")
    table.do("oda", "pass", rolls=margin(by))
    assert credits(table) == [(result, False, None), (None, False, 2)]
    assert tries(table) == {"yuki": {"shift_grapple": record}}


def test_a_move_that_is_passed_and_then_landed_is_won_once():
    (table := masters()).do("yuki", "escape_grapple")
    table.do("oda", "pass", rolls=margin(3))
    assert credits(table) == [("pending", True, None), (None, False, 2)]
    table.do("yuki", "land")
    assert credits(table) == [("success", False, None), (None, False, 2), (None, False, 2)]
    assert tries(table) == {"yuki": {"escape_grapple": WON}}


@pytest.mark.parametrize(
    ("rolls", "move", "interrupt"),
    [(contest(-3) | margin(-9), WON, LOST), (contest(-3) | margin(9), LOST, LOST), (contest(3), LOST, WON)],
)
def test_an_interrupt_counts_for_what_it_achieved(rolls, move, interrupt):
    (table := masters()).do("yuki", "shift_grapple")
    table.do("oda", "pressure_point", rolls=rolls)
    assert tries(table) == {"yuki": {"shift_grapple": move}, "oda": {"pressure_point": interrupt}}


def test_a_reversed_move_that_has_a_delay_waits_in_the_reversals_ruling():
    (table := masters()).do("oda", "crashing_garuda")
    table.do("yuki", "reversal", rolls=contest(3))
    assert credits(table) == [("failure", False, None), ("success", True, 2)]
    table.do("yuki", "land", rolls=margin(-9))
    assert credits(table)[1:] == [("success", False, 2), (None, False, 3)]


@pytest.mark.parametrize("delay", [0, 3])
def test_a_move_that_is_handed_back_and_paid_for_as_it_lands_is_won_once(delay):
    (table := masters()).do("yuki", "escape_grapple", dice="manual")
    table.do("oda", "pass")
    table.do("yuki", "land", rolls=margin(delay))
    if delay:
        table.do("yuki", "land")
    assert credits(table) == [("success", False, None), *[(None, False, 2)] * (3 if delay else 2)]
    assert tries(table) == {"yuki": {"escape_grapple": WON}}


def test_a_move_that_lapses_is_lost_and_not_answered():
    (table := grappling()).do("oda", "crashing_garuda")
    table.do("yuki", "escape_grapple", rolls=margin(2))
    table.do("yuki", "land")
    assert credits(table) == [("failure", False, None), ("success", False, None), (None, False, 3)]


def test_undoing_the_answer_makes_the_move_wait_again():
    (table := masters()).do("oda", "throw")
    table.do("yuki", "pass")
    assert credits(table)[0] == ("success", False, None)
    table.gm("undo")
    assert credits(table) == [("pending", True, None), (None, False, None)]


def test_a_spectator_sees_a_secret_move_wait_but_not_how_it_ends():
    (table := masters()).do("oda", "arm_lock", secret=True)
    assert credits(table, "spectator") == [(None, True, None)]
    table.do("yuki", "pass")
    assert credits(table, "spectator") == [(None, False, None)] * 2
    assert credits(table) == [("success", False, None), (None, False, 2)]


@pytest.mark.parametrize("file", sorted(CORPUS.glob("naruto_world/*/[!.]*.gz")), ids=lambda file: file.name)
def test_in_released_fights_every_answer_finds_its_move(file):
    chronicle = Chronicle(each.open() for each in SavedFile(gzip.decompress(file.read_bytes())).records)
    views = [each for each in views_of(chronicle).values() if each.ruling and each.status == "stands"]
    assert sum(each.waiting for each in views) == len(chronicle.state.fields["pending"])
    for each in views:
        if each.do in ("pass", "land", "reversal", "pressure_point", "abort"):
            assert each.answers
        assert (each.result is None) == (each.do in ("pass", "land"))
        assert each.waiting or each.result != "pending"


class Scene(Struct):
    pending: list[dict[str, str]] = []


class Heave(Aimed, tag="heave", kw_only=True):
    """Wait for the other end of the rope."""

    def play(self, ruling):
        if ruling.options.dice != "manual":
            ruling.scene.pending.append({"line": "A heave waits.", "waits_for": self.target})
        return PENDING


class Yield(Aimed, tag="yield", kw_only=True):
    """Let the heave go ahead."""

    settles: bool = False

    def play(self, ruling):
        ruling.scene.pending.clear()
        if self.settles:
            ruling.settle(ruling[self.target], "heave", SUCCESS)
        return SUCCESS


class DigIn(Aimed, tag="dig_in", kw_only=True):
    """Resist it."""

    roll_names = ("heels",)

    def play(self, ruling):
        ruling.scene.pending.clear()
        return SUCCESS if ruling.roll("heels", ruling[self.actor], Dice.of(1, 6)).result > 3 else FAILURE


class Heaving(Tug):
    scene, maneuvers = Scene, (Heave, Yield, DigIn)


@pytest.mark.parametrize(("dice", "settles"), [("service", False), ("service", True), ("manual", True)])
def test_a_plug_in_may_list_its_waiting_moves_or_settle_them_or_both(dice, settles):
    (table := Table(Heaving(), options={"dice": dice}, ash={}, elm={})).do("ash", "heave", "elm")
    assert credits(table, start=1) == [("pending", True, None)]
    table.do("elm", "yield", "ash", settles=settles)
    assert credits(table, start=1) == [("success", False, None), (None, False, 1)]


def test_a_move_that_a_plug_in_never_settles_does_not_take_the_outcome_of_a_resistance():
    (table := Table(Heaving(), ash={}, elm={})).do("ash", "heave", "elm")
    table.do("elm", "dig_in", "ash", rolls={"heels": 6})
    assert tries(table) == {"ash": {"heave": LOST}, "elm": {"dig_in": WON}}

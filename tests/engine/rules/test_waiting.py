"""Moves that wait, in a small game that is written with the API alone."""

import pytest

from tussle.adapters.conformance import Table, check_ruleset
from tussle.engine import api
from tussle.engine.api import FAILURE, FREE, SUCCESS, Dice, Waits
from tussle.projections.summary import Tries, summary


class Swing(api.Aimed, tag="swing", kw_only=True):
    """Swing at someone, who may answer."""

    roll_names = ("force",)

    def play(self, ruling):
        return Waits(ruling).for_answer(self)

    def land(self, ruling, roll="force"):
        ruling.hurt(ruling[self.target], ruling.roll(roll, ruling[self.actor], Dice.of(1, 6)).result)
        return SUCCESS


class Answer(api.Maneuver, kw_only=True):
    def wait(self, ruling):
        waits = [wait for wait in Waits(ruling) if wait.waits_for.id == self.actor]
        return waits[0] if waits else ruling.refuse("Nothing waits")


class Take(Answer, tag="take", kw_only=True):
    """Take the blow."""

    roll_names = ("force",)

    def play(self, ruling):
        return self.wait(ruling).go_ahead(self, lambda swing: swing.land(ruling))


class Flinch(Answer, tag="flinch", kw_only=True):
    """Take the blow, whose roll goes by another name."""

    roll_names = ("blow",)

    def play(self, ruling):
        self.wait(ruling).go_ahead(self, lambda swing: swing.land(ruling, "blow"), rolls_as={"force": "blow"})
        return FAILURE


class Turn(Answer, tag="turn", kw_only=True):
    """Turn the blow on its maker."""

    roll_names = ("force",)

    def play(self, ruling):
        wait = self.wait(ruling)
        wait.stop()
        return wait.taken_over(self).land(ruling)


class Brawl(api.Ruleset):
    name, title, credit = "brawl", "Brawl", "Traditional."
    stats, sheet, scene = api.BaseStats, api.NoScene, api.WaitingScene
    positions = api.PositionTable({FREE: "{combatant} is free of {opponent}"}, [])
    maneuvers = (Swing, Take, Flinch, Turn)

    def leave(self, ruling, fighter):
        for wait in Waits(ruling).involving(fighter):
            wait.lapse()

    def derive(self, ruling):
        Waits(ruling).derive()


def swung():
    table = Table(Brawl(), ash={}, elm={})
    table.do("ash", "swing", "elm", rolls={"force": [4]}, modifiers={"force": 100})
    return table


def swings(table):
    return summary(table.chronicle).combatants["ash"].maneuvers["swing"]


def pending(table):
    return [(each["do"], each["waits_for"]) for each in table.chronicle.state.fields["pending"]]


@pytest.mark.parametrize(
    ("answer", "given", "damage"), [("take", {}, 104), ("flinch", {}, 104), ("take", {"force": [2]}, 102)]
)
def test_a_move_goes_ahead_with_its_own_dice_unless_the_answer_brings_some(answer, given, damage):
    table = swung()
    assert pending(table) == [("swing", "elm")]
    table.do("elm", answer, rolls=given)
    assert (table["elm"]["damage"], pending(table), swings(table)) == (damage, [], Tries(1, 1, 0))


def test_a_stopped_move_fails_and_lends_nothing_to_whoever_takes_it_over():
    table = swung()
    table.do("elm", "turn", rolls={"force": [3]})
    assert (table["ash"]["damage"], table["elm"]["damage"], swings(table)) == (3, 0, Tries(1, 0, 0))


def test_a_move_lapses_when_its_target_leaves():
    table = swung()
    table.gm("remove", target="elm")
    assert (pending(table), swings(table)) == ([], Tries(1, 0, 0))


def test_a_game_whose_moves_wait_keeps_the_laws():
    check_ruleset(
        Brawl(), scenario={"ruleset": "brawl", "combatants": [{"name": "Ash"}, {"name": "Elm"}]}, fights=2
    )

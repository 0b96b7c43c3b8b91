"""Tussle's own games keep the laws, and the conformance test catches a game that does not."""

import random
from itertools import count
from typing import Annotated

import pytest

from tests.table import RULESETS
from tussle.adapters.conformance import Table, check_ruleset, laws
from tussle.adapters.conformance.random_play import play_randomly
from tussle.adapters.conformance.table import table_for
from tussle.adapters.formats.scenario import load_scenario
from tussle.engine import api
from tussle.engine.api import FAILURE, FREE, SUCCESS, Aside, Dice, Figure, Need, PositionTable, Shift
from tussle.engine.rulesets import example_of
from tussle.engine.validation.refusals import InvalidError

VERSIONS = [
    pytest.param(rules, id=f"{name}-version-{version}")
    for name, newest in RULESETS.items()
    for version, rules in newest.versions.items()
]


@pytest.mark.filterwarnings("ignore:Never legal")
@pytest.mark.parametrize("rules", VERSIONS)
def test_each_game_passes_the_test_that_plug_ins_take(rules):
    check_ruleset(rules, fights=2)


@pytest.mark.parametrize("seed", range(2, 8))
@pytest.mark.parametrize("rules", VERSIONS)
def test_random_play_and_revision_hold_the_laws(rules, seed):
    table = table_for(rules, load_scenario(example_of(rules)), seed, ("c1",) if seed % 2 else (), {})
    play_randomly(table, seed)
    assert table.chronicle.history.next_number > 10


D20 = Dice.of(1, 20)
PAIR = {"ruleset": "tag", "combatants": [{"name": "Ash", "stats": {"grip": 10}}, {"name": "Elm"}]}
SENTENCES = {"held": "{combatant} is held by {opponent}", FREE: "{combatant} is free of {opponent}"}
TURNS = count()


class Stats(api.BaseStats):
    grip: Annotated[int, api.Meta(ge=8, le=12)] = 11


class Sheet(api.Struct):
    tries: int = 0


def game(succeeds, doc="Seize them.", needs=()):
    """A game of one maneuver, whose rule is `succeeds(ruling, actor, target)`."""

    class Seize(api.Aimed, tag="seize", kw_only=True):
        __doc__ = doc
        roll_names = ("grab",)

        def play(self, ruling):
            actor, target = ruling[self.actor], ruling[self.target]
            if not succeeds(ruling, actor, target):
                return FAILURE
            ruling.shift("seize", target, actor)
            return SUCCESS

    class Tag(api.Ruleset):
        name, title, credit = "tag", "Tag", "Traditional."
        stats, sheet, maneuvers = Stats, Sheet, (Seize,)
        positions = PositionTable(SENTENCES, [Shift("seize", [FREE, "held"], "held"), *needs])

    return Tag()


def sound(ruling, actor, target):
    ruling.say("They lunge.", Aside(f"Their grip is {actor.stats.grip}.", actor))
    return ruling.roll("grab", actor, D20, against=Figure("grip", target.stats.grip, of=target)).reached


def rolls_unannounced(ruling, actor, target):
    return ruling.roll("lunge", actor, D20).result > 10


def refuses_late(ruling, actor, target):
    return sound(ruling, actor, target) or ruling.refuse("They slip")


def objects_late(ruling, actor, target):
    if not sound(ruling, actor, target):
        raise InvalidError("They slip.")
    return True


def rolls_its_own_dice(ruling, actor, target):
    ruling.say(f"Luck is {random.random()}.")
    return True


def remembers_elsewhere(ruling, actor, target):
    actor.sheet.tries = next(TURNS)
    return True


def goes_by_no_threshold(ruling, actor, target):
    return 1 < ruling.roll("grab", actor, D20).result < 20


def calls_its_roll_idle(ruling, actor, target):
    return ruling.roll("grab", actor, D20, decisive=False).result > 10


def says_a_stat(ruling, actor, target):
    ruling.say(f"{target} resists with {target.stats.grip * 3}.")
    return True


def forgets_an_owner(ruling, actor, target):
    return ruling.roll("grab", actor, D20, against=Figure("grip", target.stats.grip)).reached


def refuses_with_a_stat(ruling, actor, target):
    if target.position != FREE:
        ruling.refuse(f"A grip of {target.stats.grip} is in the way")
    return True


def stumbles(ruling, actor, target):
    return 1 / 0


def test_a_sound_game_conforms():
    check_ruleset(game(sound), scenario=PAIR)


@pytest.mark.parametrize(
    ("rules", "told"),
    [
        (game(rolls_unannounced), "seize rolls 'lunge', which is not in its roll_names"),
        (game(refuses_late), "refused a command after the service had rolled"),
        (game(objects_late), "Every refusal must come before the first roll"),
        (game(rolls_its_own_dice), "came out in two ways.*Luck is"),
        (game(remembers_elsewhere), "came out in two ways.*tries"),
        (game(goes_by_no_threshold), "odds of success are given as 0%"),
        (game(calls_its_roll_idle), "odds of success are given as 0%"),
        (game(says_a_stat), "a spectator reads '.* resists with .* another grip"),
        (game(forgets_an_owner), "a spectator reads '.* against grip"),
        (game(refuses_with_a_stat), "a spectator reads 'A grip of"),
        (game(stumbles), "ZeroDivisionError.*\n  during the listing of c.'s options\n  during fight 1"),
        (game(sound, doc=None), "Seize has no docstring"),
        (game(sound, needs=[Need(["sieze"], [FREE], "room")]), "'sieze', but there is no such maneuver"),
        (game(sound, needs=[Need(["seize"], [FREE], "room", of="foe")]), "'foe', which seize does not take"),
        (game(sound, needs=[Need(["seize"], ["loose"], "room")]), "would not load.*'loose'"),
    ],
)
def test_a_planted_fault_is_caught_and_explained(rules, told):
    with pytest.raises(AssertionError, match=told):
        check_ruleset(rules, scenario=PAIR)


def test_a_games_own_invariant_is_checked():
    def nobody_is_held(table):
        assert all(each["position"] == FREE for each in table.state.combatants.values()), "Held!"

    with pytest.raises(AssertionError, match="Held!"):
        check_ruleset(game(sound), scenario=PAIR, invariant=nobody_is_held)


def test_a_maneuver_that_never_came_up_is_warned_of():
    with pytest.warns(UserWarning, match="not checked: seize"):
        check_ruleset(game(sound, needs=[Need(["seize"], ["held"], "a hold")]), scenario=PAIR, fights=1)


def test_a_game_with_no_example_is_asked_for_combatants():
    with pytest.raises(AssertionError, match="pass scenario="):
        check_ruleset(game(sound))


def test_a_refusal_that_does_not_come_fails_the_test_that_expects_it():
    table = Table(game(sound), ash={}, elm={})
    with pytest.raises(AssertionError, match="seize was not refused"):
        table.refusal("ash", "seize", "elm")
    with pytest.raises(AssertionError, match="refused as invalid, not illegal"):
        table.refusal("ash", "seize", "oak")


@pytest.mark.parametrize(
    ("law", "told"),
    [(laws.check_revision_law, "afresh.*tries"), (laws.check_export_verifies, "does not verify")],
)
def test_a_ruling_that_would_now_go_otherwise_is_caught(law, told):
    table = Table(game(remembers_elsewhere), ash={}, elm={})
    table.do("ash", "seize", "elm")
    with pytest.raises(AssertionError, match=told):
        law(table)

import pytest

from tests.engine.random_play import example_table, play_randomly
from tests.engine.rulesets.naruto_world.dojo import contest, cost, dojo, grappling, margin, masters, scene
from tests.table import RULESETS
from tussle.engine.validation.refusals import InvalidError
from tussle.projections.summary import Tries, summary

FIGURES = RULESETS["naruto_world"].named_figures
ANSWERED_REVERSALS = {"interrupt_reversals": True, "fatigue": True}


def test_a_price_changes_wherever_it_is_paid_and_the_damage_follows_the_speed():
    options = {"figures": {"throw.stamina": 12, "throw.speed": 10}}
    result = grappling(options=options).do("oda", "throw")
    assert (result.cost, result.rolls["damage"].bonus) == (cost(12, 10), 80)
    assert any("throw.stamina" in line for line in result.lines)
    assert dojo(options).do("oda", "shishi_keishi", "yuki", move="throw", undefended=True).cost == cost(
        27, 22
    )
    (table := masters(options=options)).do("oda", "throw")
    assert table.do("yuki", "reversal", rolls=contest(1)).cost == cost(16, 8)


def test_a_throws_dice_stun_and_distance_are_figures():
    figures = {"strength_per_die": 40, "sides": 6, "stun": 1, "damage_per_stun": 10, "strength_per_yard": 60}
    table = grappling(options={"figures": {f"throw.{field}": value for field, value in figures.items()}})
    table.do("oda", "throw", rolls={"damage": [6, 6, 6]})
    assert [table["yuki"][field] for field in ("damage", "stun", "moved")] == [18 + 64, 1 + 8, 2]


@pytest.mark.parametrize(
    ("figure", "value", "do", "rolls", "who", "field", "expected"),
    [
        ("tora_rakka.stun", 20, "tora_rakka", margin(3), "yuki", "stun", 23),
        ("tora_rakka.own_stun", 0, "tora_rakka", margin(3), "oda", "stun", 0),
        ("choke_hold.suffocation", 3, "choke_hold", {}, "yuki", "suffocation", 3),
        ("crashing_garuda.stun_percent", 100, "crashing_garuda", margin(7), "yuki", "stun", 7),
    ],
)
def test_what_a_move_does_is_a_figure(figure, value, do, rolls, who, field, expected):
    table = grappling(options={"figures": {figure: value, "crashing_garuda.delay": 0}})
    table.do("oda", do, rolls=rolls)
    assert table[who][field] == expected


def test_a_penalty_changes_on_the_sheet_and_in_the_roll():
    table = grappling("right_arm", "head", options={"figures": {"locked_arm.immobilization": -6}})
    assert table["yuki"]["modifiers"]["immobilization"] == -6
    assert table.do("jin", "attack", "yuki").rolls["dodge"].bonus == 3


@pytest.mark.parametrize("end", ["least", "most"])
def test_the_game_works_with_every_figure_at_its_bound(end):
    figures = {name: getattr(figure, end) for name, figure in FIGURES.items()}
    play_randomly(example_table("naruto_world", 1, figures=figures, interrupt_reversals=True), 1, turns=25)


@pytest.mark.parametrize(
    "options",
    [
        {"banned": ["pass"]},
        {"banned": ["land"]},
        *({"figures": {name: 0}} for name in ("throw.speed", "grab.miss_speed", "throw.damage_per_stun")),
    ],
)
def test_what_would_stall_the_game_is_refused(options):
    with pytest.raises(InvalidError):
        dojo(options)


def test_nothing_waits_for_a_banned_interrupt():
    assert masters(options={"banned": ["reversal"]}).do("oda", "throw").outcome == "success"


def test_a_banned_move_cannot_be_made_as_part_of_another():
    table = dojo({"banned": ["throw", "arm_lock"]})
    table.refusal("oda", "grab", "yuki", throw=True)
    table.refusal("oda", "shishi_keishi", "yuki", move="throw")
    table.refusal("oda", "dragon_takedown", "yuki", then="arm_lock")


def reversal_waits(**options):
    table = masters(options=ANSWERED_REVERSALS | options)
    table.do("oda", "choke_hold", rolls={"stamina": 31})
    assert table.do("yuki", "reversal", rolls=contest(1) | {"stamina": 32}).outcome == "pending"
    return table


def test_only_the_attacker_can_answer_a_reversal_that_waits():
    table = reversal_waits()
    legal = {who: {each.do for each in table.options(who) if each.legal} for who in ("oda", "yuki")}
    assert legal == {"oda": {"pass", "pressure_point", "release"}, "yuki": set()}


@pytest.mark.parametrize(
    ("answer", "rolls", "choked", "stamina"),
    [
        ("pass", {}, "oda", {"stamina": 32, "other_stamina": 31}),
        ("pressure_point", contest(0), "oda", {"stamina_2": 31, "other_stamina": 32}),
        ("pressure_point", contest(1), "yuki", {"stamina_2": 31, "other_stamina": 32}),
        ("pressure_point", contest(0) | {"interrupter_2": 1}, "yuki", {"stamina_2": 31, "other_stamina": 32}),
    ],
)
def test_a_pressure_point_that_stops_a_reversal_lets_the_move_go_ahead(answer, rolls, choked, stamina):
    table = reversal_waits()
    result = table.do("oda", answer, rolls=rolls)
    assert (table[choked]["locks"], scene(table)["pending"]) == (["neck"], [])
    assert {name: result.rolls[name].result for name in stamina} == stamina


@pytest.mark.parametrize("by", [1, 0], ids=["won", "lost"])
def test_a_pass_on_a_reversal_is_no_try_though_the_passer_pays_for_their_own_move(by):
    table = masters(options=ANSWERED_REVERSALS)
    table.do("oda", "choke_hold")
    table.do("yuki", "reversal", rolls=contest(by))
    table.do("oda", "pass")
    tries = {who: each.maneuvers for who, each in summary(table.chronicle).combatants.items()}
    assert tries["oda"] == {"choke_hold": Tries(1, 1 - by, 0)}
    assert tries["yuki"] == {"reversal": Tries(1, by, 0)}


def test_a_pressure_point_that_fails_against_a_reversal_that_fails_is_a_try():
    table = reversal_waits()
    table.do("oda", "pressure_point", rolls=contest(0) | {"interrupter_2": 1})
    assert summary(table.chronicle).combatants["oda"].maneuvers["pressure_point"] == Tries(1, 0, 0)


def test_a_reversal_lapses_with_the_move_that_it_answers():
    table = reversal_waits()
    table.do("jin", "override", "oda", locks=["right_arm", "left_arm"])
    assert scene(table)["pending"] == []


def test_with_no_delay_a_crashing_garuda_lands_at_once():
    table = grappling(options={"figures": {"crashing_garuda.delay": 0}})
    assert table.do("oda", "crashing_garuda", rolls=margin(2)).outcome == "success"

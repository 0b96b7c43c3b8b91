"""Odds, turns, house rules, secrets, revisions and versions, as they bear on this game."""

from itertools import product

import pytest

from tests.engine.odds.test_odds import odds_of
from tests.engine.proof.forgery import report_on
from tests.engine.rulesets.dnd5e.pier import CAST, TENTACLES, caught, give, holding, lash, pier, standing
from tests.table import RULESETS
from tussle.adapters import conformance
from tussle.engine.validation.refusals import ForbiddenError
from tussle.events.roles import SPECTATOR, player
from tussle.projections.visibility import visible_record

GAME = RULESETS["dnd5e"]


@pytest.mark.filterwarnings("ignore:Never legal")
@pytest.mark.parametrize(("version", "edition"), [(2, 2014), (1, 2024), (1, 2014)])
def test_each_version_and_edition_keeps_the_laws(version, edition):
    conformance.check_ruleset(GAME.versions[version], options={"edition": edition}, fights=2)


@pytest.mark.parametrize(
    ("ac", "parameters", "chance"),
    [
        (14, {}, 12 / 20),
        (40, {}, 1 / 20),
        (2, {}, 19 / 20),
        (14, {"advantage": ["attack"]}, 1 - (8 / 20) ** 2),
        (40, {"disadvantage": ["attack"]}, 1 / 400),
    ],
)
def test_the_odds_of_a_grab_count_natural_faces_and_both_dice(ac, parameters, chance):
    odds = odds_of(
        pier(wren={"ac": ac}), {"do": "attack", "actor": "octopus", "target": "wren", **parameters}
    )
    assert (odds.success, odds.positions["wren"]["grappled"]) == pytest.approx((chance, chance))


def test_the_odds_of_cutting_free_count_the_damage_and_a_critical_hit():
    """Wren hits on 6 or more with the lower die, and needs 8 of 1d6+3."""
    critical = sum(one + other + 3 >= 8 for one, other in product(range(1, 7), repeat=2)) / 36
    exact = ((15 / 20) ** 2 - 1 / 400) * 2 / 6 + critical / 400
    odds = odds_of(caught(octopus={"hp": 8}), {"do": "attack", "actor": "wren", "target": "octopus"})
    assert odds.positions["wren"]["free"] == pytest.approx(exact)


def test_where_turns_are_enforced_only_letting_go_saves_and_reactions_come_out_of_turn():
    table = caught(options={"enforce_turn_order": True})
    table.gm("initiative", order=["wren", "octopus"])
    table.refusal("octopus", "attack", "bandit")
    table.refusal("octopus", "act", name="Ink")
    table.do("octopus", "attack", "bandit", reaction=True)
    table.do("octopus", "act", name="Fireball", kind="dexterity_save")
    table.do("octopus", "release", "wren")
    give(table, "octopus", "dead")
    table.gm("next_turn")
    assert table.state.scene["next"] == "brannoch"


def test_house_rules_change_the_dcs_the_sizes_and_the_critical_range():
    figures = {"grapple.dc_base": 10, "shove.dc_base": 5, "grapple.sizes_larger": 0, "shove.sizes_larger": 2}
    table = holding(options={"figures": figures | {"attack.critical_from": 19}}, wren={"size": "huge"})
    assert table.do("bandit", "escape").rolls["check"].against == 16
    assert table.do("brannoch", "shove", "wren", effect="push").rolls["save"].against == 11
    table.refusal("brannoch", "grapple", "octopus")
    assert "critical_damage" in table.do("wren", "attack", "octopus", rolls={"attack": [19]}).rolls


def test_house_rules_change_the_costs_of_moving_and_ban_a_maneuver():
    figures = {
        "drag.extra_feet": 2,
        "drag.sizes_smaller": 3,
        "prone.extra_feet": 2,
        "stand.percent_of_speed": 0,
    }
    table = holding(options={"figures": figures | {"shove.feet": 10}}, brannoch={"size": "huge"})
    give(table, "brannoch", "prone")
    table.refusal("brannoch", "drag", feet=7)
    table.do("brannoch", "drag", feet=6)
    table.do("brannoch", "stand")
    table.do("brannoch", "shove", "wren", effect="push", willing=True)
    assert table["wren"]["moved"] == 10
    holding(options={"banned": ["drag"]}).refusal("brannoch", "drag")


def test_a_hidden_monsters_attack_dc_and_hit_points_are_nowhere_in_what_others_see():
    secret = TENTACLES | {"grapples": {"escape_dc": 87, "restrains": True, "at_most": 1}}
    table = caught(octopus={"hidden": True, "hp": 7654, "attacks": [secret]})
    lash(table, "bandit")
    table.do("wren", "escape")
    table.do("brannoch", "attack", "octopus", rolls={"attack": 30})
    for role in (SPECTATOR, player("wren")):
        seen = repr([visible_record(each, role).open().fact for each in table.records[1:]])
        assert "Restrained" in seen
        assert [each for each in ("Tentacles", " 87", "=87", "7654", "7650") if each in seen] == []


@pytest.mark.parametrize(
    ("claim", "leave"),
    [
        ({"advantage": ["attack"]}, "add_modifiers"),
        ({"disadvantage": ["attack"]}, "add_modifiers"),
        ({"critical": True}, "pass_step"),
        ({"bonus": 9}, "pass_step"),
        ({"damage": "9d6"}, "pass_step"),
    ],
)
def test_a_player_uses_their_own_attack_freely_but_needs_leave_to_improve_it(claim, leave):
    table, attack = pier(), {"do": "attack", "actor": "wren", "target": "bandit", "using": "Shortsword"}
    table.send(attack, by=player("wren"))
    with pytest.raises(ForbiddenError):
        table.send(attack | claim, by=player("wren"))
    pier(options={"players_may": [leave]}).send(attack | claim, by=player("wren"))


def test_every_named_monster_that_grabs_holds_at_its_printed_dc():
    grabs = [
        (name, attack)
        for name, stats in GAME.named_creatures.items()
        for attack in stats.get("attacks", ())
        if attack.get("grapples", {}).get("escape_dc")
    ]
    assert len(grabs) > 25
    for name, attack in grabs:
        table = conformance.Table(GAME, options={"edition": 2014}, prey={"size": "tiny"})
        table.gm("add", combatant={"id": "monster", "creature": name.lower()})
        table.do("monster", "attack", "prey", using=attack["name"], rolls={"attack": 30})
        assert table.do("prey", "escape").rolls["check"].against == attack["grapples"]["escape_dc"], name


def test_undoing_a_grab_voids_the_escape_and_the_fight_still_verifies():
    table = caught()
    table.do("wren", "escape", rolls={"check": 3})
    assert table.gm("undo", ruling=1).revised.void == [2]
    assert (standing(table, "wren"), table["wren"]["hp_left"]) == (("free", [], 30), 20)
    assert report_on(table.records).ok


def test_amending_advantage_on_and_off_keeps_the_first_die():
    table = pier()

    def dice():
        return table.chronicle.history.entries[1].fallen["attack"].faces

    table.do("octopus", "attack", "wren")
    [first] = dice()
    table.gm("amend", ruling=1, set={"advantage": ["attack"]})
    assert (dice()[0], len(dice())) == (first, 2)
    table.gm("amend", ruling=1, set={"advantage": []})
    assert list(dice()) == [first]
    assert report_on(table.records).ok


def test_an_attack_that_was_made_while_restrained_keeps_its_first_die_when_the_grab_is_undone():
    table = caught()
    table.do("wren", "attack", "octopus", rolls={"attack": [18, 5]})
    assert table["octopus"]["damage"] == 0
    table.gm("undo", ruling=1)
    assert table["octopus"]["damage"] >= 4


def test_a_fight_under_version_1_has_no_printed_dc_until_it_is_moved_on():
    table = conformance.Table(GAME.versions[1], **CAST)
    table.rulesets = RULESETS
    table.do("brannoch", "grapple", "bandit", willing=True)
    table.do("wren", "shove", "bandit", effect="push", willing=True)
    table.refusal("octopus", "grapple", "wren", escape_dc=16)
    assert table["bandit"]["position"] == "grappled"
    table.gm("correct", rules_version=2)
    assert table["bandit"]["position"] == "free"
    lash(table, "wren")
    assert standing(table, "wren") == ("grappled", ["restrained"], 0)
    assert report_on(table.records).ok


def test_a_fight_under_version_1_passes_over_a_power():
    power = {"escape_dc": 19, "largest": "tiny"}
    table = conformance.Table(GAME.versions[1], eel={"power": power}, wren={})
    assert table.do("eel", "grapple", "wren", rolls={"save": [1]}).rolls["save"].against == 10

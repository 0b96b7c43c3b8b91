import re

import pytest
from playwright.sync_api import expect

from tests.adapters.web.seat import GRAB, LAPTOP, Fight, example


@pytest.mark.parametrize(
    ("ruleset", "player", "foe", "opening", "rolls", "held", "reply"),
    [
        (
            "earthdawn",
            "Mica",
            "Ghoul",
            "Grapple",
            {"rolls attack": "5+3", "rolls control": "8"},
            "Ghoul: Grappled",
            "Escape",
        ),
        (
            "hibrid",
            "Imke",
            "Smuggler",
            "Grapple",
            {"Imke rolls": "15", "Smuggler rolls": "1"},
            "Imke: Advantage",
            "Grapple",
        ),
        ("quintessence", "Odile", "Troll", "Grapple", {"rolls a check": "9, 8"}, "Odile: Neutral", "Advance"),
        (
            "naruto_world",
            "Renji",
            "Daigo",
            "Grab",
            {"Daigo rolls dodge": "1", "Renji rolls Stamina": "19"},
            "Renji: Attacker",
            "Break Grapple",
        ),
    ],
)
def test_a_gm_and_a_player_play_each_game_side_by_side(
    operator, sit, ruleset, player, foe, opening, rolls, held, reply
):
    fight = Fight(operator, **example(ruleset) | {"steps": []})
    gm, phone = sit(fight.gm, LAPTOP), sit(fight.players[player.lower()], scheme="dark")

    expect(phone.maneuver(opening)).to_contain_text(re.compile(r"\d+% to succeed"))
    expect(phone.region("GM’s tools")).to_have_count(0)
    gm.choose("Who", player)
    gm.roll_by_hand(opening, rolls)
    for seat in gm, phone:
        expect(seat.region("Holds")).to_contain_text(held)
    phone.check_screen()

    gm.choose("Who", foe)
    gm.tap(gm.maneuver(reply))
    gm.finish("Roll for me")
    expect(phone.region("Just now")).to_contain_text(f"{foe}: {reply}")
    gm.press("Undo ruling 2")
    expect(phone.region("Just now")).to_contain_text("ruling 2", ignore_case=True)
    expect(phone.region("Holds")).to_contain_text(held)
    gm.check_screen()
    assert fight.statuses == ["stands", "struck"]


def test_an_illegal_maneuver_says_why_and_an_impossible_die_stays_to_be_put_right(operator, sit):
    fight = Fight(operator)
    gm = sit(fight.gm)
    gm.tap(gm.page.get_by_text("Not possible now"))
    [reason] = (
        each["reason"] for each in fight.get("/options?combatant=mica")["items"] if each["do"] == "stand"
    )
    expect(gm.page.get_by_role("list", name="Illegal maneuvers")).to_contain_text(reason)
    gm.tap(gm.maneuver("Grapple"))
    expect(gm.sheet.get_by_role("group", name="Odds")).to_contain_text("Clinched")
    gm.tap(gm.sheet.get_by_text("More options"))
    gm.check_screen()
    gm.press("Roll real dice")
    attack = gm.field("Mica rolls attack: 2d10")
    attack.fill("[20] [3]")
    gm.press("Enter roll")
    expect(attack).to_have_attribute("aria-invalid", "true")
    expect(attack).to_have_value("[20] [3]")
    gm.check_screen()
    assert fight.statuses == []


def test_the_dice_that_are_drawn_add_up_when_their_formula_has_a_constant(operator, sit):
    fight = Fight(operator, steps=[{"do": "test", "actor": "mica", "step": 1, "rolls": {"test": [3]}}])
    expect(sit(fight.spectator).region("Just now").locator(".roll-sum")).to_have_text("3−2 =1")


def test_a_dropped_connection_shows_and_the_table_catches_up(operator, sit):
    fight = Fight(operator, steps=[{"do": "next_round"}])
    phone = sit(fight.spectator)
    expect(phone.region("Just now")).to_contain_text("Round 2")
    phone.page.context.set_offline(True)
    expect(phone.page.get_by_text("Connection lost")).to_be_visible()
    fight.do(do="undo")
    fight.do(**GRAB)
    phone.page.context.set_offline(False)
    expect(phone.region("Holds")).to_contain_text("Mica holds Ghoul")
    expect(phone.page.get_by_text("Connection lost")).to_have_count(0)
    phone.visit("Rulings")
    expect(phone.region("Rulings")).to_contain_text("1 struck ruling")


def test_a_phone_that_slept_is_right_again_when_it_wakes(operator, sit):
    fight = Fight(operator)
    phone = sit(fight.spectator)
    expect(phone.region("Holds")).to_contain_text("Nobody")
    hide = """hidden => {
        Object.defineProperty(document, "hidden", {value: hidden, configurable: true});
        document.dispatchEvent(new Event("visibilitychange"));
    }"""
    with phone.page.expect_event("requestfailed", lambda request: "/events" in request.url):
        phone.page.evaluate(hide, True)
    fight.do(**GRAB)
    phone.page.evaluate(hide, False)
    expect(phone.region("Holds")).to_contain_text("Mica holds Ghoul")


def test_the_gm_adds_sets_overrides_and_removes(operator, sit):
    fight = Fight(operator)
    gm = sit(fight.gm, LAPTOP, "dark")
    gm.press("Add")
    for label, typed in {
        "Name": "Brand",
        "Strength step": "8",
        "Unarmed step": "9",
        "Physical defense": "8",
    }.items():
        gm.sheet.get_by_label(label, exact=True).fill(typed)
    gm.finish("Add")
    gm.press("Set stats")
    gm.sheet.get_by_label("Strength step").fill("11")
    gm.finish("Set stats")
    gm.press("Condition")
    gm.sheet.get_by_label("Target").select_option(label="Brand")
    gm.sheet.get_by_label("Add").fill("Knocked down")
    gm.finish("Condition")
    gm.press("Override")
    gm.sheet.get_by_label("Actor").select_option(label="Mica")
    gm.sheet.get_by_label("Target").select_option(label="Brand")
    gm.sheet.get_by_label("Control").fill("8")
    gm.finish("Override")
    gm.press("Remove")
    gm.sheet.get_by_label("Target").select_option(label="Ghoul")
    gm.finish("Remove")

    mica, brand = fight.get()["combatants"].values()
    assert (mica["stats"]["strength_step"], brand["position"], brand["conditions"]) == (
        11,
        "pinned",
        ["knocked_down"],
    )
    expect(gm.region("Holds")).to_contain_text("more Control to Immobilized")

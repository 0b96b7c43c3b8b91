"""The page speaks the game's words, at the field that is wrong."""

import re

from playwright.sync_api import expect

from tests.adapters.web.seat import LAPTOP, STATS, Fight
from tests.adapters.web.test_acting_once import ninja_fight
from tussle.adapters.formats.roster import MOST_BYTES

PROGRAMMERS_WORDS = re.compile(r"\w_\w|\w\.\w|\[\d|route|1,000,000")


def test_a_refusal_is_said_at_its_field_with_no_path(operator, sit):
    gm = sit(Fight(operator).gm, LAPTOP)
    alert = gm.sheet.get_by_role("alert")

    def refused_at(field):
        expect(field).to_have_attribute("aria-invalid", "true")
        expect(alert).to_have_count(1)
        expect(alert).not_to_contain_text(PROGRAMMERS_WORDS)

    gm.tap(gm.maneuver("Grapple"))
    gm.tap(gm.sheet.get_by_text("More options"))
    fallen = gm.field("Attack", gm.sheet.get_by_role("group", name="already fallen"))
    fallen.fill("lots")
    gm.press("Roll for me")
    refused_at(fallen)
    gm.finish("Close")

    gm.press("Add")
    gm.field("Name").fill("Brand")
    gm.press("Add", gm.sheet)
    refused_at(gm.field("Strength step"))
    gm.finish("Close")

    gm.press("Add")
    gm.press("Paste or upload")
    gm.sheet.get_by_label("Choose a file").set_input_files(
        {"name": "huge.csv", "mimeType": "text/csv", "buffer": b"a" * (MOST_BYTES + 1)}
    )
    expect(alert).to_contain_text("too large")
    expect(alert).not_to_contain_text(PROGRAMMERS_WORDS)


def test_a_yes_or_no_is_a_checkbox_and_a_penalty_is_not_said_twice(operator, sit):
    fight = ninja_fight(operator, rules_version=1)
    fight.do(do="pass", actor="hotaru")
    gm = sit(fight.gm, LAPTOP)
    expect(gm.region("Combatants")).to_contain_text("Immobilized by Arm Lock")
    expect(gm.region("Combatants")).not_to_contain_text("immobilization")
    gm.choose("Who", "Hotaru")
    gm.tap(gm.maneuver("Break Grapple"))
    expect(gm.sheet.get_by_role("checkbox", name="Let go")).to_be_visible()
    expect(gm.sheet).not_to_contain_text("True")


def test_a_refusal_of_an_amended_or_inserted_command_is_at_its_field_too(operator, sit):
    fight = Fight(
        operator, steps=[{"do": "add", "combatant": {"name": "Brand", "stats": STATS}}, {"do": "next_round"}]
    )
    gm = sit(fight.gm, LAPTOP)

    def refused_at(field):
        gm.press("Preview")
        expect(field).to_have_attribute("aria-invalid", "true")
        expect(gm.sheet.get_by_role("alert")).not_to_contain_text(PROGRAMMERS_WORDS)
        expect(gm.sheet.get_by_role("alert")).not_to_contain_text(re.compile("As ruling|ghoul"))
        gm.finish("Close")

    def insert(what, **chosen):
        gm.open_ruling(2, "Insert before")
        for label, choice in ({"What was forgotten": what} | chosen).items():
            gm.sheet.get_by_label(label, exact=True).select_option(label=choice)

    gm.open_ruling(1, "Amend")
    gm.field("Strength step").fill("x")
    refused_at(gm.field("Strength step"))
    insert("Add")
    gm.field("Name").fill("Wight")
    refused_at(gm.field("Strength step"))
    insert("Set Stats", Target="Ghoul")
    gm.field("Strength step").fill("x")
    refused_at(gm.field("Strength step"))
    insert("Grapple", Actor="Mica")
    refused_at(gm.sheet.get_by_label("Target", exact=True))


def test_a_player_is_told_when_the_fight_ends_under_their_sheet_and_when_it_is_deleted(operator, sit):
    fight = Fight(operator)
    phone = sit(fight.players["mica"])
    phone.tap(phone.maneuver("Attack"))
    expect(phone.sheet).to_be_visible()
    fight.do(do="end")
    expect(phone.sheet.get_by_role("alert")).to_contain_text("has ended")
    phone.press("I have seen this")
    phone.press("Roll for me")
    expect(phone.sheet.get_by_role("alert")).to_contain_text("the GM can reopen")
    phone.finish("Close")
    phone.visit("Replay")
    phone.press("Verify the record")
    expect(phone.region("Verify")).to_contain_text("The rules bear out")
    expect(phone.region("Verify")).not_to_contain_text(fight.id)
    operator.delete(f"/v1/encounters/{fight.id}").raise_for_status()
    expect(phone.page.get_by_role("main")).to_contain_text("deleted")

"""The page speaks the game's words, at the field that is wrong."""

import re

from playwright.sync_api import expect

from tests.adapters.web.seat import LAPTOP, Fight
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

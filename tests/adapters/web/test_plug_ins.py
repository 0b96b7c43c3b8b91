from playwright.sync_api import expect

from tests.adapters.web.seat import LAPTOP, Fight

PAIR = [{"name": "Ash"}, {"name": "Elm"}]


def test_a_fight_keeps_its_versions_forms_until_the_gm_previews_and_takes_the_newer(operator, sit):
    pull = {"do": "pull", "actor": "ash", "target": "elm"}
    fight = Fight(operator, ruleset="tug", rules_version=1, combatants=PAIR, steps=[pull])
    gm = sit(fight.gm, LAPTOP)
    gm.press("Set stats")
    expect(gm.sheet).to_contain_text("Ropes")
    expect(gm.sheet).not_to_contain_text("Heft")
    gm.finish("Close")

    gm.press("See what would change")
    gm.press("Preview")
    expect(gm.sheet).to_contain_text("Muddy")
    assert fight.get()["rules_version"] == 1
    gm.finish("Confirm")
    expect(gm.page.get_by_role("article", name="Elm")).to_contain_text("Muddy")
    expect(gm.page.get_by_text("newer rules for")).to_have_count(0)
    gm.press("Set stats")
    expect(gm.sheet).to_contain_text("Heft")


def test_lists_maps_and_nested_stats_have_fields_when_set_and_when_amended(operator, sit):
    fight = Fight(operator, ruleset="tug", combatants=PAIR)
    gm = sit(fight.gm, LAPTOP)
    gm.press("Set stats")
    ropes, knacks = (gm.sheet.get_by_role("group", name=name) for name in ("Ropes", "Knacks"))
    gm.press("Add a row", ropes)
    gm.field("Name", ropes).fill("Hemp")
    gm.press("Add a row", knacks)
    gm.field("Value", knacks).fill("−2")
    gm.sheet.get_by_label("Footing").check()
    gm.field("Left").fill("1")
    gm.field("Right").fill("2")
    for wrong, right in (gm.field("Name", knacks), "knots"), (gm.field("Length"), "30"):
        gm.press("Set stats", gm.sheet)
        expect(wrong).to_be_focused()
        expect(gm.sheet.get_by_role("alert")).not_to_contain_text("stats.")
        wrong.fill(right)
    gm.check_screen()
    gm.finish("Set stats")

    gm.open_ruling(1, "Amend")
    expect(gm.field("Name", knacks)).to_have_value("knots")
    gm.field("Length").fill("40")
    gm.confirm()
    assert fight.get()["combatants"]["ash"]["stats"] == {
        "ropes": [{"name": "Hemp", "length": 40}],
        "knacks": {"knots": -2},
        "footing": {"left": 1, "right": 2},
    }

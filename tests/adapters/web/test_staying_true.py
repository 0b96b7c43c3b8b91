"""The screen shows what is so now, or at the ruling that it is about."""

from playwright.sync_api import expect

from tests.adapters.web.seat import GRAB, LAPTOP, STATS, Fight


def test_set_stats_begins_from_what_play_has_left(operator, sit):
    ghoul = STATS | {"wounds": 1, "wound_threshold": 5, "items": ["key"], "movement": 10}
    pin = {"do": "override", "actor": "mica", "target": "ghoul", "control": 7}
    take = {"do": "take_item", "actor": "mica", "target": "ghoul", "item": "key", "rolls": {"attack": 30}}
    wound = {"do": "attack", "actor": "mica", "target": "ghoul", "rolls": {"attack": 20, "damage": 9}}
    combatants = [{"name": "Ghoul", "stats": ghoul}, {"name": "Mica", "stats": STATS}]
    fight = Fight(operator, combatants=combatants, steps=[pin, take, wound])
    gm = sit(fight.gm, LAPTOP)
    card = gm.page.get_by_role("article", name="Ghoul")
    expect(card.get_by_text("Movement", exact=True)).to_have_count(1)
    expect(card).not_to_contain_text("key")
    gm.press("Set stats")
    gm.press("Set stats", gm.sheet)
    expect(gm.sheet.get_by_role("alert")).to_contain_text("Change a stat")
    expect(gm.field("Wounds")).to_have_value("2")
    expect(gm.field("Items")).to_have_value("")
    gm.field("Wounds").fill("1")
    gm.field("Items").fill("rope")
    gm.finish("Set stats")
    now = fight.get()["combatants"]["ghoul"]
    assert (now["wounds"], now["items"]) == (1, ["rope"])


def test_a_revision_offers_those_who_were_there_with_the_stats_that_it_changes(operator, sit):
    steps = [
        GRAB,
        {"do": "set_stats", "target": "ghoul", "stats": {"physical_defense": 4}},
        {"do": "remove", "target": "ghoul"},
        {"do": "add", "combatant": {"name": "Brand", "stats": STATS}},
    ]
    fight = Fight(operator, steps=steps)
    gm = sit(fight.gm, LAPTOP)
    for deed, label, first in (
        ("Insert before", "Target", "Not set"),
        ("Correct", "What was wrong", "House rules"),
    ):
        gm.open_ruling(1, deed)
        offered = gm.sheet.get_by_role("combobox", name=label).get_by_role("option")
        expect(offered).to_have_text([first, "Mica", "Ghoul"])
        if deed != "Correct":
            gm.finish("Close")
    expect(gm.sheet.locator("option:checked")).to_have_text("Ghoul")
    expect(gm.field("Physical defense")).to_have_value("9")
    gm.finish("Close")

    gm.open_ruling(4, "Amend")
    gm.field("Strength step").fill("10")
    gm.confirm()
    assert fight.get()["combatants"]["brand"]["stats"]["strength_step"] == 10
    expect(sit(fight.players["ghoul"]).bar.get_by_text("Ghoul", exact=True)).to_be_visible()


def test_a_proof_and_a_message_last_only_while_they_are_true(operator, sit):
    fight = Fight(operator, steps=[{"do": "test", "actor": "mica", "step": 5}, {"do": "end"}])
    gm = sit(fight.gm)
    gm.visit("Replay")
    gm.press("Verify the record")
    expect(gm.region("Verify")).to_contain_text("Proven")
    fight.do(do="undo")
    expect(gm.region("Verify")).not_to_contain_text("Proven")
    expect(gm.page.get_by_text("1 of 4")).to_be_visible()

    gm.page.context.set_offline(True)
    gm.press("Verify the record")
    expect(gm.region("Verify").get_by_role("alert")).to_be_visible()
    gm.choose("Replay", "As corrected")
    expect(gm.page.get_by_role("alert")).to_have_count(2)
    expect(gm.page.get_by_role("radio", name="As played")).to_be_checked()
    gm.page.context.set_offline(False)
    expect(gm.page.get_by_role("radio", name="As corrected")).to_be_checked()
    expect(gm.page.get_by_role("alert")).to_have_count(0)


def test_after_a_failover_that_lost_a_ruling_the_table_and_an_open_sheet_say_so(operator, service, sit):
    fight = Fight(operator, steps=[{"do": "next_round"}])
    path = f"/v1/encounters/{fight.id}"
    earlier = operator.get(f"{path}/export").content
    fight.do(**GRAB)
    gm = sit(f"{service.token}&encounter={fight.id}")
    gm.tap(gm.maneuver("Release"))
    gm.page.context.set_offline(True)
    expect(gm.bar).to_contain_text("Connection lost")
    operator.delete(path).raise_for_status()
    operator.post("/v1/imports", content=earlier).raise_for_status()
    gm.page.context.set_offline(False)
    expect(gm.sheet.get_by_role("alert")).to_contain_text("Ghoul is now: Free")
    gm.finish("Leave it")
    expect(gm.page.get_by_role("alert")).to_contain_text("lost its latest")
    expect(gm.region("Holds")).to_contain_text("Nobody")
    expect(gm.maneuver("Release")).to_have_count(0)
    expect(gm.bar).not_to_contain_text("Connection lost")

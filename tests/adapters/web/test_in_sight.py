"""The result comes first, and what needs a person is in sight."""

from playwright.sync_api import expect

from tests.adapters.web.seat import GRAB, LAPTOP, STATS, Fight
from tests.adapters.web.test_acting_once import ninja_fight


def test_whoever_is_awaited_sees_their_answers_and_then_the_result(operator, sit):
    fight = ninja_fight(operator)
    daigo = sit(fight.players["daigo"])
    daigo.tap(daigo.page.get_by_text("Not possible now"))
    reasons = daigo.page.get_by_role("list", name="Illegal maneuvers").get_by_role("listitem")
    assert 0 < reasons.count() < 5 < reasons.get_by_role("button").count()
    fight.do(do="pass", actor="hotaru")
    hotaru = sit(fight.players["hotaru"])
    expect(hotaru.page.get_by_role("article", name="Hotaru").locator(".shackle")).to_have_count(1)
    hotaru.choose("Against", "Renji")
    fight.do(do="throw", actor="daigo")
    expect(hotaru.maneuver("Pass")).to_be_visible()

    hotaru.visit("Rulings")
    outcomes = [hotaru.ruling(number).locator(".outcome") for number in (2, 3, 4)]
    expect(outcomes[0]).to_have_text("Success")
    expect(outcomes[1]).to_have_count(0)
    expect(outcomes[2]).to_have_text("Waits")
    hotaru.tap(hotaru.bar.get_by_text("Your answer"))
    expect(hotaru.maneuver("Reversal")).to_be_in_viewport()
    hotaru.check_screen()

    fight.do(do="reversal", actor="hotaru", rolls={"interrupter": 90, "interrupted": 1})
    damage = fight.get()["combatants"]["daigo"]["damage"]
    expect(hotaru.region("Just now").get_by_text(f"{damage} damage").first).to_be_visible()
    expect(hotaru.bar).not_to_contain_text("Your answer")


def test_an_old_dispute_stays_in_sight_and_an_ended_fight_says_to_reopen(operator, service, sit):
    fight = Fight(operator, steps=[GRAB, *[{"do": "next_round"}] * 45])
    with service.client(fight.players["ghoul"]) as player:
        dispute = {"do": "dispute", "ruling": 1, "reason": "I had cover"}
        player.post(f"/v1/encounters/{fight.id}/commands", json=dispute).raise_for_status()
    fight.do(do="end")
    gm = sit(fight.gm, LAPTOP)
    gm.tap(gm.bar.get_by_text("I had cover"))
    expect(gm.ruling(1).get_by_text("must be reopened")).to_be_in_viewport()
    expect(gm.bar.get_by_text("I had cover")).to_be_in_viewport()
    gm.press("Reopen")
    gm.confirm()
    gm.open_ruling(1, "Undo")
    gm.press("Preview")
    expect(gm.sheet.get_by_role("definition").last).to_contain_text("–46")


def test_a_phone_has_room_for_long_names_thumbs_and_large_text(operator, sit):
    combatants = [{"id": "mica", "name": "Mica " * 30, "stats": STATS}, {"name": "Ghoul", "stats": STATS}]
    gm = sit(Fight(operator, combatants=combatants, steps=[GRAB]).gm)
    for name in "Undo ruling 1", "Set stats":
        assert gm.page.get_by_role("button", name=name).bounding_box()["height"] >= 44
    expect(gm.maneuver("Grapple")).to_contain_text("%")
    expect(gm.maneuver("Test")).not_to_contain_text("%")
    gm.tap(gm.maneuver("Grapple"))
    expect(gm.sheet.get_by_role("heading", level=2).get_by_text("Ghoul")).to_be_in_viewport(ratio=0.99)
    gm.finish("Close")
    gm.visit("Replay")
    gm.press("Step on")
    expect(gm.region("Ruling 1").get_by_role("listitem").first).to_be_in_viewport()
    gm.page.evaluate("document.documentElement.style.fontSize = '200%'")
    axis, plot = (gm.page.locator(part).bounding_box() for part in (".axis", ".plot"))
    assert (axis["y"], axis["height"]) == (plot["y"], plot["height"])

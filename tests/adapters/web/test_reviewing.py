import pytest
from playwright.sync_api import expect

from tests.adapters.web.seat import LAPTOP, STATS, Fight

STEPS = [
    {"actor": "mica", "do": "grapple", "target": "ghoul", "rolls": {"attack": 9, "control": 14}},
    {"actor": "mica", "do": "drag", "target": "ghoul", "rolls": {"attack": 8}},
    {"do": "next_round"},
]


@pytest.fixture
def fight(operator):
    return Fight(operator, steps=STEPS)


def test_a_player_disputes_an_old_ruling_and_the_gm_previews_and_undoes_it(fight, sit):
    gm, phone = sit(fight.gm, LAPTOP), sit(fight.players["ghoul"])
    phone.visit("Rulings")
    phone.open_ruling(1, "Dispute")
    phone.sheet.get_by_label("Reason").fill("I had cover")
    phone.finish("Dispute")
    expect(gm.ruling(1)).to_contain_text("Disputed by Ghoul")
    phone.check_screen()

    gm.open_ruling(1, "Undo")
    gm.press("Preview")
    expect(gm.sheet.get_by_role("definition")).to_have_text(["None", "Ruling 2", "Ruling 3"])
    expect(gm.sheet).to_contain_text("The hold between Ghoul and Mica ends")
    gm.check_screen()
    fight.do(do="release", actor="mica")
    gm.press("Confirm")
    expect(gm.sheet.get_by_role("definition")).to_have_text(["None", "Rulings 2, 4", "Ruling 3"])
    assert fight.statuses == ["stands"] * 4
    fight.do(do="condition", target="mica", add="muddy")  # It is kept, and changes nothing that was weighed.
    gm.finish("Confirm")
    expect(phone.ruling(2)).to_contain_text("Void")
    expect(phone.ruling(1)).to_be_hidden()

    gm.tap(gm.page.get_by_text("1 struck ruling"))
    gm.open_ruling(1, "Restore")
    gm.press("Preview")
    gm.finish("Confirm")
    assert fight.statuses == ["stands"] * 5
    expect(phone.region("Rulings").locator(".marks")).to_have_count(0)


def test_the_gm_amends_a_roll_corrects_a_stat_and_inserts_a_ruling(fight, sit):
    gm = sit(fight.gm, LAPTOP)
    gm.open_ruling(1, "Amend")
    gm.field("rolls control").fill("16")
    gm.choose("What you typed", "Final result")
    gm.press("Preview")
    gm.finish("Confirm")
    expect(gm.ruling(1)).to_contain_text("16")
    gm.open_ruling(1, "Correct")
    gm.sheet.get_by_label("Physical defense").fill("20")
    gm.press("Preview")
    gm.finish("Confirm")
    expect(gm.region("Holds")).to_contain_text("Nobody")
    gm.open_ruling(1, "Insert before")
    gm.sheet.get_by_label("What was forgotten").select_option(label="Next Round")
    gm.press("Preview")
    gm.finish("Confirm")
    expect(gm.page.get_by_role("banner")).to_contain_text("Round 3")
    expect(gm.ruling(1).locator("summary")).to_contain_text("Amended")
    gm.tap(gm.ruling(4).locator("summary"))
    gm.tap(gm.ruling(4).get_by_role("link", name="See in the replay"))
    expect(gm.region("Ruling 4")).to_contain_text("Round 2 begins")


def test_a_fight_replays_as_played_or_corrected_and_a_link_opens_at_its_moment(fight, sit):
    fight.do(do="undo", ruling=1)
    phone = sit(fight.spectator, scheme="dark")
    phone.visit("Replay")
    phone.press("Play")
    expect(phone.page.get_by_text("5 of 5")).to_be_visible()
    phone.page.get_by_role("slider").fill("2")
    phone.press("Step back")
    expect(phone.region("Holds")).to_contain_text("Mica holds Ghoul")
    phone.press("Verify the record")
    expect(phone.region("Verify")).to_contain_text("No fault")
    phone.check_screen()

    friend = sit(phone.page.get_by_label("Link to this moment").input_value(), LAPTOP)
    expect(friend.region("Ruling 1")).to_contain_text("Mica: Grapple")
    friend.choose("Replay", "As corrected")
    expect(friend.page.get_by_text("1 of 2")).to_be_visible()
    phone.page.get_by_role("slider").fill("4")
    phone.choose("Replay", "As corrected")
    expect(phone.region("Ruling 3")).to_be_visible()


def test_hostile_names_stay_text_and_hidden_stats_stay_out_of_the_saved_replay(operator, sit, tmp_path):
    names = ["<img src=x onerror=alert(1)>", "</template></script><script>alert(2)</script>" + "W" * 80]
    fight = Fight(
        operator,
        title="</title><script>alert(3)</script>",
        combatants=[
            {"id": "mica", "name": names[0], "stats": STATS},
            {"id": "ghoul", "name": names[1], "hidden": True, "stats": STATS | {"mystic_defense": 987654}},
        ],
        steps=STEPS[:1],
    )
    phone = sit(fight.players["mica"])
    expect(phone.region("Holds")).to_contain_text(f"{names[0]} holds {names[1]}")
    expect(phone.region("Your moves")).to_contain_text("would give away")
    phone.tap(phone.maneuver("Grapple"))
    expect(phone.sheet).to_contain_text("hidden")
    expect(phone.sheet.get_by_role("group", name="Odds")).to_have_count(0)
    phone.finish("Close")
    phone.check_screen()
    phone.visit("Rulings")
    expect(phone.ruling(1).locator("summary")).to_contain_text("Success")
    phone.visit("Replay")
    with phone.page.expect_download() as saving:
        phone.press("Replay that works offline")
    assert saving.value.suggested_filename == "title-script-alert-3-script.html"
    saved = tmp_path / "replay.html"
    saving.value.save_as(saved)
    assert "987654" not in saved.read_text()

    phone.page.context.set_offline(True)
    phone.page.goto(saved.as_uri())
    phone.press("Step on")
    expect(phone.region("Holds")).to_contain_text(f"{names[0]} holds {names[1]}")
    expect(phone.page).to_have_title("</title><script>alert(3)</script>")
    expect(phone.page.locator("img")).to_have_count(0)
    phone.check_screen()

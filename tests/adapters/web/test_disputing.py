from playwright.sync_api import expect

from tests.adapters.web.seat import LAPTOP, Fight
from tests.adapters.web.test_reviewing import STEPS


def test_the_gm_upholds_forks_rewinds_rerolls_and_ends_while_a_player_follows(operator, sit):
    fight = Fight(operator, steps=STEPS)
    gm, phone = sit(fight.gm, LAPTOP, scheme="dark"), sit(fight.players["ghoul"])
    phone.visit("Rulings")
    phone.open_ruling(1, "Dispute")
    phone.sheet.get_by_label("Reason").fill("I had cover")
    phone.finish("Dispute")
    gm.open_ruling(1, "Uphold")
    gm.sheet.get_by_label("Reason").fill("Not from there")
    gm.finish("Uphold")
    expect(phone.ruling(1)).to_contain_text("The GM let the ruling stand: Not from there")
    expect(gm.region("Just now").get_by_text("ruling 3")).not_to_have_class("unseen")

    gm.open_ruling(2, "Fork")
    gm.press("Open the copy")
    copy = gm.page.get_by_text("This is a what-if copy")
    expect(copy).to_be_visible()
    gm.page.go_back()
    expect(gm.ruling(3)).to_be_visible()
    gm.page.go_forward()
    gm.open_ruling(1, "Undo")
    gm.press("Preview")
    gm.finish("Confirm")
    expect(gm.ruling(2).locator("summary")).to_contain_text("Drag needs Ghoul Grappled")
    gm.check_screen()
    gm.tap(copy.get_by_role("link", name="Back to the original"))
    expect(gm.ruling(3)).to_be_visible()
    assert fight.statuses == ["stands"] * 3

    gm.open_ruling(2, "Rewind")
    gm.press("Preview")
    expect(gm.sheet).to_contain_text("strikes 2 rulings")
    expect(gm.sheet).to_contain_text("round 1")
    expect(gm.sheet.get_by_role("definition")).to_have_count(0)
    gm.finish("Confirm")
    assert fight.statuses == ["stands", "struck", "struck"]
    gm.press("Undo the rewind")
    expect(gm.bar).to_contain_text("Round 2")
    assert fight.statuses == ["stands"] * 3

    gm.open_ruling(1, "Amend")
    gm.tap(gm.sheet.get_by_role("checkbox", name="rolls control"))
    gm.finish("Roll again and amend")
    expect(gm.region("Just now")).to_contain_text("Ruling 1 is amended")
    expect(phone.ruling(1)).to_contain_text("rolls control again")
    expect(phone.ruling(1).locator("summary")).to_contain_text("Amended")

    gm.press("End")
    gm.finish("End")
    phone.visit("Table")
    phone.tap(phone.page.get_by_role("link", name="Replay, verify or export it"))
    phone.press("Verify the record")
    expect(phone.region("Verify")).to_contain_text("1 roll came from it")

"""`make pictures`: play the guide's fight at the real web table, and photograph it for docs/images."""

import tempfile
from pathlib import Path

from playwright.sync_api import expect, sync_playwright

from scripts.get_chromium import find_chromium
from tests.adapters.web.seat import PATIENCE_MS, Seat
from tests.serving import running_service

IMAGES = Path(__file__).parents[1] / "docs/images"
LAPTOP = {"width": 1240, "height": 700}
PHONE = {"width": 375, "height": 600}


def main():
    expect.set_options(timeout=PATIENCE_MS)
    with (
        tempfile.TemporaryDirectory() as folder,
        running_service(Path(folder), example=True) as service,
        sync_playwright() as playwright,
    ):
        browser = playwright.chromium.launch(executable_path=find_chromium())
        with service.client() as operator:
            [fight] = operator.get("/v1/encounters").json()["items"]

            def sit(role, size):
                made = operator.post(f"/v1/encounters/{fight['id']}/tokens", json={"role": role})
                seat = Seat(browser.new_context(viewport=size, reduced_motion="reduce"))
                seat.page.goto(f"{service.url}/#token={made.json()['token']}")
                return seat

            follow_the_guide(gm=sit("gm", LAPTOP), brand=sit("player:brand", PHONE))


def follow_the_guide(gm, brand):
    gm.choose("Who", "Mica")
    gm.choose("Against", "Ghoul")
    gm.tap(gm.maneuver("Grapple"))
    gm.press("Roll real dice")
    gm.field("rolls attack").fill("6, 4")
    photograph(gm.sheet, "real-dice")
    gm.page.keyboard.press("Enter")
    gm.field("rolls control").fill("7")
    gm.page.keyboard.press("Enter")
    expect(gm.sheet).to_have_count(0)
    gm.choose("Who", "Brand")
    gm.roll_by_hand("Break Free", {"rolls attack": "2"})

    brand.visit("Rulings")
    brand.open_ruling(3, "Dispute")
    brand.sheet.get_by_label("Reason").fill("I rolled 13, not 8")
    brand.finish("Dispute")
    expect(brand.ruling(3)).to_contain_text("Disputed")
    photograph(brand.page, "dispute")

    gm.choose("Who", "Mica")
    expect(gm.ruling(3)).to_contain_text("Disputed")
    expect(gm.maneuver("Grapple")).to_contain_text("%")
    gm.page.evaluate("scrollTo(0, 0)")
    photograph(gm.page, "table")

    gm.open_ruling(3, "Amend")
    gm.field("rolls escape").fill("13")
    gm.choose("What you typed", "Final result")
    gm.press("Preview")
    expect(gm.sheet.get_by_role("button", name="Confirm")).to_be_visible()
    photograph(gm.sheet, "preview")
    gm.finish("Confirm")
    expect(brand.ruling(3).locator("summary")).to_contain_text("Amended")

    gm.press("End")
    gm.finish("End")
    brand.visit("Replay")
    brand.press("Verify the record")
    expect(brand.region("Verify")).to_contain_text("note its hash")


def photograph(subject, name):
    subject.screenshot(path=IMAGES / f"{name}.png", animations="disabled")


if __name__ == "__main__":
    main()

"""An action is tied to what the person saw, and is done once."""

from playwright.sync_api import expect

from tests.adapters.web.seat import GRAB, LAPTOP, STATS, Fight

NINJA = {"str": 90, "dex": 50, "agi": 50, "res": 200}


def ninja_fight(operator, **scenario):
    """Daigo has hold of Hotaru, and his Arm Lock waits for her answer."""
    knows = ["arm_lock", "suplex", "throw", "reversal"]
    return Fight(
        operator,
        ruleset="naruto_world",
        combatants=[
            {"name": name, "stats": NINJA | {"knows": knows}} for name in ("Daigo", "Hotaru", "Renji")
        ],
        steps=[
            {"do": "grab", "actor": "daigo", "target": "hotaru", "rolls": {"dodge": [1], "stamina": [20]}},
            {"do": "arm_lock", "actor": "daigo", "rolls": {"stamina": [20]}},
        ],
        **scenario,
    )


def test_the_page_finds_out_what_became_of_a_command_whose_answer_was_lost(operator, sit):
    fight = Fight(operator)
    gm = sit(fight.gm)
    gm.lose_next_answer("commands")
    gm.tap(gm.maneuver("Attack"))
    gm.finish("Roll for me")
    gm.press("Next round")
    expect(gm.bar).to_contain_text("Round 2")
    gm.tap(gm.maneuver("Attack"))
    gm.finish("Roll for me")
    assert fight.deeds == ["attack", "next_round", "attack"]

    gm.page.route("**/commands/*", lambda route: route.abort())
    gm.lose_next_answer("commands")
    gm.press("Undo ruling 3")
    unsure = gm.page.get_by_text("Finding out what happened")
    expect(unsure).to_be_visible()
    gm.press("Undo ruling 2")
    gm.page.unroute("**/commands/*")
    expect(unsure).to_have_count(0)
    expect(gm.page.get_by_role("alert")).to_have_count(0)
    assert fight.statuses == ["stands", "stands", "struck"]

    gm.page.route("**/commands", lambda route: route.abort(), times=1)
    gm.tap(gm.maneuver("Attack"))
    gm.press("Roll for me")
    expect(gm.sheet.get_by_role("alert")).to_contain_text("nothing was done")
    gm.finish("Roll for me")
    assert len(fight.deeds) == 4


def test_a_start_and_a_fork_whose_answers_were_lost_make_one_fight_each(operator, service, sit):
    def titles():
        return [each["title"] for each in operator.get("/v1/encounters").json()["items"]]

    gm = sit(service.token, LAPTOP)
    gm.choose("Game", "HiBRiD")
    gm.field("Name").first.fill("Only Once")
    # No answer comes before the page is reloaded.
    gm.page.route("**/v1/encounters", lambda route: (route.fetch(), route.abort()))
    gm.press("Start the fight")
    expect(gm.page.get_by_text("Finding out what happened")).to_be_visible()
    gm.page.goto("about:blank")
    gm.page.unroute_all(behavior="ignoreErrors")
    gm.page.go_back()
    gm.press("Start the fight")
    gm.press("Next round")
    gm.open_ruling(1, "Fork")
    gm.field("Title").fill("One Copy")
    gm.lose_next_answer("forks")
    gm.press("Open the copy")
    expect(gm.page.get_by_role("heading", level=1)).to_have_text("One Copy")
    assert (titles().count("Only Once"), titles().count("One Copy")) == (1, 1)
    gm.visit("Share")
    expect(gm.page.get_by_role("img", name="QR code")).to_be_visible()


def test_two_browsers_that_open_one_move_make_it_once_and_other_rulings_do_not_nag(operator, sit):
    fight = Fight(
        operator, combatants=[{"name": name, "stats": STATS} for name in ("Mica", "Ghoul", "Brand")]
    )
    gm, phone = sit(fight.gm, LAPTOP), sit(fight.players["mica"])
    # The phone hears nothing more, as when both tap in the same instant.
    expect(phone.maneuver("Attack")).to_be_visible()
    phone.page.route("**/events?*", lambda route: route.abort())
    phone.page.evaluate("dispatchEvent(new Event('online'))")
    expect(phone.bar).to_contain_text("Connection lost")
    for seat in gm, phone:
        seat.tap(seat.maneuver("Attack"))
    fight.do(do="test", actor="brand", step=5)
    expect(gm.ruling(1)).to_be_attached()
    gm.finish("Roll for me")
    phone.press("Roll for me")
    expect(phone.sheet).to_contain_text("ruling 2: Mica: Attack")
    assert fight.deeds == ["test", "attack"]
    phone.check_screen()

    phone.press("I have seen this")
    fight.do(do="test", actor="brand", step=5)
    phone.finish("Roll for me")
    assert fight.deeds == ["test", "attack", "test", "attack"]


def test_an_answer_names_its_move_and_does_not_pass_another(operator, sit):
    fight = ninja_fight(operator)
    phone = sit(fight.players["hotaru"])
    phone.tap(phone.maneuver("Pass"))
    expect(phone.sheet).to_contain_text("Daigo's Arm Lock")
    fight.do(do="pass", actor="hotaru")
    fight.do(do="suplex", actor="daigo")
    expect(phone.sheet.get_by_role("alert")).to_contain_text("Daigo's Suplex")
    expect(phone.sheet.get_by_role("button", name="Pass")).to_have_count(0)
    phone.finish("Leave it")
    assert fight.get()["combatants"]["hotaru"]["damage"] == 0


def test_a_double_tap_acts_once_and_only_what_is_shown_is_sent(operator, sit):
    fight = Fight(operator, steps=[GRAB, {"do": "condition", "target": "mica", "add": "harried"}])
    gm = sit(fight.gm)
    gm.press("Condition")
    gm.sheet.get_by_label("Target").select_option(label="Mica")
    gm.sheet.get_by_label("Remove").select_option(label="Harried")
    gm.sheet.get_by_label("Target").select_option(label="Ghoul")
    gm.sheet.get_by_label("Add").fill("Knocked down")
    gm.finish("Condition")
    assert "remove" not in fight.get("/rulings")["items"][-1]["command"]

    next_round = gm.page.get_by_role("button", name="Next round")
    gm.double_tap(next_round, between=lambda: expect(gm.bar).to_contain_text("Round 2"))
    gm.tap(gm.maneuver("Release"))
    gm.sheet.get_by_role("button", name="Release").evaluate("button => { button.click(); button.click() }")
    expect(gm.region("Holds")).to_contain_text("Nobody")
    assert fight.deeds[3:] == ["next_round", "release"]

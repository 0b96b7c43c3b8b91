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
    expect(gm.sheet.get_by_role("alert")).to_contain_text("has not received")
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


def test_a_key_that_is_pressed_twice_or_held_undoes_one_ruling(operator, sit):
    fight = Fight(operator, steps=[{"do": "next_round"}] * 3)
    gm = sit(fight.gm, LAPTOP)
    gm.page.get_by_role("button", name="Undo ruling 3").focus()
    keys, now = gm.page.context.new_cdp_session(gm.page), gm.page.evaluate("Date.now() / 1000")
    enter = {"type": "keyDown", "key": "Enter", "text": "\r", "windowsVirtualKeyCode": 13}
    for later, held in (0, False), (0.2, False), (0.9, True):
        keys.send("Input.dispatchKeyEvent", enter | {"timestamp": now + later, "autoRepeat": held})
        expect(gm.page.get_by_role("button", name="Undo ruling 2")).to_have_attribute("aria-busy", "false")
    gm.press("Next round")
    expect(gm.ruling(4)).to_be_attached()
    assert fight.statuses == ["stands", "stands", "struck", "stands"]


def test_set_stats_watches_the_values_that_were_edited_and_sends_only_those(operator, sit):
    ghoul = {"name": "Ghoul", "stats": STATS | {"wounds": 1, "items": ["key"]}}
    fight = Fight(operator, combatants=[ghoul, {"name": "Mica", "stats": STATS}])
    gm = sit(fight.gm, LAPTOP)
    gm.press("Set stats")
    gm.field("Items").fill("key, rope")
    for wounds in "0", "1":
        gm.field("Wounds").fill(wounds)
    fight.do(do="override", actor="mica", target="ghoul", control=7)
    fight.do(do="take_item", actor="mica", target="ghoul", item="key", rolls={"attack": 30})
    expect(gm.sheet.get_by_role("alert")).to_contain_text("Items: now none")
    gm.field("Items").fill("rope")
    gm.press("I have seen this")
    gm.finish("Set stats")
    assert fight.get("/rulings")["items"][-1]["command"]["stats"] == {"items": ["rope"]}


def test_a_correction_a_renaming_and_a_fork_say_when_what_they_rest_on_has_changed(operator, sit):
    fight = Fight(operator, steps=[GRAB])
    gm = sit(fight.gm, LAPTOP)

    def is_told(words, **command):
        expect(gm.sheet.get_by_role("textbox").first).to_be_visible()
        fight.do(**command)
        expect(gm.sheet.get_by_role("alert")).to_contain_text(words)
        gm.finish("Leave it")

    gm.press("Correct", gm.region("GM’s tools"))
    gm.field("Strength step").fill("8")
    is_told("now 12", do="correct", target="mica", stats={"strength_step": 12})
    gm.open_seat()
    gm.press("Rename")
    expect(gm.field("Title")).to_be_visible()
    is_told("Crypt", do="rename", title="Crypt")
    gm.open_ruling(1, "Fork")
    is_told("Ruling 1 is struck", do="undo", ruling=1)

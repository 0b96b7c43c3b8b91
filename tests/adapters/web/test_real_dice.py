"""Real dice work wherever Tussle would roll, and what is typed is never silently misread."""

import re

from playwright.sync_api import expect

from tests.adapters.web.seat import LAPTOP, STATS, Fight
from tests.adapters.web.test_acting_once import ninja_fight


def rolls_of(fight):
    events = fight.get("/events?types=dice_rolled")["items"]
    return {each["name"]: each for each in events}


def refuses(seat, field, typed, because):
    field.fill(typed)
    field.press("Enter")
    # The last refusal, which may read the same, stays until the answer comes.
    expect(seat.sheet.locator("form")).to_have_attribute("aria-busy", "false")
    expect(seat.sheet.get_by_role("alert")).to_contain_text(because)
    expect(field).to_have_attribute("aria-invalid", "true")


def test_a_natural_20_counts_and_a_player_is_asked_only_for_their_own_dice(operator, sit):
    combatants = [{"name": "Imke", "stats": {"grapple": 3}}, {"name": "Stoker"}]
    fight = Fight(operator, ruleset="hibrid", combatants=combatants)
    gm, phone = sit(fight.gm, LAPTOP), sit(fight.players["imke"])
    phone.tap(phone.maneuver("Grapple"))
    expect(phone.sheet).to_contain_text("ask the GM to allow it under House rules")
    gm.press("House rules")
    gm.tap(gm.sheet.get_by_role("checkbox", name="Roll real dice"))
    gm.confirm()

    phone.press("Roll real dice")
    own = phone.field(re.compile(r"^Imke rolls: d20 \+3"))
    phone.choose("What you typed", "Final result")
    refuses(phone, own, "20", "If the die shows 20")
    refuses(phone, own, "2", "at least 4")
    phone.check_screen()
    phone.choose("What you typed", "Faces")
    own.fill("20")
    phone.press("Enter roll")
    expect(phone.sheet).to_contain_text("The next roll is Stoker’s")
    expect(phone.field("Stoker rolls")).to_have_count(0)
    phone.finish("Let Tussle roll the rest")
    rolls = rolls_of(fight)
    assert (rolls["actor"]["faces"], rolls["actor"]["result"]) == ([[20]], 23)
    assert rolls["opponent"]["source"] == "service"


def test_initiative_takes_modifiers_and_real_dice_that_explode(operator, sit):
    combatants = [
        {"name": "Mica", "stats": STATS | {"initiative_step": 6}},
        {"name": "Ghoul", "stats": STATS | {"initiative_step": 12}},
    ]
    fight = Fight(operator, combatants=combatants)
    gm = sit(fight.gm, LAPTOP)
    gm.press("Initiative")
    gm.tap(gm.sheet.get_by_text("More options"))
    gm.field("Mica", gm.sheet.get_by_role("group", name="Modifiers")).fill("1")
    gm.press("Roll real dice")
    mica, ghoul = gm.field("Mica rolls: d12"), gm.field("Ghoul rolls: 2d10")
    refuses(gm, mica, "12", "rolled again")
    mica.fill("12, 3")
    mica.press("Enter")
    refuses(gm, ghoul, "13", "2 dice")
    refuses(gm, ghoul, "10, 3", "rolled again")
    gm.page.reload()
    ghoul.fill("10, 3, 4")
    gm.finish("Enter roll")
    assert {name: each["result"] for name, each in rolls_of(fight).items()} == {"mica": 15, "ghoul": 17}


def test_against_a_hidden_opponent_a_player_types_their_first_roll_and_the_main_button_works(operator, sit):
    combatants = [{"name": "Mica", "stats": STATS}, {"name": "Ghoul", "stats": STATS, "hidden": True}]
    fight = Fight(operator, combatants=combatants, options={"dice": "manual"})
    phone = sit(fight.players["mica"])
    phone.tap(phone.maneuver("Grapple"))
    refuses(phone, phone.field("Attack"), "9", "2 dice")
    expect(phone.sheet.get_by_role("alert")).not_to_contain_text("rolls.")
    phone.field("Attack").fill("9, 8")
    phone.finish("Roll the rest for me")
    assert rolls_of(fight)["attack"]["faces"] == [[9], [8]]


def test_a_move_that_waited_asks_its_maker_for_the_dice_and_not_whoever_answers(operator, sit):
    fight = ninja_fight(operator, options={"players_may": ["type_dice"]})
    fight.do(do="pass", actor="hotaru")
    fight.do(do="throw", actor="daigo", dice="manual", rolls={"stamina": [20]})
    daigo, hotaru = sit(fight.players["daigo"]), sit(fight.players["hotaru"])
    hotaru.tap(hotaru.maneuver("Pass"))
    hotaru.finish("Pass")
    daigo.tap(daigo.bar.get_by_role("button").filter(has_text="Throw"))
    daigo.tap(daigo.maneuver("Land"))
    daigo.press("Roll real dice")
    damage = daigo.field("Daigo rolls damage")
    daigo.choose("What you typed", "Final result")
    refuses(daigo, damage, "1", "at least")
    daigo.sheet.get_by_role("checkbox").check()
    daigo.finish("Let Tussle roll the rest")
    rolled = rolls_of(fight)["damage"]
    assert (rolled["source"], rolled["result"]) == ("entered_result", 1)


def test_dice_that_have_already_fallen_are_doubted_and_advised_like_those_that_are_asked_for(operator, sit):
    fight = Fight(operator, ruleset="hibrid", combatants=[{"name": "Imke"}, {"name": "Stoker"}])
    gm = sit(fight.gm, LAPTOP)
    gm.tap(gm.maneuver("Grapple"))
    gm.tap(gm.sheet.get_by_text("More options"))
    fallen = gm.field("Imke", gm.sheet.get_by_role("group", name="already fallen"))
    fallen.fill("20")
    gm.choose("What you typed", "Final result")
    refuses(gm, fallen, "20", "shows 20")
    assert fight.deeds == []

    fight = Fight(operator)
    gm = sit(fight.gm, LAPTOP)
    gm.tap(gm.maneuver("Attack"))
    gm.tap(gm.sheet.get_by_text("More options"))
    fallen = gm.field("Attack", gm.sheet.get_by_role("group", name="already fallen"))
    for unfinished in "10, 3", "10, 3, 10":
        refuses(gm, fallen, unfinished, "after a comma")
        expect(gm.sheet.get_by_role("alert")).not_to_contain_text("[")
    fallen.fill("")
    gm.press("Roll real dice")
    asked = gm.field("Mica rolls attack")
    for typed, why in (
        ("10, 3, 10", "rolled again"),
        ("4, 3, 2", "2 dice"),
        ("10, 10, 4", "rolled again"),
        ("0, 3", "show 0"),
    ):
        refuses(gm, asked, typed, why)
    asked.fill("10, 10, 4, 2")
    gm.finish("Let Tussle roll the rest")
    assert rolls_of(fight)["attack"]["result"] == 26


def test_the_dice_that_are_asked_for_change_with_the_news(operator, sit):
    fight = Fight(operator, ruleset="dnd5e", combatants=[{"creature": "Giant Frog"}, {"name": "Brakka"}])
    gm = sit(fight.gm)
    gm.tap(gm.maneuver("Bite"))
    gm.press("Roll real dice")
    gm.field(re.compile(r"rolls attack: d20 \+3")).fill("15 2")
    fight.do(do="condition", target="Brakka", add="prone")
    gm.press("I have seen this")
    gm.press("Roll real dice")
    expect(gm.field(re.compile(r"rolls attack: 2d20kh1 \+3"))).to_have_value("15 2")
    gm.press("Enter roll")
    gm.field(re.compile("rolls damage")).fill("4")
    gm.finish("Enter roll")
    assert rolls_of(fight)["attack"]["faces"] == [[15], [2]]


def test_dice_that_are_no_longer_due_are_asked_for_afresh(operator, sit):
    stats = {"cmb": 5, "cmd": 15}
    combatants = [
        {"name": "Ash", "stats": stats},
        {"name": "Worm", "stats": stats | {"swallow": {"damage": "2d6"}}},
    ]
    fight = Fight(operator, ruleset="pathfinder1", combatants=combatants, options={"dice": "manual"})
    fight.do(do="override", actor="Ash", target="Worm", position="swallowed")
    gm = sit(fight.gm, LAPTOP)
    gm.press("Next round")
    gm.field("Worm rolls against Ash: 2d6").fill("3 4")
    fight.do(do="set_stats", target="Worm", stats={"swallow": {"damage": "3d8"}})
    expect(gm.ruling(2)).to_be_attached()
    gm.press("Enter roll")
    expect(gm.sheet.get_by_role("alert")).to_contain_text("which are due now")
    gm.tap(gm.sheet.locator("button.primary"))
    gm.field("Worm rolls against Ash: 3d8").fill("3 4 8")
    gm.finish("Enter roll")
    assert rolls_of(fight)["ash"]["result"] == 15

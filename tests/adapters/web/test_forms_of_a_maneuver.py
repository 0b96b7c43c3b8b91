import pytest
from playwright.sync_api import expect

from tests.adapters.web.seat import Fight, example
from tussle.projections.wording import percent


def test_each_titled_form_of_a_maneuver_is_two_taps(operator, sit):
    fight = Fight(operator, ruleset="pathfinder1", combatants=example("pathfinder1")["combatants"])
    fight.do(actor="Owlbear", do="override", target="Tamsin", position="controlling")
    fight.do(do="condition", target="Tamsin", add="helpless")
    seat = sit(fight.players["owlbear"])
    expect(seat.page.get_by_role("article", name="Owlbear")).to_contain_text("CMD")
    moves = seat.page.get_by_role("list", name="Legal maneuvers", exact=True)
    expect(moves.get_by_role("button", name="Bite").last).to_be_visible()
    seat.tap(moves.get_by_role("button", name="Maintain and Pin"))
    seat.finish("Roll for me")
    assert fight.get()["combatants"]["tamsin"]["position"] == "pinned"


def test_a_sheet_offers_nobody_as_their_own_target(operator, sit):
    fight = Fight(operator, ruleset="dnd35", combatants=example("dnd35")["combatants"])
    held, holder, *others = (each["name"] for each in fight.get()["combatants"].values())
    fight.do(actor=holder, do="override", target=held, position="grappling")
    seat = sit(fight.players[held.lower()])
    seat.tap(seat.maneuver("Escape"))
    targets = seat.sheet.get_by_role("combobox", name="Target").get_by_role("option")
    expect(targets).to_have_text(["Not set", holder, *others])


def test_what_was_typed_for_one_form_is_not_sent_for_another(operator, sit):
    fight = Fight(operator, ruleset="dnd5e", combatants=[{"creature": "Giant Scorpion"}, {"name": "Tamsin"}])
    seat = sit(fight.gm)
    seat.tap(seat.maneuver("Claw"))
    seat.tap(seat.sheet.get_by_text("More options"))
    seat.field("Note").fill("The left one.")
    seat.page.go_back()
    seat.tap(seat.maneuver("Sting"))
    seat.finish("Roll for me")
    command = fight.get("/rulings")["items"][-1]["command"]
    assert (command["using"], command.get("note")) == ("Sting", None)


@pytest.mark.parametrize("holders", [["Elm"], ["Elm", "Oak"]])
def test_a_roll_is_offered_by_name_only_for_each_of_several_opponents(operator, sit, holders):
    combatants = [{"name": name, "stats": {"grapple": 5}} for name in ("Ash", "Elm", "Oak", "Yew")]
    fight = Fight(operator, ruleset="dnd35", combatants=combatants)
    for holder in holders:
        fight.do(actor=holder, do="override", target="Ash", position="grappling")
    seat = sit(fight.gm)
    seat.tap(seat.maneuver("Escape"))
    seat.tap(seat.sheet.get_by_text("More options"))
    modifiers = seat.sheet.get_by_role("group", name="Modifiers, such as cover").locator("label")
    expect(modifiers).to_have_text(["Ash", "Opponent", "Tiebreak", *(holders if len(holders) > 1 else ())])
    unopposed = seat.sheet.get_by_role("group", name="Unopposed by")
    expect(unopposed).to_contain_text("Elm")
    expect(unopposed).not_to_contain_text("Ash")


def test_two_chances_that_make_a_whole_add_up_to_100(operator, sit):
    page = sit(Fight(operator, ruleset="dnd35", combatants=example("dnd35")["combatants"]).gm).page
    chances = [each for half in range(3, 100, 2) for each in (half / 200, 1 - half / 200)]
    shown = page.evaluate(
        """async (chances) => {
          const { percent } = await import(new URL("words.js", document.querySelector("script[type=module]").src));
          return chances.map((each) => percent(each));
        }""",
        chances,
    )
    assert shown == list(map(percent, chances))
    figures = [int(each.removesuffix("%")) for each in shown]
    assert {one + other for one, other in zip(figures[::2], figures[1::2], strict=True)} == {100}


def test_what_the_rules_would_work_out_can_be_denied(operator, sit):
    archer = {"name": "Ash", "stats": {"attacks": [{"name": "Mace", "bonus": 5}]}}
    fight = Fight(operator, ruleset="dnd5e", combatants=[archer, {"name": "Elm"}])
    seat = sit(fight.gm)
    seat.tap(seat.maneuver("Mace"))
    seat.tap(seat.sheet.get_by_text("More options"))
    near = seat.sheet.get_by_role("combobox", name="Within 5 feet")
    expect(near.get_by_role("option")).to_have_text(["Not set", "Yes", "No"])
    near.select_option(label="No")
    seat.finish("Roll for me")
    assert fight.get("/rulings")["items"][-1]["command"]["within_5_feet"] is False


def test_whoever_is_seized_sees_their_escape_wherever_they_were_aiming(operator, sit):
    combatants = [{"name": "Tamsin"}, {"creature": "Ankheg"}, {"creature": "Goblin"}]
    fight = Fight(operator, ruleset="dnd5e", combatants=combatants)
    seat = sit(fight.players["tamsin"])
    seat.choose("Against", "Goblin")
    fight.do(actor="Ankheg", do="attack", target="Tamsin", rolls={"attack": 30})
    expect(seat.maneuver("Escape")).to_be_visible()

"""What takes several private steps: rosters, details and real dice."""

from tests.adapters.discord.server import choices, controls, example, labels
from tussle.adapters.discord.wording.custom_ids import digest

HEROES = example("pathfinder1")
PARTY, FOE = [HEROES["Tamsin"], HEROES["Odo"]], HEROES["Owlbear"]


async def test_a_rosters_questions_are_asked_and_a_bad_one_is_refused_plainly(discord_server):
    async with discord_server as server:
        gwen, campaign = server.gwen, await server.campaign("earthdawn", [])
        assert not controls(await server.slash(gwen, "fight save", file=("foes.xlsx", b"PK\x03\x04 broken")))
        assert (
            "larger" in (await server.slash(gwen, "fight save", file=("foes.csv", b"x" * 3_000_000))).content
        )

        sheet = b"name,strength,unarmed step,physical defense\nGhoul,16,8,7\n"
        question = await server.slash(gwen, "fight save", file=("foes.csv", sheet))
        review = await server.pick(gwen, question, next(iter(choices(question))))
        await server.press(gwen, await server.press(gwen, review, "Hide their stats"), "Save them")
        [ghoul] = (await campaign.state()).creatures
        assert (ghoul.name, ghoul.hidden, ghoul.stats["powers"]) == ("Ghoul", True, [])

        assert "No foe is called" in (await server.slash(gwen, "fight start", foes="Ogre")).content
        await server.press(gwen, await server.slash(gwen, "fight start", foes="2 Ghoul"), "Start the fight")
        await server.press(gwen, await server.slash(gwen, "fight add", foes="ghoul x2"), "Add them")
        assert len((await (await campaign.encounter()).state()).combatants) == 4


async def test_details_are_changed_in_forms_and_dice_against_a_hidden_foe_are_final_results(discord_server):
    async with discord_server as server:
        ann, leaves = server.ann, {"players_may": ["type_dice", "add_modifiers"]}
        fight = await (await server.campaign("pathfinder1", PARTY, leaves)).start([FOE | {"hidden": True}])
        move = await server.pick(ann, await server.slash(ann, "play"), "Dagger → Owlbear")
        assert "%" not in move.content
        for detail, value in {"Modifier to attack": "-2", "Note": "From behind"}.items():
            move = (await ann.submit_modal(await server.pick(ann, move, detail), {"value": value})).response
        assert (await ann.submit_modal(await server.pick(ann, move, "Nth"), {"value": "many"})).followups
        prompt = await server.press(ann, move, "Use my own dice")
        if "Type the dice" in labels(prompt):
            prompt = await server.fill(ann, prompt, "Type the dice", fell="[3]")
        await server.fill(ann, prompt, "Type final results", results="attack 9")
        form = await ann.click(prompt, label="Type final results")
        assert form.modal["components"][0]["component"]["value"] == "attack 9"
        await server.fill(ann, prompt, "Type final results", results="attack = 9\ndamage =")
        [ruling] = await fight.rulings()
        assert (
            ruling.command.items()
            >= {"modifiers": {"attack": -2}, "note": "From behind", "rolls": {"attack": 9}}.items()
        )


async def test_what_the_rules_would_work_out_is_a_detail_that_can_be_denied(discord_server):
    async with discord_server as server:
        gwen, campaign = server.gwen, await server.campaign("dnd5e", [{"name": "Odo"}])
        fight = await campaign.start([{"creature": "Wolf"}])
        move = await server.pick(gwen, await server.slash(gwen, "play", combatant="Wolf"), "Bite → Odo")
        form = await server.pick(gwen, move, "Advantage")
        assert form.modal["components"][0]["description"] == "Any of attack, parted by commas."
        form = await server.pick(gwen, move, "Within 5 feet")
        move = (await gwen.submit_modal(form, {"value": [digest("no")]})).response
        await server.press(gwen, move, "Do it")
        assert (await fight.rulings())[0].command["within_5_feet"] is False


async def test_a_second_gm_runs_a_fight_in_which_all_dice_are_real(discord_server):
    async with discord_server as server:
        gwen, cy, campaign = server.gwen, server.cy, await server.campaign("pathfinder1", PARTY)
        assert "needs a GM" in (await server.slash(gwen, "tussle gm", user=gwen, remove=True)).content
        await server.slash(gwen, "tussle gm", user=cy)
        await server.slash(cy, "tussle dice", who="manual")
        fight = await campaign.start([FOE])

        prompt = await server.slash(cy, "do", words="Owlbear grapple tamsin provokes=false")
        await server.fill(cy, prompt, "Type the dice", fell="[1]")
        await server.slash(server.ann, "dispute", ruling=1, reason="It should have hit")
        review = await server.press(cy, await server.post("**Dispute:**"), "Review (GM)")
        preview = await server.fill(
            cy, review, "Amend it", changes="rolls.check=1d20 (18) + 14 = 32", reason="So"
        )
        await server.press(cy, preview, "Confirm")
        assert (await fight.rulings())[0].result == "success"

        asked = await server.press(
            cy, await server.slash(cy, "do", words="Odo attack owlbear"), "Ask them to roll"
        )
        assert server.pinged(await server.post("is asked by")) == {server.bob.id}
        await server.press(cy, asked, "Cancel")
        assert await fight.roll_requests() == []

        await server.slash(gwen, "tussle gm", user=cy, remove=True)
        await server.slash(gwen, "tussle dice", who="service")
        assert (await campaign.state()).options == {}
        await server.slash(cy, "fight end")
        assert not (await fight.state()).ended

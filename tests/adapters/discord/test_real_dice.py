"""Dice that are asked of another player, or left to Tussle halfway."""

import pytest

from tests.adapters.discord.server import labels

ODO = {"name": "Odo", "stats": {"strength": 8, "dexterity": 16}}
OGRE = {"name": "Ogre", "stats": {"strength": 19}}
TAMSIN = {"name": "Tamsin", "stats": {"cmb": 8, "cmd": 20, "ac": 19}}
WORM = {
    "name": "Worm",
    "stats": {
        "cmb": 9,
        "cmd": 20,
        "attacks": [{"name": "Bite", "bonus": 10, "damage": "1d8"}],
        "swallow": {"damage": "2d6"},
    },
}


async def ask_for_odos_save(server, hidden=False, words=""):
    """Ann plays him. Gives the fight, the GM's message and the channel's."""
    campaign = await server.campaign("dnd5e", [ODO], {"dice": "manual"})
    fight = await campaign.start([OGRE | {"hidden": hidden}])
    prompt = await server.slash(server.gwen, "do", words=f"Ogre grapple Odo {words}")
    asked = await server.press(server.gwen, prompt, "Ask them to roll")
    return fight, asked, await server.post("is asked by")


async def end_a_turn_inside_the_worm(server, fight):
    for words in ("Tamsin override Worm position=swallowed", "initiative order=worm,tamsin", "next_turn"):
        await fight.say(words)
    return await server.press(server.ann, await server.caught_up(fight), "End the turn")


async def result_rolled(fight):
    [rolled] = await fight.events(types=["dice_rolled"])
    return rolled.fact.result


async def test_a_roll_is_asked_for_with_its_bonus_which_is_added_once(discord_server):
    async with discord_server as server:
        fight, asked, request = await ask_for_odos_save(server)
        assert "to roll d20+3 for save" in request.content
        await server.fill(server.ann, request, "Type the dice", fell="[12]")
        await server.press(server.gwen, asked, "Go on")
        assert await result_rolled(fight) == 15


async def test_only_the_roller_is_told_the_dice_while_someone_is_hidden(discord_server):
    async with discord_server as server:
        fight, asked, request = await ask_for_odos_save(server, hidden=True, words="disadvantage=save")
        assert "d20" not in request.content
        assert (await server.press(server.cy, request, "What do I roll?")).content == "You do not play Odo."
        told = await server.press(server.ann, request, "What do I roll?")
        assert told.content == "**Odo** rolls save: 2d20kl1+3. Only the lowest die counts."
        await server.fill(server.ann, told, "Type the dice", fell="[12, 4]")
        await server.press(server.gwen, asked, "Go on")
        assert await result_rolled(fight) == 7


async def test_a_roll_that_cannot_have_fallen_is_asked_for_again(discord_server):
    async with discord_server as server:
        fight, asked, request = await ask_for_odos_save(server)
        await server.fill(server.ann, request, "Type the dice", fell="[25]")
        await server.caught_up(fight)
        prompt = await server.press(server.gwen, asked, "Go on")
        assert "25" in prompt.content
        asked = await server.press(server.gwen, prompt, "Ask them to roll")
        await server.fill(server.ann, await server.post("is asked by"), "Type the dice", fell="[2]")
        await server.press(server.gwen, asked, "Go on")
        assert await result_rolled(fight) == 5


@pytest.mark.parametrize(("meanwhile", "answer"), [(None, "Round 2"), ("adjust Worm damage=1", "moved on")])
async def test_a_request_for_dice_does_not_make_the_end_of_a_turn_stale(discord_server, meanwhile, answer):
    async with discord_server as server:
        fight = await (await server.campaign("pathfinder1", [TAMSIN], {"dice": "manual"})).start([WORM])
        prompt = await end_a_turn_inside_the_worm(server, fight)
        asked = await server.press(server.ann, prompt, "Ask them to roll")
        await server.fill(server.gwen, await server.post("is asked by"), "Type the dice", fell="[3, 4]")
        if meanwhile:
            await fight.say(meanwhile)
        assert answer in (await server.press(server.ann, asked, "Go on")).content


async def test_a_hidden_foe_is_asked_again_for_a_final_result(discord_server):
    async with discord_server as server:
        ann, campaign = server.ann, await server.campaign("pathfinder1", [TAMSIN], {"dice": "manual"})
        fight = await campaign.start([WORM | {"hidden": True}])
        prompt = await end_a_turn_inside_the_worm(server, fight)
        for fell in ("[3, 4]", "7"):
            asked = await server.press(ann, prompt, "Ask them to roll")
            told = await server.press(server.gwen, await server.post("is asked by"), "What do I roll?")
            assert "give the final result" in told.content
            await server.fill(server.gwen, told, "Type the dice", fell=fell)
            await server.caught_up(fight)
            prompt = await server.press(ann, asked, "Go on")
        assert (await fight.state()).combatants["tamsin"]["damage"] == 7


async def test_tussle_rolls_what_an_amend_adds_to_a_ruling_with_real_dice(discord_server):
    async with discord_server as server:
        gwen, fight = server.gwen, await (await server.campaign("pathfinder1", [TAMSIN])).start([WORM])
        await fight.do("attack", actor="Worm", target="Tamsin", dice="manual", rolls={"attack": [5]})
        prompt = await server.slash(gwen, "fight amend", ruling=1, changes="modifiers.attack=4")
        preview = await server.press(gwen, prompt, "Let Tussle roll")
        assert "Confirm" in labels(preview)
        await server.press(gwen, preview, "Confirm")
        assert (await fight.state()).combatants["tamsin"]["damage"] > 0
        await fight.do("end")
        assert (await fight.verify()).ok

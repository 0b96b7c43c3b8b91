"""The party, the foes and the house rules, from one fight to the next."""

import pytest

from tests.adapters.discord.server import controls, example, labels
from tussle.adapters.discord.errors import DeclinedError
from tussle.adapters.discord.wording.counting import counted

TAMSIN = {"name": "Tamsin", "stats": {"cmb": 8, "cmd": 20, "hp": 44}}
GHOUL = "name,cmb,cmd\nGhoul,2,14"


async def paste(server, command, text):
    form = await server.gwen.slash(server.channel, command)
    return (await server.gwen.submit_modal(form, {"text": text})).response


async def test_a_house_rule_holds_for_the_fights_to_come_until_it_is_taken_back(discord_server):
    async with discord_server as server:
        gwen, campaign = server.gwen, await server.campaign("dnd5e", [{"name": "Odo"}])
        assert "**Edition**: 2024" in (await server.slash(server.ann, "tussle rules")).content
        for rule, value in {
            "Edition": "2014",
            "enforce turn order": "True",
            "players_may": "type_dice, add_modifiers",
        }.items():
            assert "next fight" in (await server.slash(gwen, "tussle rules", rule=rule, value=value)).content
        wanted = {"enforce_turn_order": True, "players_may": ["type_dice", "add_modifiers"]}
        assert (await (await campaign.start([])).state()).options.items() >= (
            wanted | {"edition": 2014}
        ).items()

        await server.slash(gwen, "tussle rules", rule="edition", value="default")
        await server.slash(gwen, "tussle rules", rule="banned", value="none")
        offered = await gwen.autocomplete(server.channel, "tussle rules", "value", "", rule="Edition")
        assert [each["value"] for each in offered] == ["2014", "2024", "default"]
        for user, rule, value, why in [
            (server.ann, "edition", "2014", "Only the GM"),
            (gwen, "edition", "2000", "2014 or 2024"),
            (gwen, "editon", "2014", "No house rule is called"),
        ]:
            assert why in (await server.slash(user, "tussle rules", rule=rule, value=value)).content
        assert (await campaign.state()).options == wanted


async def test_a_member_who_is_pasted_again_takes_the_new_figures(discord_server):
    async with discord_server as server:
        campaign = await server.campaign("pathfinder1", [TAMSIN | {"hidden": True}])
        await campaign.do("set_carried", member="tamsin", carried={"starting_damage": 5})
        sheet = "name,cmb,cmd,ac,starting damage\ntamsin,9,20,19,0\nOdo,2,14,13,0"
        review = await paste(server, "party add", sheet)
        assert "**tamsin** (stats hidden) is in the party already" in review.content
        assert "Replaced: cmb. Kept as they are, and not reset to a default: hp." in review.content
        assert "CMB 9, CMD 20, AC 19" in review.content
        await server.press(server.gwen, review, "Add them")
        members = (await campaign.state()).members
        assert list(members) == ["tamsin", "odo"]
        assert members["tamsin"].stats.items() >= {"cmb": 9, "ac": 19, "hp": 44}.items()
        assert (members["tamsin"].hidden, members["tamsin"].carried["starting_damage"]) == (True, 5)

        review = await paste(server, "party add", "name,cmb,cmd\nOdo,3,14")
        await server.press(server.gwen, review, "Change them")
        assert (await campaign.state()).members["odo"].stats["cmb"] == 3


async def test_a_reading_that_is_too_long_for_a_message_comes_whole_in_a_file(discord_server):
    async with discord_server as server:
        await server.campaign("pathfinder1", [TAMSIN])
        assert not (await paste(server, "fight start", GHOUL)).message.attachments
        rows = "".join(f"\nGhoul {number},2,14" for number in range(60))
        [file] = (await paste(server, "fight start", f"name,cmb,cmd{rows}")).message.attachments
        assert b"Ghoul 59: CMB 2" in await file.read()


@pytest.mark.parametrize(
    ("text", "why"),
    [("name,cmb\nGhoul,2", "CMD"), (f"{GHOUL}\n".ljust(4000, "x"), "cut off its end")],
    ids=["unreadable", "cut short"],
)
async def test_a_paste_that_is_refused_is_kept_to_be_changed(discord_server, text, why):
    async with discord_server as server:
        await server.campaign("pathfinder1", [TAMSIN])
        refused = await paste(server, "fight start", text)
        assert why.lower() in refused.content.lower()
        form = await server.gwen.click(refused, label="Change the paste")
        assert form.modal["components"][0]["component"]["value"] == text
        review = (await server.gwen.submit_modal(form, {"text": GHOUL})).response
        assert "Start the fight" in labels(review)


async def test_an_old_review_says_that_the_campaign_has_gone_on(discord_server):
    async with discord_server as server:
        gwen, campaign = server.gwen, await server.campaign("pathfinder1", [TAMSIN])
        await campaign.start([])
        start, add = [await paste(server, command, GHOUL) for command in ("fight start", "fight add")]
        assert "ends the fight" in start.content
        await (await campaign.start([])).do("end")
        assert "Use /fight start again" in (await server.press(gwen, start, "Start the fight")).content
        assert (await server.press(gwen, add, "Add them")).content == "That fight has ended."
        review = await paste(server, "fight start", GHOUL)
        assert controls(review)
        assert "ends the fight" not in review.content


@pytest.mark.parametrize(
    ("game", "harm", "told"),
    [
        ("pathfinder1", "nonlethal=20", "nonlethal damage 20"),
        ("naruto_world", "wounds=1 location=head", "wounds 1"),
    ],
)
async def test_the_board_tells_of_harm_that_is_not_damage(discord_server, game, harm, told):
    async with discord_server as server:
        [hero, *_] = example(game).values()
        fight = await (await server.campaign(game, [hero])).start([])
        await fight.say(f"adjust {hero['name']} {harm}")
        assert f"**{hero['name']}** · {told}" in (await server.caught_up(fight)).content


def test_a_foes_name_may_have_a_comma_among_other_names():
    bear, dire, tiger = ({"name": name} for name in ("Bear", "Bear, Dire", "Tiger"))
    assert counted("2 Bear, Dire, Tiger, bear x3", [bear, dire, tiger]) == [(2, dire), (1, tiger), (3, bear)]


def test_two_foes_are_not_taken_for_one_that_has_both_their_names():
    ogre, zombie, *others = ({"name": name} for name in ("Ogre", "Zombie", "Ogre Zombie", "Bear, Dire"))
    assert counted("Ogre, Zombie", [ogre, zombie, *others]) == [(1, ogre), (1, zombie)]


@pytest.mark.parametrize(
    ("typed", "offered"),
    [("Owlbeer", "Owlbear"), ("2 Wolves", "Wolf"), ("Vampire", "Vampire Bat, Vampire Spawn")],
)
def test_among_many_foes_only_the_nearest_are_offered(typed, offered):
    names = [*(f"Ant {number}" for number in range(20)), "Owlbear", "Wolf", "Vampire Bat", "Vampire Spawn"]
    with pytest.raises(DeclinedError, match=f"Choose from {offered}\\.$"):
        counted(typed, [{"name": name} for name in names])

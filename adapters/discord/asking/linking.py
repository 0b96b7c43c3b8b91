"""Giving a channel its campaign, and taking it away."""

import re

from tussle.adapters.client import AsyncCampaign, AsyncClient, UnauthorizedError, UnknownCampaignError
from tussle.adapters.discord.asking.asker import Asker
from tussle.adapters.discord.asking.house_rules import dice_options
from tussle.adapters.discord.channels import GM, SPECTATOR
from tussle.adapters.discord.errors import DeclinedError
from tussle.adapters.discord.leaving import leave
from tussle.adapters.discord.memory import Link, Person, Place
from tussle.adapters.discord.wording.custom_ids import Verb, custom_id
from tussle.adapters.discord.wording.message import Button, Field, Form, Message, bold, said
from tussle.adapters.discord.wording.results import CANCEL

_TOKEN = re.compile(r"(?:^|[#&]token=)(c-[a-z0-9]+\.[\w-]+)", re.ASCII)
_HAS_ONE = "This channel has a campaign already. Use another channel or a thread, or /tussle unlink first."
_NEXT = "Add the party with `/party add`, and start a fight with `/fight start`. Players use `/claim`."


def link_form(asker: Asker) -> Form:
    field = Field("link", "The GM's link to the campaign", "Nobody else in Discord sees what you enter here.")
    return Form("Link this channel", custom_id(Verb.LINK), [field])


async def link(asker: Asker) -> Message:
    """Only the token is taken from the link. It goes to the bot's own service, whichever the link names."""
    if not (found := _TOKEN.search(asker.entered["link"])):
        raise DeclinedError(
            "That is not a campaign's link. It has #token=c- in it, and a single fight's has not."
        )
    async with asker.channels.linking, AsyncClient(asker.channels.url, found[1]) as client:
        try:
            title = await _link(asker, await client.campaign(found[1].partition(".")[0]))
        except (UnauthorizedError, UnknownCampaignError):
            raise DeclinedError(
                "The bot's service does not know that link. It may have been replaced."
            ) from None
    return Message(f"This channel now plays {bold(title)}, and you are its GM. {_NEXT}")


async def create(asker: Asker, game: str, title: str, dice: str) -> Message:
    operator = asker.channels.operator
    if operator is None or asker.server not in asker.channels.servers:
        raise DeclinedError(
            "The bot may not create campaigns in this server. Link one with /tussle link, "
            f"or have its operator start it with --discord-server {asker.server}."
        )
    async with asker.channels.linking:
        if asker.channel in asker.channels.linked:
            raise DeclinedError(_HAS_ONE)
        _require_permissions(asker)
        game = next(
            (each.name for each in await operator.rulesets() if each.title.lower() == game.lower()), game
        )
        options = {name: value for name, value in dice_options(dice, []).items() if value}
        wanted = {"ruleset": game, "title": title, "options": options}
        created = await operator.create_campaign(wanted, idempotency_key=asker.key)
        await _link(asker, created)
    lines = [f"This channel now plays {bold(title)}, and you are its GM. {_NEXT}"]
    if created.links:
        lines.append(
            f"Keep this link to yourself. It opens the web table, and links a channel: <{created.links.gm}>"
        )
    return Message("\n".join(lines))


async def table_link(asker: Asker) -> Message:
    """A link of their own for each of their roles, which ends when the role is taken back."""
    linked = asker.linked
    campaign = await linked.campaign()
    members, alive = (await campaign.state()).members, {each.id for each in await campaign.list_links()}
    people = linked.memory.people()
    watchers = [each for each in people if each.role == SPECTATOR] or [Person(SPECTATOR, 0)]
    lines: list[str] = []
    for person in ([each for each in people if each.user == asker.user] or watchers)[:5]:
        if person.link not in alive:
            name = f"Discord: {asker.name if person.user else 'spectators'}"
            made = await campaign.add_link(
                person.role, name=name, idempotency_key=f"{asker.key}-{len(lines)}"
            )
            linked.memory.keep_person(person := person._replace(link=made.id, url=made.link))
        member = members.get(person.role.partition(":")[2])
        lines.append(
            f"As {bold(member.name) if member else 'the GM' if person.user else 'a spectator'}: <{person.url}>"
        )
    if "//127.0.0.1" in lines[0]:
        lines.append(
            "-# This address works only on the computer that runs Tussle. Its --public-url gives another."
        )
    return Message("\n".join(["Whoever has your link can act as you, so keep it to yourself.", *lines]))


async def ask_to_unlink(asker: Asker) -> Message:
    _require_leave_to_unlink(asker)
    button = Button("Unlink", custom_id(Verb.UNLINK, asker.linked.link.campaign), "danger")
    text = "The bot will forget who plays whom here, and post no more. The campaign and its fights are kept."
    return Message(text, [[button, CANCEL]])


async def unlink(asker: Asker, campaign: str) -> Message:
    _require_leave_to_unlink(asker)
    if campaign != asker.linked.link.campaign:
        raise DeclinedError("This channel has another campaign now.")
    await leave(asker.channels, asker.linked)
    return said("This channel has no campaign now.")


async def _link(asker: Asker, campaign: AsyncCampaign) -> str:
    """The service makes the bot a token only for a GM. What happened before now is not posted."""
    earlier = asker.channels.linked.get(asker.channel)
    if earlier and earlier.link.campaign != campaign.id:
        raise DeclinedError(_HAS_ONE)
    _require_permissions(asker)
    view, alive = await campaign.state(), [each.id for each in await campaign.list_links()]
    if earlier and earlier.link.link in alive:
        linked = earlier
    else:
        places = {}
        for fight in [] if earlier else view.encounters:
            encounter = await campaign.encounter(fight)
            [last, *_] = await encounter.posts(after=(await encounter.state()).version - 1)
            places[fight] = Place(last.version, last.at)
        made = await campaign.add_link(GM, name="Discord", idempotency_key=asker.key)
        linked = await asker.channels.link(Link(asker.channel, campaign.id, made.token, made.id), places)
    if asker.user not in linked.users(GM):
        linked.memory.keep_person(Person(GM, asker.user))
    return view.title


def _require_permissions(asker: Asker) -> None:
    if asker.bot_lacks:
        raise DeclinedError(f"I need these permissions in this channel first: {', '.join(asker.bot_lacks)}.")


def _require_leave_to_unlink(asker: Asker) -> None:
    if not (asker.is_gm or asker.manages_the_channel):
        raise DeclinedError("Only the GM, or someone who may manage this channel, may unlink it.")

"""Answering an interaction. It is deferred before the service is asked anything, so no answer is late."""

from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager
from io import BytesIO
from typing import Any, Concatenate, ParamSpec

import discord

from tussle.adapters.discord.asking.asker import Asker
from tussle.adapters.discord.channels import Channels
from tussle.adapters.discord.components import as_arguments, as_modal, filled_in
from tussle.adapters.discord.errors import in_plain_words, log
from tussle.adapters.discord.wording.message import Form, Message, said
from tussle.adapters.discord_text import clipped

P = ParamSpec("P")

PERMISSIONS = discord.Permissions(
    view_channel=True, send_messages=True, send_messages_in_threads=True, read_message_history=True
)
_ANSWER_LOST = (
    "Discord did not take my answer. Any ruling is posted in the channel, so look before you try again."
)


class ChannelsClient(discord.Client):
    channels: Channels


Interaction = discord.Interaction[ChannelsClient]


async def respond(
    interaction: Interaction,
    answer: Callable[Concatenate[Asker, P], Awaitable[Message]],
    *args: P.args,
    **kwargs: P.kwargs,
) -> None:
    """The answer to a control on a private message takes that message's place. A refusal leaves it there."""
    in_place = bool(interaction.message and interaction.message.flags.ephemeral)
    asker = asker_of(interaction)
    with _unless_unanswerable():
        await interaction.response.defer(ephemeral=True, thinking=not in_place)
        try:
            message = await answer(asker, *args, **kwargs)
            if message.public:
                await _publish(interaction, message)
                return
        except Exception as error:  # noqa: BLE001 Whatever it is, whoever asked is told.
            message = said(in_plain_words(error))
            await interaction.followup.send(message.text, ephemeral=True)
        else:
            await _tell_in_private(interaction, message)
        if linked := asker.channels.linked.get(asker.channel):
            linked.stirred.set()
            if linked.trouble and said(linked.trouble) != message:
                await interaction.followup.send(f"Posts are held up. {linked.trouble}", ephemeral=True)


async def open_form(
    interaction: Interaction, form: Callable[Concatenate[Asker, P], Form], *args: P.args, **kwargs: P.kwargs
) -> None:
    """Discord lets no form be deferred, so one is made from nothing but what the bot has at hand."""
    with _unless_unanswerable():
        try:
            modal = as_modal(form(asker_of(interaction), *args, **kwargs))
        except Exception as error:  # noqa: BLE001 Whatever it is, whoever asked is told.
            await interaction.response.send_message(said(in_plain_words(error)).text, ephemeral=True)
        else:
            await interaction.response.send_modal(modal)


def asker_of(interaction: Interaction) -> Asker:
    data: Any = interaction.data or {}
    unneeded = (
        "send_messages" if isinstance(interaction.channel, discord.Thread) else "send_messages_in_threads"
    )
    lacking = [
        name for name, needed in PERMISSIONS & ~interaction.app_permissions if needed and name != unneeded
    ]
    return Asker(
        channels=interaction.client.channels,
        interaction=interaction.id,
        server=interaction.guild_id or 0,
        channel=interaction.channel_id or 0,
        user=interaction.user.id,
        name=clipped(interaction.user.display_name, 50),
        manages_the_channel=interaction.permissions.manage_channels,
        bot_lacks=[
            name.replace("read_messages", "view_channel").replace("_", " ").title() for name in lacking
        ],
        chosen=data.get("values", ()),
        entered=filled_in(data.get("components", ())),
    )


@contextmanager
def _unless_unanswerable() -> Iterator[None]:
    """Discord takes no answer to an interaction that comes too late, or for the second time. Neither is acted on."""
    try:
        yield
    except discord.HTTPException as error:
        log.warning("Discord would not take an answer: %s", error)


async def _tell_in_private(interaction: Interaction, message: Message) -> None:
    files = [discord.File(BytesIO(message.file.encode()), "in-full.txt")] if message.file else []
    try:
        await interaction.edit_original_response(**as_arguments(message), attachments=files)
    except discord.HTTPException:  # Otherwise they would wait for good, and not know if it was done.
        await interaction.followup.send(_ANSWER_LOST, ephemeral=True)
        raise


async def _publish(interaction: Interaction, message: Message) -> None:
    """In place of the public message whose button was pressed, if one was."""
    channel = interaction.client.get_partial_messageable(interaction.channel_id or 0)
    if interaction.message:
        await channel.get_partial_message(interaction.message.id).edit(**as_arguments(message))
    else:
        await channel.send(**as_arguments(message), nonce=interaction.id)
    await interaction.delete_original_response()
    if linked := interaction.client.channels.linked.get(channel.id):
        linked.stirred.set()

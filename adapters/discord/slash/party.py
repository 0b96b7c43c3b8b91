"""/party, which keeps the campaign's members."""

import discord
from discord import app_commands

from tussle.adapters.discord.asking import party
from tussle.adapters.discord.responding import Interaction, respond
from tussle.adapters.discord.slash import suggestions
from tussle.adapters.discord.slash.combatants import FILE, bring_in

group = app_commands.Group(name="party", description="Keep the party.")


@group.command()
@app_commands.describe(file=FILE)
async def add(interaction: Interaction, file: discord.Attachment | None = None) -> None:
    """Add members or change their figures, pasted or attached (GM)."""
    await bring_in(interaction, "party", file)


@group.command()
async def show(interaction: Interaction) -> None:
    """See the party, who plays whom, and what they carry from fight to fight."""
    await respond(interaction, party.show_party)


@group.command()
@app_commands.describe(member="One of the party.", player="Leave this out, and nobody plays them.")
@app_commands.autocomplete(member=suggestions.members)
async def give(interaction: Interaction, member: str, player: discord.User | None = None) -> None:
    """Say who plays a member (GM)."""
    await respond(interaction, party.give, member, player.id if player else None)


@group.command()
@app_commands.describe(member="By default, all of them.")
@app_commands.autocomplete(member=suggestions.members)
async def rest(interaction: Interaction, member: str | None = None) -> None:
    """Give back what a rest gives back, between fights (GM)."""
    await respond(interaction, party.change_party, "rest", member)


@group.command()
@app_commands.describe(member="By default, all of them.")
@app_commands.autocomplete(member=suggestions.members)
async def heal(interaction: Interaction, member: str | None = None) -> None:
    """Heal in full, between fights (GM)."""
    await respond(interaction, party.change_party, "heal", member)


@group.command()
@app_commands.describe(member="One of the party.")
@app_commands.autocomplete(member=suggestions.members)
async def arrive(interaction: Interaction, member: str) -> None:
    """Bring a member late into the present fight (GM)."""
    await respond(interaction, party.change_party, "arrive", member)


@group.command()
@app_commands.describe(member="One of the party.")
@app_commands.autocomplete(member=suggestions.members)
async def remove(interaction: Interaction, member: str) -> None:
    """Take a member out of the party for good (GM)."""
    await respond(interaction, party.change_party, "remove_member", member)

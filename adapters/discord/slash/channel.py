"""/tussle, which sets a channel up."""

import discord
from discord import app_commands
from discord.app_commands import Choice

from tussle.adapters.discord.asking import house_rules, linking, party
from tussle.adapters.discord.responding import Interaction, open_form, respond
from tussle.adapters.discord.slash import suggestions

_HELP = """**Tussle referees grapples.**
The GM begins with `/tussle create` or `/tussle link`, then `/party add` and `/fight start`.
- `/claim` asks the GM for a member of the party.
- `/play` shows your legal maneuvers with their odds, and `/do` takes one in words.
- **Dispute**, under a ruling, asks the GM to look again. The GM can undo or amend any ruling.
- `/tussle table` gives you a private link to the web table."""

_DICE = [
    Choice(name="Tussle rolls, unless someone types their own dice", value="either"),
    Choice(name="Tussle rolls for the players", value="service"),
    Choice(name="We roll all our own dice", value="manual"),
]

group = app_commands.Group(name="tussle", description="Set this channel up.")


@group.command()
@app_commands.describe(game="Whose rules.", title="The campaign's.", dice="Who rolls. By default, either.")
@app_commands.autocomplete(game=suggestions.games)
@app_commands.choices(dice=_DICE)
async def create(interaction: Interaction, game: str, title: str, dice: str = "either") -> None:
    """Begin a campaign in this channel, as its GM."""
    await respond(interaction, linking.create, game, title, dice)


@group.command()
async def link(interaction: Interaction) -> None:
    """Play a campaign here, by giving its GM's link in private."""
    await open_form(interaction, linking.link_form)


@group.command()
@app_commands.describe(who="Who rolls.")
@app_commands.choices(who=_DICE)
async def dice(interaction: Interaction, who: str) -> None:
    """Say who rolls the dice in the fights to come (GM)."""
    await respond(interaction, house_rules.set_dice, who)


@group.command()
@app_commands.describe(
    rule="By default, all are shown.", value="What it becomes. Give a list whole, with commas."
)
@app_commands.autocomplete(rule=suggestions.rules, value=suggestions.rule_values)
async def rules(interaction: Interaction, rule: str | None = None, value: str | None = None) -> None:
    """See the house rules, or change one for the fights to come (GM)."""
    await respond(interaction, house_rules.house_rules, rule, value)


@group.command()
@app_commands.describe(user="They will see all that is hidden.", remove="Take it back.")
async def gm(interaction: Interaction, user: discord.User, remove: bool = False) -> None:
    """Make someone else a GM here too (GM)."""
    await respond(interaction, party.share_gm, user.id, remove)


@group.command()
async def table(interaction: Interaction) -> None:
    """Get your private link to the web table."""
    await respond(interaction, linking.table_link)


@group.command()
async def unlink(interaction: Interaction) -> None:
    """Stop playing the campaign in this channel (GM)."""
    await respond(interaction, linking.ask_to_unlink)


@group.command(name="help")
async def help_(interaction: Interaction) -> None:
    """See how to play."""
    await interaction.response.send_message(_HELP, ephemeral=True)

"""The foes that a campaign keeps for later fights."""

from tussle.adapters.cli.commands.campaign.changing import RosterFile, report
from tussle.adapters.cli.commands.roster import Answers, Picks, hidden_if, read_combatants
from tussle.adapters.cli.connection import LATEST_CAMPAIGN, Json, WhichCampaign
from tussle.adapters.cli.failure import CommandError
from tussle.adapters.cli.input.foes import known_as


def save(
    file: RosterFile,
    /,
    *,
    hidden: bool = False,
    answer: Answers = None,
    pick: Picks = None,
    json: Json = False,
    where: WhichCampaign = LATEST_CAMPAIGN,
) -> None:
    """Save creatures for later fights. Each replaces any of the same name.

    Parameters
    ----------
    hidden
        Keep their stats from the players in every fight.
    """
    from msgspec.structs import replace

    with where.subject(json=json) as campaign:
        read, lines = read_combatants(file, campaign.state().ruleset, answer, pick, json=json), []
        for creature in hidden_if(hidden, read):
            result = campaign.do("save_creature", creature=creature)
            lines.append(f"{creature.get('name') or creature.get('id')} is saved.")
    report(replace(result, lines=lines), json=json)


def forget(*creature: str, json: Json = False, where: WhichCampaign = LATEST_CAMPAIGN) -> None:
    """Forget a saved creature. The fights that it was in stay as they are.

    Parameters
    ----------
    creature
        Its name. It needs no quotes.
    """
    if not creature:
        raise CommandError("Say which creature to forget. `tussle campaign show` lists them.")
    with where.subject(json=json) as campaign:
        typed = " ".join(creature)
        name = known_as(typed, [each.name for each in campaign.state().creatures]) or typed
        report(campaign.do("forget_creature", name=name), json=json)

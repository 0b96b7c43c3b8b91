"""Beginning a campaign's next fight, and what the campaign later does to its fights."""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

from cyclopts import Parameter

from tussle.adapters.cli.commands.campaign.changing import Many, Yes, report
from tussle.adapters.cli.commands.roster import Answers, Picks, hidden_if, read_combatants
from tussle.adapters.cli.connection import LATEST_CAMPAIGN, Json, WhichCampaign
from tussle.adapters.cli.failure import CommandError
from tussle.adapters.cli.files import MAY_BE_PASTED
from tussle.adapters.cli.input import environment
from tussle.adapters.cli.input.finding import find_member, names_in
from tussle.adapters.cli.input.foes import foes_in
from tussle.adapters.cli.output import campaign_table, results, state_table, terminal

if TYPE_CHECKING:
    from tussle.adapters.client import Campaign
    from tussle.events.state import Fields
    from tussle.projections.campaign_view import CampaignView, CarryDifference
    from tussle.projections.result import StepResult


def next_(
    *foes: str,
    title: str | None = None,
    file: Annotated[Path | None, MAY_BE_PASTED, Parameter(alias="-f")] = None,
    with_: Annotated[Many, Parameter(name="--with")] = None,
    without: Many = None,
    hidden: bool = False,
    answer: Answers = None,
    pick: Picks = None,
    yes: Annotated[bool, Parameter(alias="-y")] = False,
    json: Json = False,
    where: WhichCampaign = LATEST_CAMPAIGN,
) -> None:
    """End the present fight and begin the next, which other commands then act on.

    ```
    tussle campaign next "3 ghouls" Ogre --title "The crypt"
    tussle campaign next --file foes.txt --without Mica
    ```

    Parameters
    ----------
    foes
        Each is a saved creature, one of the game's or one in the file, with any number before it.
    title
        What it is called. Default: Fight 2, and so on.
    file
        A roster of foes, or - to paste one. All of them come, unless you name some.
    with_
        A member who is there. It can be repeated. Default: the whole party.
    without
        A member who is away. It can be repeated.
    hidden
        Keep the foes' stats from the players.
    yes
        Do not ask before ending the present fight.
    """
    from tussle.adapters.client import StaleError
    from tussle.adapters.wiring import installed_rulesets

    if (answer or pick) and not file:
        raise CommandError("--answer and --pick are for a roster. Give one with --file.")

    def named_among(names: list[str]) -> list[str]:
        return list(dict.fromkeys(name for name, _ in foes_in(foes, names) if name in names))

    with where.subject(json=json) as campaign:
        state = campaign.state()
        members = _those_there(state, with_, without)
        read = (
            read_combatants(file, state.ruleset, answer, pick, json=json, wanted=named_among) if file else []
        )
        rules = installed_rulesets().get(state.ruleset)
        known = [*(each.name for each in state.creatures), *(rules.named_creatures if rules else ())]
        combatants = hidden_if(hidden, _foes(foes, read, known))
        _ask_before_ending(state, yes=yes)
        try:
            fight = campaign.start(combatants, title=title, members=members, after=state.current)
        except StaleError:
            raise StaleError(
                "Someone changed the present fight meanwhile, so none was begun. See `tussle campaign show`."
            ) from None
        begun = fight.state()
    if json:
        terminal.emit(begun)
    else:
        terminal.say(f"In {campaign_table.named(state)}, a fight begins.")
        terminal.say()
        state_table.print_state(begun)
    environment.warn_if_set("TUSSLE_ENCOUNTER")


def _those_there(state: "CampaignView", there: list[str] | None, away: list[str] | None) -> list[str] | None:
    if not away:
        return there
    names = {who: member.name for who, member in state.members.items()}
    absent = {find_member(each, names) for each in away}
    return [who for each in there or names if (who := find_member(each, names)) not in absent]


def _foes(typed: Sequence[str], read: "list[Fields]", known: list[str]) -> "list[Fields]":
    """A name in the file comes before a saved creature's."""
    in_file = {str(each.get("name") or each.get("id")): each for each in read}
    counted = foes_in(typed, [*in_file, *known])
    named = [in_file.get(name, {"creature": name}) | {"count": count} for name, count in counted]
    return named if any(name in in_file for name, _ in counted) else [*named, *read]


def _ask_before_ending(state: "CampaignView", *, yes: bool) -> None:
    from tussle.adapters.cli.input.confirming import go_ahead

    for fight in state.fights:
        if fight.id == state.current and not (fight.ended or yes) and terminal.is_attended():
            go_ahead(f"End {fight.title}, and begin the next fight of {state.title or 'the campaign'}?")


def arrive(member: str, /, *, json: Json = False, where: WhichCampaign = LATEST_CAMPAIGN) -> None:
    """Bring a member late into the present fight.

    Parameters
    ----------
    member
        A name or an id.
    """
    with where.subject(json=json) as campaign:
        report(campaign.do("arrive", member=member), json=json)


def catch_up(
    *members: str, yes: Yes = False, json: Json = False, where: WhichCampaign = LATEST_CAMPAIGN
) -> None:
    """After an earlier fight was revised, correct what the party brought into the later ones.

    Parameters
    ----------
    members
        Their names or ids. Default: everyone whom `tussle campaign show` lists a difference for.
    """
    with where.subject(json=json) as campaign:
        names = names_in(campaign)
        only = {find_member(each, names) for each in members}
        done: dict[tuple[str, str], StepResult] = {}
        # Correcting one fight can change what is carried into the one after it.
        while difference := _earliest(campaign.state(), only, done):
            if not json:
                terminal.say(difference.line, style="yellow")
            result = done[difference.member, difference.fight] = _take_over(campaign, difference, yes=yes)
            if not json:
                results.print_result(result)
    if json:
        terminal.emit(list(done.values()))
    elif not done:
        terminal.say("There is no difference to take over.")


def _earliest(
    state: "CampaignView", only: set[str], done: dict[tuple[str, str], Any]
) -> "CarryDifference | None":
    left = [
        each
        for each in state.differences
        if (each.member in only or not only) and (each.member, each.fight) not in done
    ]
    return min(left, key=lambda each: state.encounters.index(each.fight), default=None)


def _take_over(campaign: "Campaign", difference: "CarryDifference", *, yes: bool) -> "StepResult":
    """A fight that had to be reopened is ended again, even if the correction is declined."""
    from tussle.adapters.cli.input.confirming import confirmed

    fight, commands = campaign.encounter(difference.fight), difference.commands
    place = [each["do"] for each in commands].index("correct")
    for command in commands[:place]:
        fight.do(command)
    try:
        return confirmed(fight, commands[place], yes=yes)
    except CommandError as declined:
        raise CommandError("The correction was not made.", declined.status) from None
    finally:
        for command in commands[place + 1 :]:
            fight.do(command)

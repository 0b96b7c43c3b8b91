"""Putting reviewed combatants into a fight, the party or the saved foes."""

from tussle.adapters.client import AsyncCampaign, IllegalError, StaleError
from tussle.adapters.discord.asking.asker import Asker, idempotency_key
from tussle.adapters.discord.asking.sending import FIGHT_ENDED
from tussle.adapters.discord.errors import DeclinedError
from tussle.adapters.discord.wording.counting import Combatant
from tussle.adapters.discord.wording.gathering import Gathering
from tussle.adapters.discord.wording.message import Message, said

Kinds = list[tuple[int, Combatant]]


async def enter(asker: Asker, draft: str) -> Message:
    gathering = asker.draft(draft, Gathering)
    campaign, key = await asker.campaign(), idempotency_key(gathering.id)
    kinds = _newcomers(gathering)
    match gathering.purpose:
        case "start":
            return await _start_fight(campaign, gathering, kinds, key)
        case "add":
            return await _join_fight(asker, gathering, kinds, key)
        case "party":
            return await _join_party(campaign, gathering, kinds, key)
    for number, (_, each) in enumerate(kinds):
        creature = {name: value for name, value in each.items() if name != "id"}
        await campaign.do("save_creature", creature=creature, idempotency_key=f"{key}-{number}")
    return said(f"Saved: {', '.join(each['name'] for _, each in kinds)}.")


async def _start_fight(campaign: AsyncCampaign, gathering: Gathering, kinds: Kinds, key: str) -> Message:
    foes = [each | ({"count": count} if count > 1 else {}) for count, each in kinds]
    try:
        await campaign.start(foes, title=gathering.title, after=gathering.present, idempotency_key=key)
    except StaleError:
        raise DeclinedError(
            "The campaign has gone on to another fight since then. Use /fight start again."
        ) from None
    return Message("The fight has begun. Use `/fight initiative` for turns, and `/play` to act.")


async def _join_fight(asker: Asker, gathering: Gathering, kinds: Kinds, key: str) -> Message:
    fight = await asker.fight(gathering.present)
    try:
        await fight.do("add", combatants=_everyone(kinds), idempotency_key=key)
    except IllegalError:
        if (await fight.state()).ended:
            raise DeclinedError(FIGHT_ENDED) from None
        raise
    return Message("They are in the fight.")


async def _join_party(campaign: AsyncCampaign, gathering: Gathering, kinds: Kinds, key: str) -> Message:
    lines = []
    for number, (count, each) in enumerate(gathering.chosen):
        if change := gathering.change_for(count, each):
            given: Combatant = {name: each[name] for name in ("side", "hidden", "stats") if name in each}
            command = {"do": "change_member", "member": change.member, **given}
            lines += (await campaign.do(command, idempotency_key=f"{key}-{number}")).lines
    if kinds or not gathering.chosen:  # With nobody at all, the service says why not.
        await campaign.do("add_member", members=_everyone(kinds), idempotency_key=key)
        lines.append("They are in the party. Each player can now ask for theirs with /claim.")
    return said(*lines)


def _newcomers(gathering: Gathering) -> Kinds:
    """Those who were given no side are on the party's, or on the foes'."""
    side = "party" if gathering.purpose == "party" else "foes"
    return [
        (count, each | {"side": each.get("side") or side})
        for count, each in gathering.chosen
        if not gathering.change_for(count, each)
    ]


def _everyone(kinds: Kinds) -> list[Combatant]:
    return [each for count, each in kinds for _ in range(count)]

"""Sending a command, with the steps that may come first: real dice, and a revision's preview."""

from typing import Any

import msgspec

from tussle.adapters.client import AsyncEncounter, IllegalError, RollsNeededError, StaleError
from tussle.adapters.client.answers import RollNeeded, StepResult
from tussle.adapters.discord.asking.asker import Asker, idempotency_key
from tussle.adapters.discord.channels import SPECTATOR
from tussle.adapters.discord.errors import DeclinedError
from tussle.adapters.discord.wording.message import Message
from tussle.adapters.discord.wording.results import preview_message, result_message, roll_message

MOVE_CHANGED = "That move has been answered, or has changed since. Nothing was done."
FIGHT_ENDED = "That fight has ended."
_TRIES = 3


class Order(msgspec.Struct, kw_only=True):
    """A command on its way. However many presses it takes, it has one idempotency key, and so acts once."""

    id: int
    fight: str
    command: dict[str, Any]
    combatant: str | None = None
    """Whose player sends it, if not the GM."""
    since: int = 0
    """It answers the combatant's wait that began at this version, and no other."""
    previews: bool = False
    version: int | None = None
    """It is refused if anything but a notice, such as a request for dice, has come since."""
    needed: RollNeeded | None = None
    request: int | None = None
    """The request by which that roll was asked of someone else."""
    roll_names: list[str] = []
    final_results: str = ""
    """As they were last typed, for the form to open with after a refusal."""
    prompts: int = 0
    """How many times it has asked for dice."""


async def send(asker: Asker, order: Order) -> Message:
    fight = await asker.fight(order.fight, order.combatant)
    try:
        result = await (fight.do(order.command, preview=True) if order.previews else _rule(fight, order))
    except RollsNeededError as refusal:
        return await _ask_for_dice(asker, fight, order, refusal)
    except StaleError:
        raise DeclinedError("The fight has moved on since then, so nothing was done.") from None
    except IllegalError:
        # The service would advise reopening it, which is not what someone with an old menu needs.
        if "actor" in order.command and (await fight.state()).ended:
            raise DeclinedError(FIGHT_ENDED) from None
        raise
    if not order.previews:
        return result_message(result, await _kept_from_the_channel(asker, fight, result))
    order.version = result.state.version
    asker.keep(order)
    return preview_message(result, order.id)


async def send_now(
    asker: Asker, command: dict[str, Any], *, fight: str | None = None, previews: bool = False
) -> Message:
    """Parameters that were left out are None."""
    given = {name: value for name, value in command.items() if value is not None}
    fight = (await asker.fight(fight)).id
    return await send(asker, Order(id=asker.interaction, fight=fight, command=given, previews=previews))


async def send_draft(asker: Asker, draft: str) -> Message:
    return await send(asker, asker.draft(draft, Order))


async def confirm(asker: Asker, draft: str) -> Message:
    order = asker.draft(draft, Order)
    order.previews = False
    return await send(asker, order)


async def cancel(asker: Asker) -> Message:
    return Message("Nothing was done.")


async def _rule(fight: AsyncEncounter, order: Order) -> StepResult:
    key = idempotency_key(order.id)
    if earlier := await fight.result_of(key):  # Its answer was lost, and another button has been pressed.
        return earlier
    if not order.since:
        return await fight.do(
            order.command, idempotency_key=key, if_version=await _past_notices(fight, order.version)
        )
    for _ in range(_TRIES):
        # The version is read first, so that nothing can come between the check and the ruling.
        version = (await fight.state()).version
        if (order.combatant, order.since) not in [
            (each.combatant, each.since) for each in await fight.awaited()
        ]:
            break
        try:
            return await fight.do(order.command, idempotency_key=key, if_version=version)
        except StaleError:
            continue
    raise DeclinedError(MOVE_CHANGED)


async def _past_notices(fight: AsyncEncounter, version: int | None) -> int | None:
    posts = [] if version is None else await fight.posts(after=version)
    return posts[-1].version if posts and all(each.kind == "notice" for each in posts) else version


async def _kept_from_the_channel(asker: Asker, fight: AsyncEncounter, result: StepResult) -> list[str]:
    """The lines of a ruling that its sender may see, and a spectator may not."""
    if not result.ruling or not any(each["hidden"] for each in result.state.combatants.values()):
        return []
    watched = await (await asker.linked.campaign(SPECTATOR)).encounter(fight.id)
    own, public = await fight.post(result.ruling), await watched.post(result.ruling)
    return [line for line in own.lines if line not in public.lines]


async def _ask_for_dice(
    asker: Asker, fight: AsyncEncounter, order: Order, refusal: RollsNeededError
) -> Message:
    state = await fight.state()
    game = await asker.linked.game(state.ruleset, state.rules_version)
    order.needed, order.request, order.prompts = refusal.needed, None, order.prompts + 1
    order.roll_names = next((each.rolls for each in game.commands if each.do == order.command.get("do")), [])
    asker.keep(order)
    roller = refusal.needed.roller if refusal.needed else ""
    is_anothers = asker.user not in asker.linked.who_answers_for(roller, state.combatants)
    name = state.combatants.get(roller, {}).get("name", roller)
    return roll_message(refusal.needed, name, order.id, can_ask=is_anothers)

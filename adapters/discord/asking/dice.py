"""Real dice: one's own, and those asked of someone else."""

import re
from dataclasses import replace

from tussle.adapters.client import ForbiddenError, InvalidError
from tussle.adapters.client.answers import RollNeeded
from tussle.adapters.discord.asking.asker import Asker, idempotency_key, one_meant
from tussle.adapters.discord.asking.sending import Order, cancel, send
from tussle.adapters.discord.errors import DeclinedError
from tussle.adapters.discord.wording.custom_ids import Verb, custom_id
from tussle.adapters.discord.wording.message import Button, Field, Form, Message
from tussle.adapters.discord.wording.results import request_message, roll_in_words
from tussle.adapters.discord_text import escaped

_HINT = "Faces in brackets, as [11] or [8, 3], or a roller's line. A bare number is the total, with bonuses."


async def use_own_dice(asker: Asker, draft: str) -> Message:
    order = asker.draft(draft, Order)
    order.command["dice"] = "manual"
    return await send(asker, order)


async def let_tussle_roll(asker: Asker, draft: str) -> Message:
    order = asker.draft(draft, Order)
    order.command["dice"] = "service"
    return await send(asker, order)


def roll_form(asker: Asker, draft: str) -> Form:
    needed = asker.draft(draft, Order).needed
    label = f"Roll {roll_in_words(needed)}" if needed else "What fell?"
    return Form("Your dice", custom_id(Verb.TYPE_ROLL, draft), [Field("fell", label, _HINT)])


async def type_roll(asker: Asker, draft: str) -> Message:
    return await _send_with(asker, asker.draft(draft, Order), _as_roll(asker.entered["fell"]))


def final_results_form(asker: Asker, draft: str) -> Form:
    order = asker.draft(draft, Order)
    names = order.final_results or "\n".join(f"{name} = " for name in order.roll_names)
    hint = "A line for each, as NAME = TOTAL. Tussle makes any roll that you leave empty."
    field = Field("results", "Final results", hint, names, long=True)
    return Form("Your dice", custom_id(Verb.FINAL_RESULTS, draft), [field])


async def type_final_results(asker: Asker, draft: str) -> Message:
    order = asker.draft(draft, Order)
    order.final_results = asker.entered["results"]
    asker.keep(order)
    rolls: dict[str, int | str] = {}
    for line in filter(str.strip, order.final_results.splitlines()):
        name, equals, fell = (part.strip() for part in line.partition("="))
        if not equals:
            raise DeclinedError(f"“{line}” is not a roll's name and its total, such as attack = 13.")
        rolls |= {name: _as_roll(fell)} if fell else {}
    order.command |= {"dice": "service", "rolls": rolls}
    return await send(asker, order)


async def ask_roll(asker: Asker, draft: str) -> Message:
    order = asker.draft(draft, Order)
    fight = await asker.fight(order.fight, order.combatant)
    if needed := order.needed:
        asked = await fight.do(
            {"do": "ask_roll", "roller": needed.roller, "roll": needed.name, "explodes": needed.explodes},
            dice=needed.formula,
            idempotency_key=f"{idempotency_key(order.id)}-{order.prompts}",
        )
        order.request = asked.state.version
        asker.keep(order)
    buttons = [
        Button("Go on", custom_id(Verb.USE_ROLL, draft), "primary"),
        Button("Cancel", custom_id(Verb.WITHDRAW_ROLL, draft)),
    ]
    return Message("They have been asked. When they have rolled, go on from here.", [buttons])


async def use_roll(asker: Asker, draft: str) -> Message:
    order = asker.draft(draft, Order)
    fight = await asker.fight(order.fight, order.combatant)
    request = next((each for each in await fight.roll_requests() if each.request == order.request), None)
    if request is None:
        return await send(asker, order)
    if not request.given:
        raise DeclinedError("They have not rolled yet.")
    try:
        return await _send_with(asker, order, request.fell)
    except (ForbiddenError, InvalidError) as refusal:
        # The request is spent, so there must be a way to ask again.
        prompt = await send(asker, asker.draft(draft, Order))
        return replace(prompt, text=f"{escaped(refusal.message)}\n{prompt.text}")


async def withdraw_roll(asker: Asker, draft: str) -> Message:
    order = asker.draft(draft, Order)
    fight = await asker.fight(order.fight, order.combatant)
    if any(each.request == order.request and not each.given for each in await fight.roll_requests()):
        await fight.do("withdraw_roll", request=order.request, idempotency_key=asker.key)
    return await cancel(asker)


async def show_request(asker: Asker, fight: str, request: str, who: str) -> Message:
    state = await (await asker.fight(fight)).state()
    roller = one_meant(who, state.combatants)
    name = state.combatants[roller]["name"]
    if not asker.plays([roller]):
        raise DeclinedError(f"You do not play {name}.")
    for each in await (await asker.fight(fight, roller)).roll_requests():
        if each.request == int(request):
            roll = (each.roll or "").rpartition(".")[2]  # In a revision, it begins with its ruling's number.
            titles = (await asker.linked.game(state.ruleset, state.rules_version)).roll_titles
            title = titles.get(roll, "" if roll in state.combatants else None)
            due = RollNeeded(name=roll, roller=roller, dice=each.dice, explodes=each.explodes, title=title)
            return request_message(name, due, custom_id(Verb.GIVE_ROLL, fight, request, who))
    raise DeclinedError("That roll is no longer asked for.")


def give_roll_form(asker: Asker, fight: str, request: str, who: str) -> Form:
    return Form(
        "Your dice", custom_id(Verb.GIVE_ROLL, fight, request, who), [Field("fell", "What fell?", _HINT)]
    )


async def give_roll(asker: Asker, fight: str, request: str, who: str) -> Message:
    roller = one_meant(who, (await (await asker.fight(fight)).state()).combatants)
    command = {"do": "give_roll", "request": int(request), "fell": _as_roll(asker.entered["fell"])}
    return await send(asker, Order(id=asker.interaction, fight=fight, command=command, combatant=roller))


async def _send_with(asker: Asker, order: Order, fell: object) -> Message:
    """Dice that are refused are not kept, so they can be typed again."""
    if order.needed:
        order.command["rolls"] = {**order.command.get("rolls", {}), order.needed.name: fell}
    return await send(asker, order)


def _as_roll(text: str) -> int | str:
    return int(text) if re.fullmatch(r"-?[0-9]{1,9}", text) else text

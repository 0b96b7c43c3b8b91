"""A chosen maneuver, with its odds and its parameters, until it is sent."""

from typing import Any

import msgspec

from tussle.adapters.discord.asking.asker import Asker
from tussle.adapters.discord.asking.sending import Order
from tussle.adapters.discord.wording.custom_ids import Verb, custom_id, digest
from tussle.adapters.discord.wording.message import (
    MOST_CHOICES,
    Button,
    Choice,
    Field,
    Form,
    Menu,
    Message,
    Row,
    bold,
    fitted,
)
from tussle.adapters.discord.wording.moves import move_in_words, odds_in_words
from tussle.adapters.discord.wording.parameters import (
    Parameter,
    parameters_of,
    value_as_text,
    value_from,
    value_in,
    with_value,
)
from tussle.adapters.discord_text import escaped


class Move(Order, kw_only=True):
    """It keeps its parameters, since a form must open without waiting for the service."""

    title: str
    switches: list[Parameter]
    details: list[Parameter]


async def show_move(asker: Asker, order: Order, title: str) -> Message:
    """A change that the service refuses is not kept."""
    fight = await asker.fight(order.fight, order.combatant)
    state = await fight.state()
    odds = await fight.odds_of(order.command)
    game = await asker.linked.game(state.ruleset, state.rules_version)
    info = next(each for each in game.commands if each.do == order.command["do"])
    leaves = None if asker.is_gm else state.options.get("players_may", [])
    names = {who: fields["name"] for who, fields in state.combatants.items()}
    parameters = parameters_of(info, names, leaves)
    known: dict[str, Any] = msgspec.structs.asdict(order) | {
        "title": title,
        "switches": [each for each in parameters if each.is_switch][:MOST_CHOICES],
        "details": [each for each in parameters if not each.is_switch][:MOST_CHOICES],
    }
    asker.keep(move := Move(**known))
    lines = [
        f"{bold(names[order.combatant or ''])}: {escaped(move_in_words(title, order.command, state), 300)}",
        escaped(odds_in_words(odds, state), 300),
        f"-# {escaped(info.summary, 300)}" if info.summary else "",
    ]
    may_type = leaves is None or "type_dice" in leaves
    offers_dice = may_type and bool(info.rolls) and state.options.get("dice") != "manual"
    return Message(fitted([line for line in lines if line]), _rows(move, offers_dice))


async def set_switches(asker: Asker, draft: str) -> Message:
    move = asker.draft(draft, Move)
    for each in move.switches:
        is_on = each.name in asker.chosen
        if is_on != bool(value_in(move.command, each)):
            move.command = with_value(move.command, each, is_on)
    return await show_move(asker, move, move.title)


def detail_form(asker: Asker, draft: str) -> Form:
    move = asker.draft(draft, Move)
    parameter = _detail(move, asker.chosen[0])
    now = value_as_text(value_in(move.command, parameter))
    choices = [
        Choice(label, digest(value), chosen=value == now) for value, label in parameter.choices.items()
    ]
    is_menu = parameter.kind != "array" and len(choices) <= MOST_CHOICES
    field = Field("value", parameter.label, parameter.hint, now, False, choices=choices * is_menu)
    return Form(move.title, custom_id(Verb.DETAIL, draft, asker.chosen[0]), [field])


async def set_detail(asker: Asker, draft: str, short: str) -> Message:
    move = asker.draft(draft, Move)
    parameter, text = _detail(move, short), asker.entered["value"]
    text = next((value for value in parameter.choices if digest(value) == text), text)
    move.command = with_value(move.command, parameter, value_from(text, parameter))
    return await show_move(asker, move, move.title)


def _detail(move: Move, short: str) -> Parameter:
    return next(each for each in move.details if digest(each.name) == short)


def _rows(move: Move, offers_dice: bool) -> list[Row]:
    rows: list[Row] = []
    if switches := [
        Choice(each.label, each.name, each.description, bool(value_in(move.command, each)))
        for each in move.switches
    ]:
        rows.append(
            Menu("Switch on what applies", custom_id(Verb.SWITCHES, move.id), switches, 0, len(switches))
        )
    if details := [Choice(each.label, digest(each.name), each.description) for each in move.details]:
        rows.append(Menu("Change a detail", custom_id(Verb.DETAIL, move.id), details))
    buttons = [Button("Do it", custom_id(Verb.SEND, move.id), "primary")]
    buttons += [Button("Use my own dice", custom_id(Verb.OWN_DICE, move.id))] * offers_dice
    return [*rows, [*buttons, Button("Back", custom_id(Verb.MOVES, move.fight, digest(move.combatant), 0))]]

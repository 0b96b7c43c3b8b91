"""What each button, menu and form does, by the verb in its id. The rest of the id is the arguments."""

from collections.abc import Awaitable, Callable
from typing import Any

import discord

from tussle.adapters.discord.asking import (
    details,
    dice,
    disputes,
    entering,
    gathering,
    linking,
    party,
    playing,
    sending,
)
from tussle.adapters.discord.asking.asker import Asker
from tussle.adapters.discord.errors import DeclinedError
from tussle.adapters.discord.responding import Interaction, open_form, respond
from tussle.adapters.discord.wording.custom_ids import Verb, parts_of
from tussle.adapters.discord.wording.message import Form, Message

FORMS: dict[str, Callable[..., Form]] = {
    Verb.AMEND: disputes.amend_form,
    Verb.CHANGE_FOES: gathering.counts_form,
    Verb.DETAIL: details.detail_form,
    Verb.DISPUTE: disputes.dispute_form,
    Verb.FINAL_RESULTS: dice.final_results_form,
    Verb.GIVE_ROLL: dice.give_roll_form,
    Verb.REPASTE: gathering.paste_form_again,
    Verb.TYPE_ROLL: dice.roll_form,
    Verb.UPHOLD: disputes.uphold_form,
}
"""These open a form first, which is sent back under the verb in its own id: as a rule, the same."""

ANSWERS: dict[str, Callable[..., Awaitable[Message]]] = {
    Verb.ALLOW: party.allow,
    Verb.AMEND: disputes.amend_as_entered,
    Verb.ANSWER: playing.answer,
    Verb.ASK_ROLL: dice.ask_roll,
    Verb.CANCEL: sending.cancel,
    Verb.CHANGE_FOES: gathering.change_counts,
    Verb.CHOOSE: playing.choose_move,
    Verb.CONFIRM: sending.confirm,
    Verb.DETAIL: details.set_detail,
    Verb.DISPUTE: disputes.dispute,
    Verb.END_TURN: playing.end_turn,
    Verb.ENTER: entering.enter,
    Verb.FINAL_RESULTS: dice.type_final_results,
    Verb.GIVE_ROLL: dice.give_roll,
    Verb.HIDE: gathering.hide,
    Verb.LINK: linking.link,
    Verb.MOVES: playing.show_moves,
    Verb.OWN_DICE: dice.use_own_dice,
    Verb.PASTE: gathering.read_pasted,
    Verb.QUESTION: gathering.answer_question,
    Verb.REFUSE: party.refuse,
    Verb.REVIEW: disputes.review,
    Verb.SEND: sending.send_draft,
    Verb.SERVICE_DICE: dice.let_tussle_roll,
    Verb.SHOW_REQUEST: dice.show_request,
    Verb.SWITCHES: details.set_switches,
    Verb.TYPE_ROLL: dice.type_roll,
    Verb.UNDO: disputes.preview_undo,
    Verb.UNLINK: linking.unlink,
    Verb.UPHOLD: disputes.uphold,
    Verb.USE_ROLL: dice.use_roll,
    Verb.WHOSE: playing.choose_combatant,
    Verb.WITHDRAW_ROLL: dice.withdraw_roll,
}


async def use_control(interaction: Interaction) -> None:
    data: Any = interaction.data
    verb, parts = parts_of(data["custom_id"])
    if interaction.type is discord.InteractionType.component and verb in FORMS:
        await open_form(interaction, FORMS[verb], *parts)
    else:
        await respond(interaction, ANSWERS.get(verb, _unknown), *parts)


async def _unknown(asker: Asker, *parts: str) -> Message:
    raise DeclinedError("A newer Tussle made that button, and this one does not know it.")

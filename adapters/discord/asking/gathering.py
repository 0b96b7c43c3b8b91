"""Gathering combatants for review: pasted, attached, saved or the game's own."""

from collections.abc import Awaitable, Callable

import msgspec

from tussle.adapters.client import InvalidError
from tussle.adapters.client.answers import CampaignView, RulesetInfo
from tussle.adapters.discord.asking.asker import Asker
from tussle.adapters.discord.asking.changing_members import as_change, change_of, members_among
from tussle.adapters.discord.errors import DeclinedError
from tussle.adapters.discord.wording.counting import Combatant, counted, counts_as_text
from tussle.adapters.discord.wording.custom_ids import Verb, custom_id, digest
from tussle.adapters.discord.wording.gathering import (
    Gathering,
    Purpose,
    question_message,
    refused_paste_message,
    review_message,
)
from tussle.adapters.discord.wording.message import LONGEST_INPUT, Field, Form, Message
from tussle.adapters.discord_text import length

LARGEST_FILE = 2 * 2**20
_DEED = "bring in combatants"
_FILLS_THE_FORM = (
    f"That fills the form's {LONGEST_INPUT:,} characters, so Discord may have cut off its end. "
    "Shorten it, or attach it as a file."
)
_TRIMMED = 10
"""How much white space a paste that was cut short may have lost from its ends."""


class Attached(msgspec.Struct):
    name: str
    size: int
    read: Callable[[], Awaitable[bytes]]


def paste_form(asker: Asker, purpose: Purpose, title: str | None, text: str = "") -> Form:
    asker.require_gm(_DEED)
    hint = "Stat blocks, a spreadsheet's rows with their headings, or a line each with a name and figures."
    fields = [Field("text", "Paste them here", hint, text, required=purpose != "start", long=True)]
    if purpose == "start":
        fields.append(Field("title", "The fight's title", value=title or "", required=False))
    return Form("The party" if purpose == "party" else "The foes", custom_id(Verb.PASTE, purpose), fields)


def paste_form_again(asker: Asker, draft: str) -> Form:
    gathering = asker.draft(draft, Gathering)
    return paste_form(asker, gathering.purpose, gathering.title, gathering.file.decode())


async def read_pasted(asker: Asker, purpose: Purpose) -> Message:
    """A paste that is refused is kept, to be changed."""
    title, text = asker.entered.get("title") or None, asker.entered["text"]
    gathering = Gathering(id=asker.interaction, purpose=purpose, title=title, file=text.encode())
    why = _FILLS_THE_FORM
    if length(text) < LONGEST_INPUT - _TRIMMED:
        try:
            return await _read(asker, gathering)
        except InvalidError as refusal:
            why = refusal.message
    asker.keep(gathering)
    return refused_paste_message(why, gathering.id)


async def gather(
    asker: Asker, purpose: Purpose, title: str | None, named: str | None, file: Attached | None
) -> Message:
    asker.require_gm(_DEED)
    gathering = Gathering(id=asker.interaction, purpose=purpose, title=title, named=named or "")
    if file:
        if not 0 < file.size <= LARGEST_FILE:
            raise DeclinedError(f"{file.name} is empty, or larger than {LARGEST_FILE // 2**20} MiB.")
        gathering.file, gathering.filename = await file.read(), file.name
    return await _read(asker, gathering)


async def answer_question(asker: Asker, draft: str, short: str, _menu: str) -> Message:
    gathering = asker.draft(draft, Gathering)
    if not (question := gathering.question) or digest(question.id) != short:
        raise DeclinedError("That question has been answered.")
    values = [each.value for each in question.choices if digest(each.value) in asker.chosen]
    gathering.answers[question.id] = ";".join(values)
    return await _read(asker, gathering)


def counts_form(asker: Asker, draft: str) -> Form:
    hint = "A line for each, such as 3 Ghoul. Saved foes can be named too."
    now = counts_as_text(asker.draft(draft, Gathering).chosen)
    return Form(
        "Who, and how many", custom_id(Verb.CHANGE_FOES, draft), [Field("who", "Who", hint, now, long=True)]
    )


async def change_counts(asker: Asker, draft: str) -> Message:
    gathering = asker.draft(draft, Gathering)
    known = [*await known_foes(asker), *gathering.read, *(each for _, each in gathering.chosen)]
    gathering.chosen = counted(asker.entered["who"], known)
    asker.keep(gathering)
    return review_message(gathering)


async def hide(asker: Asker, draft: str, hidden: str) -> Message:
    gathering = asker.draft(draft, Gathering)
    gathering.chosen = [(count, each | {"hidden": hidden == "1"}) for count, each in gathering.chosen]
    asker.keep(gathering)
    return review_message(gathering)


async def known_foes(asker: Asker) -> list[Combatant]:
    view = await (await asker.campaign()).state()
    return _known(view, await asker.linked.game(view.ruleset))


async def _read(asker: Asker, gathering: Gathering) -> Message:
    asker.require_gm(_DEED)
    view = await (await asker.campaign()).state()
    game = await asker.linked.game(view.ruleset)
    gathering.present, gathering.question = view.current, None
    gathering.present_goes_on = any(each.id == view.current and not each.ended for each in view.fights)
    if gathering.file:
        roster = await asker.linked.client.roster(
            gathering.file, view.ruleset, filename=gathering.filename, answers=gathering.answers
        )
        if roster.questions:
            gathering.question = roster.questions[0]
            asker.keep(gathering)
            return question_message(gathering.question, gathering.id)
        members = members_among(roster.combatants, view) if gathering.purpose == "party" else {}
        for each in roster.combatants:
            if who := members.get(each["name"]):
                gathering.read.append(as_change(each, who, view, game))
                gathering.changes[each["name"]] = change_of(who, each, view, game)
            else:
                gathering.read.append(_with_initial_stats(each, game))
        gathering.understood, gathering.assumed, gathering.file = roster.understood, roster.assumed, b""
    gathering.chosen = [
        *counted(gathering.named, _known(view, game)),
        *((1, each) for each in gathering.read),
    ]
    asker.keep(gathering)
    return review_message(gathering)


def _known(view: CampaignView, game: RulesetInfo) -> list[Combatant]:
    own = [{"name": name.replace("_", " ").title(), "creature": name} for name in game.creatures]
    return [*own, *msgspec.to_builtins(view.creatures)]


def _with_initial_stats(combatant: Combatant, game: RulesetInfo) -> Combatant:
    """A game may say what a form should give for a stat that a roster leaves out."""
    initial = {
        name: each["x-initial"] for name, each in game.stats["properties"].items() if "x-initial" in each
    }
    return (
        combatant if "creature" in combatant else combatant | {"stats": initial | combatant.get("stats", {})}
    )

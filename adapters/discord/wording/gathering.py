"""Combatants on their way into the party, a fight or the saved foes: the questions on them, and their review."""

from typing import Literal

import msgspec

from tussle.adapters.client.answers import Question
from tussle.adapters.discord.wording.counting import Combatant
from tussle.adapters.discord.wording.custom_ids import Verb, custom_id, digest
from tussle.adapters.discord.wording.message import (
    MOST_CHOICES,
    Button,
    Choice,
    Menu,
    Message,
    Row,
    bold,
    fitted,
    spaced,
)
from tussle.adapters.discord.wording.results import CANCEL
from tussle.adapters.discord_text import escaped

Purpose = Literal["party", "start", "add", "save"]

_WORDS: dict[Purpose, tuple[str, str]] = {
    "party": ("These will join the party:", "Add them"),
    "start": ("The party will meet:", "Start the fight"),
    "add": ("These will enter the fight:", "Add them"),
    "save": ("These will be saved for later fights:", "Save them"),
}


class MemberChange(msgspec.Struct, frozen=True):
    member: str
    replaced: list[str]
    kept: list[str]
    """The stats that they have and the paste has not."""


class Gathering(msgspec.Struct, kw_only=True):
    id: int
    purpose: Purpose
    title: str | None = None
    present: str | None = None
    """The campaign's present fight when this began."""
    present_goes_on: bool = False
    changes: dict[str, MemberChange] = {}
    """For those who are in the party already, by the names that were read."""
    file: bytes = b""
    filename: str | None = None
    answers: dict[str, str] = {}
    question: Question | None = None
    read: list[Combatant] = []
    understood: list[str] = []
    assumed: list[str] = []
    named: str = ""
    """Saved foes, or the game's own, as they were typed."""
    chosen: list[tuple[int, Combatant]] = []

    def change_for(self, count: int, combatant: Combatant) -> MemberChange | None:
        return self.changes.get(combatant["name"]) if count == 1 else None


def question_message(question: Question, draft: int) -> Message:
    choices = [Choice(each.label, digest(each.value)) for each in question.choices]
    rows: list[Row] = []
    for at in range(0, len(choices), MOST_CHOICES)[:4]:
        some = choices[at : at + MOST_CHOICES]
        menu = custom_id(Verb.QUESTION, draft, digest(question.id), at)
        rows.append(Menu("More" if at else "Choose", menu, some, most=len(some) if question.several else 1))
    too_many = ["-# Only the first hundred are offered. For another, give a shorter file."] * (
        len(choices) > 100
    )
    return Message("\n".join([escaped(question.question), *too_many]), [*rows, [CANCEL]])


def review_message(gathering: Gathering) -> Message:
    heading, deed = _WORDS[gathering.purpose]
    if gathering.chosen and all(gathering.change_for(*each) for each in gathering.chosen):
        heading, deed = "These will be changed:", "Change them"
    lines = [heading if gathering.chosen else "The party will fight with no foes."]
    lines += [_line_for(gathering, count, each) for count, each in gathering.chosen]
    notes = [*gathering.assumed, *gathering.understood]
    lines += [f"-# {escaped(line)}" for line in notes]
    buttons = [Button(deed, custom_id(Verb.ENTER, gathering.id), "primary")]
    buttons.append(Button("Change who, or how many", custom_id(Verb.CHANGE_FOES, gathering.id)))
    if gathering.chosen:
        hides = not all(each.get("hidden") for _, each in gathering.chosen)
        label = "Hide their stats" if hides else "Show their stats"
        buttons.append(Button(label, custom_id(Verb.HIDE, gathering.id, int(hides))))
    ends = ["This ends the fight that is going on."] * (
        gathering.purpose == "start" and gathering.present_goes_on
    )
    text = fitted(lines, ends)
    return Message(text, [[*buttons, CANCEL]], file="\n".join(notes) if "…" in text else "")


def refused_paste_message(why: str, draft: int) -> Message:
    return Message(
        escaped(why), [[Button("Change the paste", custom_id(Verb.REPASTE, draft), "primary"), CANCEL]]
    )


def _line_for(gathering: Gathering, count: int, combatant: Combatant) -> str:
    line = f"- {f'{count} × ' * (count > 1)}{bold(combatant['name'])}"
    line += " (stats hidden)" * bool(combatant.get("hidden"))
    if change := gathering.change_for(count, combatant):
        line += " is in the party already, and takes these figures from the next fight on."
        lists = {"Replaced": change.replaced, "Kept as they are, and not reset to a default": change.kept}
        line += "".join(
            f" {what}: {escaped(spaced(', '.join(stats)))}." for what, stats in lists.items() if stats
        )
    return line

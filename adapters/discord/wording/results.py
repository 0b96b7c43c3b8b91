"""The private answers to a command: its result, its preview, or the roll that it needs."""

from tussle.adapters.client.answers import RollNeeded, StepResult
from tussle.adapters.discord.wording.custom_ids import Verb, custom_id
from tussle.adapters.discord.wording.message import Button, Message, bold, fitted, spaced
from tussle.adapters.discord_text import escaped

CANCEL = Button("Cancel", custom_id(Verb.CANCEL))
_KEPT = {"kh": "highest", "kl": "lowest"}


def result_message(result: StepResult, secrets: list[str]) -> Message:
    """Short, since the channel gets the whole post, but for `secrets`."""
    news = result.headline or result.effects or result.lines[:1]
    how = [f"> -# {escaped(line)}" for line in secrets]
    return Message(fitted([*map(escaped, news), *_warnings(result), *how]) or "Done.")


def preview_message(result: StepResult, draft: int) -> Message:
    lines = ["**Preview.** Nothing has changed yet.", *map(escaped, result.lines[:1])]
    lines += [f"- {escaped(line)}" for line in result.effects or ["The fight would stand as it does."]]
    lines += _warnings(result)
    return Message(fitted(lines), [[Button("Confirm", custom_id(Verb.CONFIRM, draft), "danger"), CANCEL]])


def roll_message(needed: RollNeeded | None, roller: str, draft: int, *, can_ask: bool) -> Message:
    """With no roll named, the opponent is hidden."""
    rest = Button("Let Tussle roll", custom_id(Verb.SERVICE_DICE, draft))
    if needed is None:
        results = Button("Type final results", custom_id(Verb.FINAL_RESULTS, draft), "primary")
        return Message(
            "Against a hidden opponent, only the GM is told which dice are due.", [[results, rest, CANCEL]]
        )
    buttons = [Button("Type the dice", custom_id(Verb.TYPE_ROLL, draft), "primary")]
    buttons += [Button("Ask them to roll", custom_id(Verb.ASK_ROLL, draft))] * can_ask
    return Message(_who_rolls(roller, needed), [[*buttons, rest, CANCEL]])


def roll_in_words(needed: RollNeeded) -> str:
    """Such as `to resist: d20+4`."""
    title = spaced(needed.name) if needed.title is None else needed.title
    dice = needed.dice and f"{needed.formula}{', exploding' * needed.explodes}"
    return ": ".join(filter(None, [title, dice])) or "the dice"


def request_message(roller: str, needed: RollNeeded, form: str) -> Message:
    """For whoever is asked to roll, who may be told more than the channel."""
    total = "" if needed.dice else " Whoever asked is not told the dice, so give the final result."
    return Message(_who_rolls(roller, needed) + total, [[Button("Type the dice", form, "primary")]])


def _who_rolls(roller: str, needed: RollNeeded) -> str:
    within = f" in ruling {needed.ruling}" if needed.ruling else ""
    kept = [f" Only the {word} die counts." for mark, word in _KEPT.items() if mark in (needed.dice or "")]
    return f"{bold(roller)} rolls {escaped(roll_in_words(needed))}{within}.{''.join(kept)}"


def _warnings(result: StepResult) -> list[str]:
    return [f"**Warning:** {escaped(line)}" for line in result.warnings]

"""What a sender is told about dice that they have just typed. None of it is stored, so verify never asks."""

from collections.abc import Iterator
from contextlib import suppress

from tussle.engine.dice.doubts import doubts_about
from tussle.engine.dice.faces import MisreadError
from tussle.engine.dice.text import written_in
from tussle.engine.play.decision import Decision
from tussle.engine.validation.refusals import InvalidError
from tussle.events.engines import ENGINES, NEWEST_ENGINE
from tussle.events.roles import Role, runs_the_game
from tussle.events.state import Fields, State

_MOST_ROLLS = 200
_LONGEST_TEXT = 200
"""The command has not been checked yet, so the work is bounded here."""


def doubts_for(by: Role, decision: Decision) -> list[str]:
    """A warning states a roll's dice, so it goes only to a sender from whom those are not sealed."""
    seen = [
        draft
        for draft in decision.drafts
        if runs_the_game(by) or all(by in each.audience for each in draft.secrets if ("dice",) in each.paths)
    ]
    return [*doubts_about(draft.fact for draft in seen), *(each for draft in seen for each in draft.doubts)]


def refuse_totals_taken_for_dice(raw: Fields, state: State) -> None:
    """Engine 1 must go on misreading such a text where it is stored, so it is given no new one."""
    if not ENGINES[state.engine].takes_totals_for_dice:
        return
    for field, text in _texts(raw):
        with suppress(MisreadError):
            plain, *others = written_in(text, ENGINES[NEWEST_ENGINE])
            if plain.total is None and any(len(each.numbers) > 1 for each in others):
                raise InvalidError(
                    f"{field}: {text!r} has a number that could be the total or one more die. "
                    "Give the final result alone, or only the faces, in brackets.",
                    field=field,
                )


def _texts(raw: Fields) -> Iterator[tuple[str, str]]:
    for path, command in (("", raw), ("set.", raw.get("set")), ("command.", raw.get("command"))):
        if isinstance(command, dict) and isinstance(rolls := command.get("rolls"), dict):
            for name, typed in list(rolls.items())[:_MOST_ROLLS]:
                if isinstance(typed, str) and len(typed) <= _LONGEST_TEXT:
                    yield f"{path}rolls.{name[:60]}", typed

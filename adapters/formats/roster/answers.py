"""Answers to a roster's questions, as a query or a command line gives them."""

import reprlib
from collections.abc import Iterable

from tussle.engine.validation.refusals import InvalidError

PICK = "pick"
"""The question of which combatants to take. It can be answered unasked, and with several names."""
BETWEEN_PICKS = ";"


def read_answers(given: Iterable[str]) -> dict[str, str]:
    answers: dict[str, str] = {}
    for each in given:
        question, _, choice = (part.strip() for part in each.partition(":"))
        if not (question and choice):
            raise InvalidError(f"An answer is ID:CHOICE, not {reprlib.repr(each)}.", field="answer")
        if question == PICK and PICK in answers:
            answers[PICK] += f"{BETWEEN_PICKS}{choice}"
        elif answers.setdefault(question, choice) != choice:
            raise InvalidError(f"{reprlib.repr(question)} is answered twice. Keep one.", field="answer")
    return answers

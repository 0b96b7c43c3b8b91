"""Answers to a roster's questions, as a query or a command line gives them."""

import reprlib
from collections.abc import Iterable

from tussle.engine.validation.refusals import InvalidError


def read_answers(given: Iterable[str]) -> dict[str, str]:
    answers: dict[str, str] = {}
    for each in given:
        question, _, choice = (part.strip() for part in each.partition(":"))
        if not (question and choice):
            raise InvalidError(f"An answer is ID:CHOICE, not {reprlib.repr(each)}.", field="answer")
        if answers.setdefault(question, choice) != choice:
            raise InvalidError(f"{reprlib.repr(question)} is answered twice. Keep one.", field="answer")
    return answers

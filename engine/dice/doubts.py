"""Warnings about a number that was taken as a final result, and may have been meant as a die's face."""

from collections.abc import Container, Iterable

from tussle.engine.dice.faces import example_faces
from tussle.engine.dice.handfuls import fell_on
from tussle.events.dice import Dice
from tussle.events.facts import DiceRolled, Fact


def doubts_about(happened: Iterable[Fact]) -> list[str]:
    """They state the roll's dice, so they are only for someone who may see those."""
    return [
        f"{fact.name} was taken as a final result of {fact.result}{doubt}"
        for fact in happened
        if isinstance(fact, DiceRolled) and fact.source == "entered_result" and not fact.first_use
        if (doubt := _doubt(fell_on(fact), fact.bonus or 0, fact.result or 0))
    ]


def doubt_about_face(fact: DiceRolled, faces: Container[int], meaning: str) -> str | None:
    """For a roll of which one die counts, if it was typed as a total that one of these faces would make."""
    dice = fell_on(fact)
    face = (fact.result or 0) - (fact.bonus or 0) - dice.plus
    if fact.source != "entered_result" or fact.first_use or face not in faces:
        return None
    return f"{fact.name} was taken as a final result of {fact.result}{_type_the_face(dice, face, meaning)}"


def _type_the_face(dice: Dice, face: int, meaning: str) -> str:
    typed = f"every face: [{face}{', ?' * min(dice.count - 1, 9)}]" if dice.keep else f"the face: [{face}]"
    return f", which does not count as {meaning}. If the d{dice.groups[0][1]} showed {face}, type {typed}."


def _doubt(dice: Dice, bonus: int, result: int) -> str | None:
    if not dice.count:
        return None
    sides, counting = dice.groups[0][1], 1 if dice.keep else dice.count
    shown = result - bonus - dice.plus
    if counting == 1 and dice.explodes and result == sides:
        return f". If the d{sides} showed {sides}, roll it again and type both faces: [[{sides}, ?]]."
    if counting == 1 and sides == 20 and 20 in (result, shown):
        return _type_the_face(dice, 20, "a natural 20")
    most = sides if dice.keep else sum(count * size for count, size in dice.groups)
    if dice.explodes:
        possible = shown >= counting and (counting > 1 or shown % sides > 0)
    else:
        possible = counting <= shown <= most or (shown > most and result in (0, 1))  # Raised to a minimum.
    if possible:
        return None
    in_full = Dice(dice.groups, dice.plus + bonus, keep=dice.keep)
    such_as = f", such as {example}" if (example := example_faces(dice)) else ""
    return f", which {in_full} cannot make. To have the modifiers added, type the faces in brackets{such_as}."

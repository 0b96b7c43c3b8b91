"""Strength and Dexterity, and the saves that 2024 prints beside them."""

import re

from tussle.engine.api import Doubt, Reading
from tussle.engine.rulesets.d20.abilities import modifier
from tussle.engine.rulesets.d20.stat_text.draft import Draft
from tussle.engine.rulesets.d20.stat_text.figures import figure, score_of

_HEADER = re.compile(
    r"\bStr\w*+\.?\s++Dex\w*+\.?\s++Con\w*+\.?(?:\s++Int\w*+\.?\s++Wis\w*+\.?\s++Cha\w*+\.?)?", re.IGNORECASE
)
_BONUS = r"[-+]? ?\d{1,2}(?!\d)"
_SCORE = (
    r"(?P<score>[-+]?\d{1,2})(?!\w)"
    rf"(?:(?:\s*+\(\s?| ?/ ?(?=[-+])|(?<![-+]\d)\s++(?=[-+]))(?P<modifier>{_BONUS}))?"
)
_SCORE_ROW = (
    rf"(?P<score>\d{{1,2}})\s++\(?(?P<modifier>{_BONUS})(?:\)\s++(?=[-+])|\s++| ?/ ?)(?P<save>{_BONUS})"
)
_SAVES_ROW = re.compile(
    rf"\b(?i:Saves?|Saving Throws?(?=(?:\s++{_BONUS}){{6}}))\s++({_BONUS})\s++({_BONUS})\s++{_BONUS}"
)
_MODIFIERS_FIRST = re.compile(
    r"\s*+(?i:Mod\w*+\s++)?(?:[-+]\d{1,2}\s++){3,6}+(?=(?i:Scores?\s++)?\d{1,2}\s++\d)"
)
_BLANK = re.compile(r"(?<!\S)(?:[-—]++|n/a)(?=\s)(?! \d\))", re.IGNORECASE)
_NAMES = ("S ?tr(?:ength)?", "D ?ex(?:terity)?")


def take_abilities(places: list[str], draft: Draft) -> None:
    for place in places:
        header = _HEADER.search(place)
        scores = _under_a_header(place[header.end() :], draft) if header else _after_their_names(place)
        if len(scores) == 2 and scores[0]["score"].isdecimal() == scores[1]["score"].isdecimal():
            _take_ability("strength", scores[0].groupdict(), draft)
            _take_ability("dexterity", scores[1].groupdict(), draft)
            return
    draft.refuse("Its Strength and Dexterity were not found. Write them like STR 18 (+4).")


def _under_a_header(below: str, draft: Draft) -> list[re.Match[str]]:
    if saves := _SAVES_ROW.search(below[:300]):
        draft.stats |= {"strength_save": figure(saves[1]), "dexterity_save": figure(saves[2])}
    if scores_second := _MODIFIERS_FIRST.match(below[:300]):
        below = below[scores_second.end() :]
    scores = list(re.finditer(_SCORE, below[:200]))[:2]
    # After a blank cell, each score would be taken for the one before it.
    return [] if scores and _BLANK.search(below[: scores[-1].start()]) else scores


def _after_their_names(place: str) -> list[re.Match[str]]:
    lines = re.sub(r"(?i:Saving\sThrows|Saves)\b.*", "", place)
    labels = [re.search(rf"\b{each}:?\s*+(?=[-+]?\d)", lines, re.IGNORECASE) for each in _NAMES]
    after = [lines[label.end() :] for label in labels if label]
    return [found for each in after if (found := re.match(_SCORE_ROW, each) or re.match(_SCORE, each))]


def _take_ability(stat: str, given: dict[str, str], draft: Draft) -> None:
    printed, beside = given["score"], given["modifier"]
    if printed[0] in "+-" and beside and beside.isdecimal():
        printed, beside = beside, printed
    score = figure(printed)
    if printed[0] in "+-":
        draft.assumed.append(
            f"Its {stat.title()} is a modifier, {score:+}, which is a score of {score_of(score)}."
        )
        score = score_of(score)
    elif beside and figure(beside) != modifier(score):
        draft.doubts.append(_score_or_modifier(stat, score, figure(beside)))
    draft.stats[stat] = score
    save = given.get("save")
    if save and save[0] not in "+-" and figure(save) == -modifier(score) != 0:
        draft.assumed.append(f"Its {stat.title()} save has lost its minus sign.")
    elif save and figure(save) != modifier(score):
        draft.stats[f"{stat}_save"] = figure(save)


def _score_or_modifier(stat: str, score: int, bonus: int) -> Doubt:
    return Doubt(
        stat,
        f"Its {stat.title()} is {score}, whose modifier is not {bonus:+}. Which is right?",
        [
            Reading("score", f"the score, {score}", {stat: score}),
            Reading(
                "modifier", f"the modifier, which is a score of {score_of(bonus)}", {stat: score_of(bonus)}
            ),
        ],
    )

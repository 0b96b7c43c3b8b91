"""Says what a block tells of grab, constrict, rake and swallow whole that its stats do not hold."""

import re

from tussle.engine.api import Fields
from tussle.engine.rulesets.d20.stat_text import DICE, Draft, formula, stem
from tussle.engine.rulesets.d20.third_edition.stat_text.printed import Printed, items_of, sentences_of
from tussle.engine.rulesets.d20.third_edition.stat_text.size_limits import SIZE_WORD, size_limit

_ABILITIES = ("grab", "constrict", "rake", "swallow whole")
_MENTION = re.compile(
    r"\b(?:grab(?:s|bed|bing)?|constrict(?:s|ed|ing|ion)?|rak(?:es?|ing)|swallow\w*)\b", re.IGNORECASE
)
_FIGURE = re.compile(rf"{DICE}|\d++")
_DAMAGE_OF = re.compile(
    r"\bautomatic(?:ally \w+)? (?:its |the )?+(?!damage|normal)(\w+)(?: \w+)? damage", re.IGNORECASE
)
_MOST_PARAGRAPHS = 40


def leave_out_unread(printed: Printed, asides: dict[str, str], draft: Draft) -> None:
    """`asides` has what the Special Attacks line gives after each ability's name."""
    has = set(asides) | {"grab" for each in draft.stats.get("attacks", []) if each.get("grab")}
    unread = [each for each in items_of(printed.entries.get("SQ", "")) if each != "fast swallow"]
    unread = [each[:60] for each in unread if _MENTION.search(each)]
    for ability in _ABILITIES:
        if ability in has:
            is_said = any(each.endswith(f" in its {ability}") for each in draft.left_out)
            told = ["" if is_said else asides.get(ability, ""), *sentences_of(printed.paragraph(ability))]
            unread += [
                f"{_shortened(each)!r} in its {ability}"
                for each in told
                if _says_more(each, _taken(ability, draft), printed.size)
                or (ability == "grab" and _deals_another_attacks_damage(each, draft))
            ]
    for title, text in printed.paragraphs[:_MOST_PARAGRAPHS]:
        is_read = any(text == printed.paragraph(each) for each in _ABILITIES if each in has)
        if not is_read and _MENTION.search(f"{title} {text}"):
            unread.append(f"the paragraph on {title}")
    draft.left_out += dict.fromkeys(unread)


def _taken(ability: str, draft: Draft) -> Fields:
    if ability == "grab":
        return {"size": draft.stats.get("grab_size")}
    if ability == "rake" and (asked := [each for each in draft.doubts if each.about == "rake"]):
        return dict(asked[0].readings[0].stats["rake"])
    if ability == "constrict":
        return {"damage": draft.stats.get("constrict")}
    return dict(draft.stats.get(ability.removesuffix(" whole"), {}))


def _says_more(sentence: str, taken: Fields, own_size: str) -> bool:
    """Whether it has a size or a figure that was not taken."""
    size = taken.get("size")
    if SIZE_WORD.search(sentence) and not (size and size_limit(sentence, own_size) == size):
        return True
    held = "+".join(str(each).removeprefix("-") for each in taken.values())
    return any(f"+{formula(each)}+" not in f"+{held}+" for each in _FIGURE.findall(sentence))


def _deals_another_attacks_damage(sentence: str, draft: Draft) -> bool:
    """A hold is played with the damage of the attack that made it."""
    grabbing = [stem(each["name"]) for each in draft.stats.get("attacks", []) if each.get("grab")]
    return any(stem(named) not in each for named in _DAMAGE_OF.findall(sentence) for each in grabbing)


def _shortened(sentence: str) -> str:
    return sentence if len(sentence) <= 160 else f"{sentence[:160]}..."

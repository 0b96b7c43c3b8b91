"""The hold that a paragraph describes: its terms, and what it takes to get it."""

import re
from typing import Literal, NamedTuple

from tussle.engine.api import Fields
from tussle.engine.rulesets.dnd5e.stat_blocks.entries import SIZE
from tussle.engine.rulesets.dnd5e.stat_blocks.hold_limits import COUNT, at_most_in, largest_in

_DC = r"(\d{1,2})(?!\w| ?(?:\+|plus\b))"
_ESCAPE = re.compile(
    rf"\bescaped?(?:[:,]? DC(?: is| of|:| =)?|:|(?! \d++ [^).]{{0,60}}DC \d)) ?{_DC}|"
    rf"\bDC ?{_DC}(?: [A-Za-z/() ]{{0,60}}?)? (?:to )?(?:escape|break free)|"
    rf"\bescape th\w+ grapple (?:by succeeding on|by making|with) a (?:successful )?DC ?{_DC}|"
    rf"\bgrappled?(?: condition)? \(DC ?{_DC}\)",
    re.IGNORECASE,
)
_GRAPPLED = re.compile(
    r"(?:\b(?:is|be|becomes?|are|and|or|it's)|[,;+])(?: also| either| automatically| then|"
    r" now)? grappled\b(?! (?:by|creature|target))|"
    r"\b(?:has|have|gains?) the (?:\w+,? (?:and )?){0,2}grappled\b|"
    r"(?<!attempt to )(?<!attempts to )(?<!try to )(?<!tries to )\bgrapples? (?:the (?:target|creature)|it|them)\b|"
    r"(?<!from a )\bgrappl(?:ed|es?)(?: by [\w' -]{1,40}| condition| and restrained)?,? \(?(?:escape|DC)\b",
    re.IGNORECASE,
)
_SUPPOSING = re.compile(
    r"\b(?:if|while|when|unless|that|who|which) (?:(?!and\b|or\b|then\b)[\w'-]+ ){0,4}$", re.IGNORECASE
)
_IN_A_CONDITION = re.compile(
    r"\b(?:if|while|when) (?:(?!\b(?:it|they|smaller the)\b)[^,.;]){1,60}$", re.IGNORECASE
)
_FEET_IN_A_SENTENCE = re.compile(r"\bft\.(?= [a-z(])")
_ROLL = re.compile(r"saving throw|\bsave\b|\bcheck\b|\bcontest|\bDC ?\d+ (?:Str|Dex|Con|Wis)", re.IGNORECASE)
_OTHERWISE = re.compile(r"\W*Otherwise\b", re.IGNORECASE)
_AVOIDED = re.compile(
    r"\bgrappled(?: \([^()]{0,60}\))?,? (?:unless (?:it|they|the \w+) (?:succeeds?|makes?|pass(?:es)?)|"
    r"if (?:it|they|the \w+) fails?|on a fail)",
    re.IGNORECASE,
)
_FAILED = re.compile(
    r"\W*(?:Fail|On (?:a )?fail|If (?:it|the \w+|they) fails?|A \w+ that fails)", re.IGNORECASE
)
_CIRCUMSTANCE = re.compile(
    r"\b(?:critical|crit|advantage|moved|both|already hit|twice|same (?:target|creature|turn)|form|or more|"
    r"natural \d+|on (?:a )?1\d ?- ?20|bonus action|reaction|surprised|bloodied|(?:is|already) prone)\b",
    re.IGNORECASE,
)
_CHOICE = re.compile(
    r"\beither grappled|\b(?:can|may)(?: choose to| also| instead)? grapple\b", re.IGNORECASE
)
_ANOTHER_MATTER = re.compile(r", which\b|(?:,? and,?|,? but|;) if\b", re.IGNORECASE)
_CONDITION = re.compile(
    r"(?:\b(?:if|provided) |(?<=grappled )(?=on )|(?<=\) )(?=on ))"
    r"([^,.;()]{1,120}?)(?=[,.;(]|$| (?:it|the target) (?:is|has)\b)",
    re.IGNORECASE,
)
_OF_SIZE = re.compile(
    rf"(?:(?:the|a|an|it|its|it's|they|is|are|of|target|creature|object|or|no|not|isn't|than|up|to|smaller|less|larger|"
    rf"bigger|sized?|{SIZE})\b[ -]?)++",
    re.IGNORECASE,
)
_OF_ROOM = re.compile(r"grappl|constrict|\bfree\b|\bhit|\bfail", re.IGNORECASE)
_RESTRAINED = re.compile(r"(?<!not )(?<!n't )(?<!no longer )\brestrained", re.IGNORECASE)
_WHILE_HELD = re.compile(r"grapple|\bheld\b|\bconstricted\b|until (?:it|they) escapes?", re.IGNORECASE)
_NOT_ALWAYS = re.compile(
    rf"{_ROLL.pattern}|\b(?:{SIZE}|already|again|(?:bonus|as an) action|"
    r"if(?! (?:\w+ ){0,3}(?:grappled|a creature,)))\b",
    re.IGNORECASE,
)
_SAVE = re.compile(
    r"\bDC ?(?P<dc>\d{1,2}) (?P<with>(?:Str|Dex)\w*+(?: or (?:Str|Dex)\w*+)?) sav(?:ing throw|e)|"
    r"\b(?P<ability>Strength|Dexterity) sav(?:ing throw|e):? \(?DC (?P<figure>\d{1,2})\b",
    re.IGNORECASE,
)
_BEYOND = re.compile(
    r"damage|\dd\d|saving throw|\bsave\b|blinded|breathe|suffocat|swallow|prone|poisoned|pull", re.IGNORECASE
)
_SIGNS_OF = {
    "escape_dc": ("escape DC", re.compile(r"\bDC\b")),
    "largest": ("limit of size", re.compile(rf"\b(?:{SIZE}|size|smaller)\b", re.IGNORECASE)),
    "restrains": ("restraint", _RESTRAINED),
    "at_most": (
        "limit of number",
        re.compile(
            r"\b(?:can(?:'t|not) (?:make|use|attack)|already (?:grappl|hold|constrict)ing|"
            rf"another|other\b|each (?:[\w'-]+ ){{1,7}}can\b|one [\w ]{{1,20}} or\b|"
            rf"at (?:a time|once)|only|per (?!turn|round)|(?:has|up to) {COUNT} (?!f[et]))",
            re.IGNORECASE,
        ),
    ),
}


Needs = Literal["a hit", "a choice", "a circumstance", "a roll"]


class Hold(NamedTuple):
    terms: Fields
    needs: Needs
    save: Fields
    """The terms of a power, if one Strength or Dexterity save avoids it."""
    unread: list[str]
    """Terms of which the text seems to speak, in words that were not understood."""
    does_more: bool


def hold_in(text: str, aim: str = "") -> Hold | None:
    """`aim` is what an attack says of its target."""
    text = _FEET_IN_A_SENTENCE.sub("ft", text)
    if not (taken := next((each for each in _GRAPPLED.finditer(text) if not _is_supposed(each)), None)):
        return None
    start = text.rfind(". ", 0, taken.start()) + 1
    earlier, lead, rest = text[:start], text[start : taken.end()], text[start:]
    sentence, *later = rest.split(". ")
    if aside := _ANOTHER_MATTER.search(sentence, len(lead)):
        sentence, later = sentence[: aside.start()], [sentence[aside.start() :], *later]
    escape = _ESCAPE.search(rest)
    while_held = [
        each
        for each in later
        if _WHILE_HELD.search(each) and not _NOT_ALWAYS.search(each.partition("estrained")[0])
    ]
    found = {
        "escape_dc": escape and int(escape[escape.lastindex or 0]),
        "restrains": bool(_RESTRAINED.search(" ".join([sentence, *while_held]).partition("swallow")[0])),
        "largest": largest_in(sentence) or largest_in(aim or earlier),
        "at_most": at_most_in(rest),
    }
    terms = {key: value for key, value in found.items() if value}
    unread = [
        words
        for term, (words, sign) in _SIGNS_OF.items()
        if term not in terms and sign.search(f"{aim} {text}" if term == "largest" else rest)
    ]
    if not all(map(_is_among_the_terms, _conditions_in(sentence))):
        unread.append("condition")
    save = _save(earlier + (sentence if _AVOIDED.search(sentence) else lead))
    return Hold(terms, _needs(earlier, lead, sentence), save, unread, bool(_BEYOND.search(text)))


def tells_of_a_hold(text: str) -> bool:
    return bool(_ESCAPE.search(text)) and "grappl" in text.lower()


def _conditions_in(sentence: str) -> list[str]:
    return [each for found in _CONDITION.findall(sentence) for each in found.split(" and ")]


def _is_among_the_terms(condition: str) -> bool:
    """The target's size, or the holder's having room for it."""
    return bool(_OF_SIZE.fullmatch(condition) or _OF_ROOM.search(condition))


def _is_supposed(grappled: re.Match[str]) -> bool:
    """`If the target is grappled, it takes more` makes no hold."""
    text, at = grappled.string, grappled.start()
    if (
        grappled[0].startswith(("and", "or"))
        and text.startswith(",", grappled.end())
        and not _ESCAPE.search(text, at)
    ):
        return bool(_IN_A_CONDITION.search(text, max(0, at - 70), at))
    return bool(_SUPPOSING.search(text, max(0, at - 60), at)) and grappled[0].startswith(("is", "are", "has"))


def _needs(earlier: str, lead: str, sentence: str) -> Needs:
    follows_a_roll = _OTHERWISE.match(lead) and _ROLL.search(earlier)
    if _ROLL.search(lead) or _FAILED.match(lead) or follows_a_roll or _AVOIDED.search(sentence):
        return "a roll"
    condition = _CONDITION.search(sentence, len(lead))
    if _CIRCUMSTANCE.search(lead) or (condition and _CIRCUMSTANCE.search(sentence, condition.start())):
        return "a circumstance"
    return "a choice" if _CHOICE.search(lead) else "a hit"


def _save(text: str) -> Fields:
    saves = list(_SAVE.finditer(text))
    if len(saves) != 1:
        return {}
    ability = (saves[0]["with"] or saves[0]["ability"]).lower()
    save: Fields = {"save_dc": int(saves[0]["dc"] or saves[0]["figure"])}
    if " or " not in ability:
        save["save_with"] = "strength" if ability.startswith("str") else "dexterity"
    return save

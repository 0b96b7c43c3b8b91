"""A creature's name, where a copy has wrapped it or run it into other words."""

import re

from tussle.engine.api import Doubt, Reading
from tussle.engine.rulesets.d20.stat_text.names import ANY_BLOCKS_HEADING, SMALL_WORDS, is_a_title, name_from
from tussle.engine.rulesets.d20.third_edition.stat_text.printed import KIND

_LISTS_CAPITALS = re.compile(r"\b(?:Languages|Feats|Gear|Possessions|Environment|Plane)\b|\) |\bHD\b")
_OF_FIGURES = re.compile(
    r"^(?:CR|XP):? ?\d|^(?:Size|Type|Alignment): |\b(?:Dex|Cha) \d|\w [-+]\d++, \w++ [-+]\d", re.IGNORECASE
)
_MOST_WORDS, _MOST_CHOICES, _WIDEST_WRAP = 12, 20, 100


def may_be_a_name(line: str) -> bool:
    """Other lines of a block have capitals too."""
    is_other = KIND.search(line) or _OF_FIGURES.search(line) or ANY_BLOCKS_HEADING.fullmatch(line)
    return is_a_title(line) and not is_other


def names_ending(text: str) -> list[str]:
    """The capitalized words at its end. If they may begin with the end of a list, each shorter name as well."""
    words = text.split()[-_MOST_WORDS:]
    start = len(words)
    while start and _may_be_in_a_name(words[start - 1]):
        start -= 1
    names = [" ".join(words[at:]) for at in range(start, len(words)) if words[at][0].isupper()]
    follows_a_list = start > 0 and words[start - 1][-1] in ",:"
    return names if names and (follows_a_list or _LISTS_CAPITALS.search(names[0])) else names[:1]


def _may_be_in_a_name(word: str) -> bool:
    is_capital = bool(re.match(r"\(?(?:\d\w\w-)?[A-Z]", word))
    return word[-1] not in ".:;" and word.lower() != "combat" and (is_capital or word in SMALL_WORDS)


def names_wrapped(above: list[str], name: str, below: str) -> list[str]:
    """A line above it that is full may or may not run on to it."""
    width = max(map(len, below.split("\n")))
    if above and _are_words_of_a_name(above[-1]) and width <= _WIDEST_WRAP:
        is_full = len(above[-1]) + 1 + len(name.split()[0]) > width
        if is_full and name not in above[-1]:
            return [f"{above[-1]} {name}", name]
    return [name]


def _are_words_of_a_name(line: str) -> bool:
    return ":" not in line and may_be_a_name(line.rstrip(",")) and not _LISTS_CAPITALS.match(line)


def which_name(names: tuple[str, ...]) -> Doubt:
    choices = {re.sub(r"\W+", "_", each.lower()).strip("_"): name_from(each) for each in names}
    readings = [Reading(choice, name, {}, name) for choice, name in choices.items()]
    question = "Its name runs together with other words. What is it called?"
    return Doubt("name", question, readings[-_MOST_CHOICES:])

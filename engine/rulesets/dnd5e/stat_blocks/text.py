"""A pasted block, in either edition's layout or as notes have it."""

import re
from collections.abc import Mapping

from tussle.engine.api import StatBlock
from tussle.engine.rulesets.d20.stat_text.draft import Draft
from tussle.engine.rulesets.d20.stat_text.figures import SIGNED
from tussle.engine.rulesets.d20.stat_text.paste import Paste
from tussle.engine.rulesets.dnd5e.stat_blocks.abilities import take_abilities
from tussle.engine.rulesets.dnd5e.stat_blocks.actions import Action, take_actions
from tussle.engine.rulesets.dnd5e.stat_blocks.entries import (
    entries_in,
    labels_in_small_letters,
    take_entries,
    take_size,
)
from tussle.engine.rulesets.dnd5e.stat_blocks.hits import ATTACK, attack_opening
from tussle.engine.rulesets.dnd5e.stat_blocks.markup import Emphasis, emphases, without_layout
from tussle.engine.rulesets.dnd5e.stat_blocks.openings import openings_in
from tussle.engine.rulesets.dnd5e.stat_blocks.paragraphs import actions_under, titles_in
from tussle.engine.rulesets.dnd5e.stat_blocks.pdf_text import mended

_VARIANT = re.compile(r"^(?i:Variants?)\b.{0,60}", re.MULTILINE)
_TO_HIT = re.compile(rf"{SIGNED}\sto\shit\b(?!\swith)[^\n]{{0,80}}?\d{{1,2}}d\d")
_LONGEST_BLOCK = 20_000


def read_stat_blocks(text: str) -> list[StatBlock]:
    markdown = labels_in_small_letters(without_layout(mended(text)))
    paste = Paste(markdown)
    text, set_apart = paste.text, emphases(markdown, paste)
    openings = openings_in(text, set_apart)
    blocks = []
    for (name, start, at, is_sure), end in zip(
        openings, [*(each.start for each in openings[1:]), len(text)], strict=False
    ):
        draft = Draft(name, paste.line_at(start))
        if name and not is_sure:
            draft.assumed.append("Its name is taken from a heading further up.")
        block = _before_variants(text[at : min(end, at + _LONGEST_BLOCK)], draft)
        own = {each: set_apart[at + each] for each in range(len(block)) if at + each in set_apart}
        _read(text[start:at], block, own, draft)
        blocks.append(draft.finished())
    return paste.with_page_numbers_told(blocks)


def _before_variants(text: str, draft: Draft) -> str:
    """A variant's attacks are another creature's."""
    attack = ATTACK.search(text)
    if not (variant := attack and _VARIANT.search(text, attack.end())):
        return text
    draft.left_out.append(f"everything from {variant[0]!r} on")
    return text[: variant.start()]


def _read(head: str, text: str, set_apart: Mapping[int, Emphasis], draft: Draft) -> None:
    titles = titles_in(text, set_apart)
    top = text[: titles[0].start] if titles else text[:3000]
    take_size([top[:100], head.partition("\n")[2], top], draft)
    take_abilities([top, head, text[:3000]], draft)
    take_entries(entries_in(top, f"{head}\n{text[len(top) :]}"), draft)
    actions = actions_under(titles, text)
    take_actions(actions, draft)
    draft.say_if_it_has_no_attack()
    _check_every_attack_is_read(text, actions, draft)


def _check_every_attack_is_read(text: str, actions: list[Action], draft: Draft) -> None:
    named = [words for name, words in actions if name != "Multiattack"]
    if len(ATTACK.findall(text)) > sum(bool(ATTACK.search(words)) for words in named):
        draft.refuse(
            "One of its attacks has no name. Begin its line with one, in capitals and with a full stop."
        )
    elif len(_TO_HIT.findall(text)) > sum(bool(attack_opening(words)) for words in named):
        draft.left_out.append("an attack that is not written like Bite. +5 to hit, 2d6+3 piercing")

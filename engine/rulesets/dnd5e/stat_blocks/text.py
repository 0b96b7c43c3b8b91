"""A pasted block, in either edition's layout."""

import re
from collections.abc import Iterator

from tussle.engine.api import StatBlock
from tussle.engine.rulesets.d20.abilities import modifier
from tussle.engine.rulesets.d20.stat_text import (
    SIGNED,
    Draft,
    Paste,
    check_count,
    figure,
    flat,
    is_a_title,
    name_from,
    score_of,
)
from tussle.engine.rulesets.dnd5e.stat_blocks.actions import ATTACK, Action, take_actions
from tussle.engine.rulesets.dnd5e.stat_blocks.figures import BONUSES, proficiency_at, take_immunities
from tussle.engine.rulesets.dnd5e.stat_blocks.pdf_text import mended

_SIZE = "Tiny|Small|Medium|Large|Huge|Gargantuan"
_TYPES = (
    "aberration|beast|celestial|construct|dragon|elemental|fey|fiend|giant|humanoid|monstrosit|ooze|plant|"
    "undead|swarm"
)
_KIND = re.compile(
    rf"\b(?P<size>{_SIZE})(?P<other> or (?:{_SIZE}|smaller))?,? (?i:{_TYPES})"
    r"[^.\n]{0,100}?(?:\n[^.\n]{1,60}?){0,2}?\s"
    r"(?=(?i:Armou?r Class|AC|Speed|Hit Points|HP):?\s++\d)"
)
_ARMOR = re.compile(
    r"^(?i:Armou?r Class|AC):?\s++\d(?=[^.]{0,150}\b(?:Hit Points|HP):?\s++\d[^.]{0,100}\bSpeed\b)",
    re.MULTILINE,
)
_SAME = {
    "armor class": "ac",
    "armour class": "ac",
    "hit points": "hp",
    "challenge": "cr",
    "saves": "saving throws",
}
_SAME |= {"challenge rating": "cr", "proficiency bonus": "pb", "condition immunity": "condition immunities"}
_LABELS = (
    "Armou?r Class|AC|Initiative|Hit Points|HP|Speed|Saving Throws|Saves|Skills|Condition Immunit(?:y|ies)|"
    "(?:Damage )?(?:Vulnerabilities|Resistances?|Immunities)|Gear|Senses|Languages|Challenge Rating|Challenge|CR|"
    "Proficiency Bonus|PB"
).replace(" ", "[ \n]")
_LABEL = re.compile(rf"\b({_LABELS}|{_LABELS.upper()})\b:?")
_SECTION = r"(?i:Traits|(?:Bonus |Legendary |Lair |Mythic )?Actions|Reactions):?"
_WORD = r"(?:[A-Z+][\w'’/-]*+|of|the|and|or|in|with|to|from|on)"
_TITLE = re.compile(
    rf"^{_SECTION}$|(?:^|(?<=[.)] )|(?<=Actions )|(?<=ACTIONS ))(?!Actions |ACTIONS )"
    rf"(?P<name>(?=[A-Z+]){_WORD}(?: {_WORD}){{0,6}}+(?: ?\([^()]{{1,80}}\))?)"
    rf"(?:\.\s(?=[A-Z\"“])|[.:]?\s(?={ATTACK.pattern}))",
    re.MULTILINE,
)
_HEADER = re.compile(r"\bStr\w*+\s++Dex\w*+\s++Con\w*+(?:\s++Int\w*+\s++Wis\w*+\s++Cha\w*+)?", re.IGNORECASE)
_BONUS = r"[-+]? ?\d{1,2}(?!\d)"
_SCORE = rf"(?P<score>[-+]?\d{{1,2}})(?!\w)(?:(?:\s*+\(\s?|(?<![-+]\d)\s++(?=[-+]))(?P<modifier>{_BONUS}))?"
_SCORE_ROW = rf"(?P<score>\d{{1,2}})\s++(?P<modifier>{_BONUS})\s++(?P<save>{_BONUS})"
_LONGEST_BLOCK, _LONGEST_ACTION = 20_000, 2000


def read_stat_blocks(text: str) -> list[StatBlock]:
    paste = Paste(mended(text))
    text = paste.text
    openers = {kind.end(): kind for kind in _KIND.finditer(text)}
    openers |= {ac.start(): ac for ac in _ARMOR.finditer(text) if ac.start() not in openers}
    found = sorted(openers.values(), key=lambda each: each.start())
    check_count(len(found))
    heads = [_head(text, opener.start()) for opener in found]
    blocks = []
    for opener, (name, start), end in zip(
        found, heads, [*(at for _, at in heads[1:]), len(text)], strict=False
    ):
        draft = Draft(name, paste.line_at(start))
        _take_size(opener, draft)
        _read(text[opener.start() : min(end, opener.start() + _LONGEST_BLOCK)], draft)
        blocks.append(draft.finished())
    return blocks


def _head(text: str, below: int) -> tuple[str, int]:
    """The name, and where it is."""
    above = max(0, below - 300)
    for line in reversed(list(re.finditer(r".+", text[above:below]))[-4:]):
        name = line[0].strip(" \t,:-—")
        if (
            name
            and is_a_title(name)
            and not re.match(rf"(?:{_SIZE}) \w+.*,|{_SECTION}$|(?:Legacy|Source)\b", name)
        ):
            return name_from(name), above + line.start()
    return "", below


def _take_size(opener: re.Match[str], draft: Draft) -> None:
    if opener.re is not _KIND:
        draft.assumed.append("No size was found, so it is Medium.")
        return
    draft.stats["size"] = opener["size"].lower()
    if opener["other"]:
        draft.assumed.append(f"It is {opener['size']}{opener['other']}, and is taken to be {opener['size']}.")


def _read(text: str, draft: Draft) -> None:
    titles = list(_titles(text))
    top = text[: titles[0].start()] if titles else text[:3000]
    labels = list(_LABEL.finditer(top))
    entries: dict[str, str] = {}
    for label, end in zip(labels, [*(each.start() for each in labels[1:]), len(top)], strict=False):
        name = flat(label[1]).lower()
        entries.setdefault(_SAME.get(name, name), top[label.end() : end].strip())
    _take_abilities(top, draft)
    _take_figures(entries, draft)
    ends = [*(each.start() for each in titles[1:]), len(text)]
    actions = [
        Action(flat(title["name"]), flat(text[title.end() : min(end, title.end() + _LONGEST_ACTION)]))
        for title, end in zip(titles, ends, strict=False)
        if title["name"]
    ]
    take_actions(actions, draft)
    if len(ATTACK.findall(text)) > sum(
        bool(ATTACK.search(text)) for name, text in actions if name != "Multiattack"
    ):
        draft.refuse(
            "One of its attacks has no name. Begin its line with one, in capitals and with a full stop."
        )


def _titles(text: str) -> Iterator[re.Match[str]]:
    """A wrapped line that begins with a capital and a stop is a title only if the line above had ended."""
    last = re.search(r"\b(?:Challenge|CHALLENGE|CR)\b:?\s", text[:3000])
    figures_end = last.end() if last and not ATTACK.search(text, 0, last.start()) else 0
    for title in _TITLE.finditer(text, figures_end):
        above = text[max(0, title.start() - 20) : title.start()]
        has_ended = re.search(rf"(?:[.)\d—-]|{_SECTION})\s$", above)
        if (
            not title["name"]
            or ATTACK.match(text, title.end())
            or (has_ended and not _LABEL.match(title["name"]))
        ):
            yield title


def _take_figures(entries: dict[str, str], draft: Draft) -> None:
    draft.take("ac", "Armor Class", entries.get("ac"), r"\d{1,2}")
    if re.search(r"\d", entries.get("ac", "").partition("\n")[0][2:]):
        draft.assumed.append(
            f"Its Armor Class is {flat(entries['ac'])[:60]!r}, and the first figure is taken."
        )
    draft.take("hp", "Hit Points", entries.get("hp"), r"\d{1,4}")
    draft.take_speed(flat(entries.get("speed", "")))
    if "initiative" in entries:
        draft.take("initiative", "Initiative", entries["initiative"], rf"{SIGNED}|0")
    listed = f"{entries.get('saving throws', '')} {entries.get('skills', '')}"
    for name, bonus in re.findall(rf"\b(str|dex|athletics|acrobatics)\w*:?\s?({SIGNED})", listed.lower()):
        draft.stats[BONUSES[name]] = figure(bonus)
    take_immunities(flat(entries.get("condition immunities") or entries.get("immunities", "")), draft)
    if bonus := re.match(r"\+?(\d)(?!\d)", entries.get("pb", "")):
        draft.stats["proficiency"] = int(bonus[1])
    elif challenge := re.match(r"\d{1,2}(?!\d)", entries.get("cr", "")):
        draft.stats["proficiency"] = proficiency_at(int(challenge[0]))
    else:
        draft.assumed.append("It gives no Challenge or Proficiency Bonus, so the default applies.")


def _take_abilities(top: str, draft: Draft) -> None:
    """Under a row of headings, or each after its own, which in 2024 has the modifier and the save too."""
    if header := _HEADER.search(top):
        below = top[header.end() :]
        scores = list(re.finditer(_SCORE, below[:200]))[:2]
        if saves := re.search(rf"\b(?i:Saves?)\s++({_BONUS})\s++({_BONUS})", below[:300]):
            draft.stats |= {"strength_save": figure(saves[1]), "dexterity_save": figure(saves[2])}
    else:
        lines = re.sub(r"(?i:Saving\sThrows|Saves)\b.*", "", top)
        labels = [
            re.search(rf"\b{each}\b:?\s*+(?=[-+]?\d)", lines, re.IGNORECASE)
            for each in ("S ?tr(?:ength)?", "D ?ex(?:terity)?")
        ]
        after = [lines[label.end() :] for label in labels if label]
        scores = [found for each in after if (found := re.match(_SCORE_ROW, each) or re.match(_SCORE, each))]
    if len(scores) < 2 or scores[0]["score"].isdecimal() != scores[1]["score"].isdecimal():
        draft.refuse("Its Strength and Dexterity were not found. Write them like STR 18 (+4).")
    for stat, found in zip(("strength", "dexterity"), scores, strict=False):
        _take_ability(stat, found.groupdict(), draft)


def _take_ability(stat: str, given: dict[str, str], draft: Draft) -> None:
    score = figure(given["score"])
    if given["score"][0] in "+-":
        draft.assumed.append(
            f"Its {stat.title()} is a modifier, {score:+}, which is a score of {score_of(score)}."
        )
        score = score_of(score)
    elif given["modifier"] and figure(given["modifier"]) != modifier(score):
        draft.refuse(
            f"{stat.title()} is {score}, whose modifier is not {given['modifier']}. Correct one of them."
        )
    draft.stats[stat] = score
    save = given.get("save")
    if save and save[0] not in "+-" and figure(save) == -modifier(score):
        draft.assumed.append(f"Its {stat.title()} save has lost its minus sign.")
    elif save and figure(save) != modifier(score):
        draft.stats[f"{stat}_save"] = figure(save)

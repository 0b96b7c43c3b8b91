"""A creature's attacks, and the holds that they take, from the sentences that describe its actions."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from tussle.engine.api import Fields
from tussle.engine.rulesets.d20.stat_text import (
    COUNTS,
    DICE,
    SIGNED,
    Draft,
    add_attack,
    figure,
    formula,
    stem,
)

ATTACK = re.compile(
    r"(?P<how>Melee\sor\sRanged|Melee|Ranged)\s(?:(?:Weapon|Spell)\s)?Attack(?:\sRoll)?\s?(?::|\.(?=\s?[-+]\d))",
    re.IGNORECASE,
)

_SIZE = "tiny|small|medium|large|huge|gargantuan"
_COUNT = rf"(\d{{1,2}}|{'|'.join(COUNTS)})"
_AMOUNT = rf"(?:(?:\d{{1,3}} ?)?\(({DICE})\)|({DICE})|(\d{{1,3}}))(?: [a-z]+,?){{0,4}}? damage"
_HIT = re.compile(rf"(?:\bHit ?[:.] ?|(?:ft|feet|target|creature)\. ){_AMOUNT}", re.IGNORECASE)
_MORE = re.compile(
    rf"(?:(?:,? | ?— ?)or \d[^,.—]{{0,120}})?(?:,? | ?— ?)(?:plus|and) {_AMOUNT}"
    r"(?! (?:if|when|while|against|to|at|on|unless|for)\b)",
    re.IGNORECASE,
)
_ESCAPE = re.compile(r"\bescape DC:? ?(\d{1,2})(?!\w)|\bDC (\d{1,2}) to escape", re.IGNORECASE)
_GRAPPLED = re.compile(
    r"\b(?:is|be|becomes?|are|and)(?: also)? grappled(?! by)|"
    r"\b(?:has|have|gains?) the grappled\b|\bgrapples? (?:the target|it)\b",
    re.IGNORECASE,
)
_NOT_AT_ONCE = re.compile(
    r"saving throw|\bsave\b|\bcheck\b|\bcritical\b|\badvantage\b|\bmoved?\b|\bboth\b|\balready hit",
    re.IGNORECASE,
)
_LARGEST = re.compile(
    rf"\b({_SIZE})(?: size)?(?: creature)? or smaller|no larger than ({_SIZE})", re.IGNORECASE
)
_SEVERAL = re.compile(
    rf"has {_COUNT} [\w -]{{1,30}}, each of which can grapple|(?:from|by|with) one of (?:its )?{_COUNT}\b|"
    rf"doesn't (?:already )?have {_COUNT} other|(?:grapple|hold|smother) (?:only |up to |no more than ){_COUNT}\b",
    re.IGNORECASE,
)
_ONE = re.compile(
    r"can(?:'t|not) (?![^.]{0,60}\bsame\b)[^.]{0,60}(?:another|other) (?:target|creature)|"
    r"only (?:against )?the grappled|"
    r"isn't already (?:grappl|constrict)|from (?:both|all)\b|"
    r"can't (?:use|make) (?:this|its|that) [\w ]{1,30}(?:\.|$| until)",
    re.IGNORECASE,
)
_SAVE = re.compile(
    r"\bDC (\d{1,2}) (Strength|Dexterity) saving throw|\b(Strength|Dexterity) Saving Throw: DC (\d{1,2})\b",
    re.IGNORECASE,
)
_MOST_ATTACKS = 30


class Action(NamedTuple):
    """A trait counts as one too."""

    name: str
    text: str


def take_actions(actions: Sequence[Action], draft: Draft) -> None:
    actions = [Action(name, text.replace("’", "'")) for name, text in actions]
    attacks: list[Fields] = []
    for action in actions:
        for attack in _attacks(action, actions, draft) if len(attacks) < _MOST_ATTACKS else ():
            add_attack(attacks, attack)
    for action in actions:
        hold = None if ATTACK.search(action.text) else _hold(action.text)
        if hold and "escape_dc" in hold and not _joins_an_attack(action, hold, actions, attacks, draft):
            _take_power(action, hold, draft)
    if attacks:
        draft.stats["attacks"] = attacks[:_MOST_ATTACKS]


def _attacks(action: Action, actions: Sequence[Action], draft: Draft) -> list[Fields]:
    name, text = action
    opening = ATTACK.search(text)
    bonus = opening and re.match(rf" ?({SIGNED})(?!\w)", text[opening.end() :])
    if not (opening and bonus):
        if opening or not _ESCAPE.search(text):
            draft.left_out.append(f"the attack {name}, which has no bonus" if opening else name)
        return []
    text = text[opening.end() :]
    attack: Fields = {"name": name, "bonus": figure(bonus[1])}
    if damage := _damage(text):
        attack["damage"] = damage
    elif re.search(r"\bHit ?: ?\d", text):
        draft.refuse(f"The damage of {name} cannot be read. Write it like Hit: 10 (2d6 + 3) slashing damage.")
    if opening["how"].lower() == "ranged":
        attack["ranged"] = True
    if (hold := _hold(text)) is None:
        if len(re.findall(r"\bdamage\b", text)) > max(1, damage.count("d")) or "saving throw" in text.lower():
            draft.left_out.append(f"the rest of {name}")
        return [attack]
    if _NOT_AT_ONCE.search(_grappling_sentence(text).partition("rappl")[0]) or _follows_a_save(text):
        _take_power(action, hold, draft)
        return [attack]
    attack["grapples"] = _with_limbs(hold, name, actions)
    if not re.search(r"instead of (?:dealing )?damage", text, re.IGNORECASE):
        return [attack]
    return [_without(attack, "grapples"), _without(attack, "damage") | {"name": f"{name} (grapple)"}]


def _without(attack: Fields, field: str) -> Fields:
    return {key: value for key, value in attack.items() if key != field}


def _damage(text: str) -> str:
    """With what is always added to it, and without what depends on a save or a circumstance."""
    parts, found = [], _HIT.search(text)
    while found:
        parts.append(found[1] or found[2] or found[3])
        found = _MORE.match(text, found.end())
    return formula(*parts)


def _grappling_sentence(text: str) -> str:
    """From the start of the sentence in which it takes hold."""
    found = _ESCAPE.search(text) or _GRAPPLED.search(text)
    return (
        text[max(text.rfind(". ", 0, found.start()), text.rfind("Hit:", 0, found.start()), 0) :]
        if found
        else ""
    )


def _follows_a_save(text: str) -> bool:
    return bool(re.match(r"\W*(?:Failure|On a fail|If (?:it|the target) fails)", _grappling_sentence(text)))


def _hold(text: str) -> Fields | None:
    if not (rest := _grappling_sentence(text)) or "grappl" not in text.lower():
        return None
    sentence, *later = rest.removeprefix(". ").split(". ")
    escape, several = _ESCAPE.search(text), _SEVERAL.search(rest)
    largest = _LARGEST.search(sentence) or _LARGEST.search(text.partition("Hit:")[0].partition(rest)[0])
    about_the_hold = " ".join([sentence, *(each for each in later[:2] if "grapple" in each.lower())])
    count = several and next(each for each in several.groups() if each).lower()
    hold = {
        "escape_dc": escape and int(escape[1] or escape[2]),
        "restrains": "restrained" in about_the_hold.lower().partition("swallow")[0],
        "largest": largest and (largest[1] or largest[2]).lower(),
        "at_most": COUNTS.get(count) or int(count) if count else _ONE.search(rest) and 1,
    }
    return {key: value for key, value in hold.items() if value}


def _with_limbs(hold: Fields, name: str, actions: Sequence[Action]) -> Fields:
    """A trait may say how many tendrils there are."""
    limbs = re.compile(rf"can have up to {_COUNT} {re.escape(stem(name))}s at a time")
    found = next(filter(None, (limbs.search(each.text) for each in actions)), None)
    return (
        {**hold, "at_most": COUNTS.get(found[1]) or int(found[1])}
        if found and "at_most" not in hold
        else hold
    )


def _joins_an_attack(
    power: Action, hold: Fields, actions: Sequence[Action], attacks: list[Fields], draft: Draft
) -> bool:
    """One that follows from a hit is another form of that attack."""
    title = power.name.partition(" (")[0]
    invoking = [each.name for each in actions if f"subjected to its {title}" in each.text]
    for attack in attacks:
        is_repeated = (
            "both attacks hit" in power.text and f"two {stem(attack['name'])} attacks" in power.text.lower()
        )
        if is_repeated or attack["name"] in invoking:
            name = f"{attack['name']} ({'second hit' if is_repeated else title})"
            add_attack(attacks, attack | {"name": name, "grapples": hold})
            draft.assumed.append(f"The grapple of {title} is the attack {name}.")
            return True
    return False


def _take_power(power: Action, hold: Fields, draft: Draft) -> None:
    """The first that a Strength or Dexterity save avoids is kept. Of any other, the GM is told."""
    name, text = power
    saves = _SAVE.findall(text.partition("scape DC")[0])
    if len(saves) != 1 or "escape_dc" not in hold or "power" in draft.stats:
        figures = [f"{key}={str(hold[key]).lower()}" for key in ("escape_dc", "restrains") if key in hold]
        draft.assumed.append(
            f"{name} does not grapple by a hit alone. For its hold, send {' '.join(['grapple', *figures])}."
        )
        return
    dc, ability = sorted(filter(None, saves[0]))
    draft.stats["power"] = _without(hold, "at_most") | {"save_dc": int(dc), "save_with": ability.lower()}
    draft.assumed.append(f"Its grapple is {name}: the save and the hold, with the rest left to you.")

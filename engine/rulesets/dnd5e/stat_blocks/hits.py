"""How an attack's paragraph begins, and the bonus and the damage that it gives."""

import re
from typing import NamedTuple

from tussle.engine.rulesets.d20.stat_text.figures import DICE, SIGNED, figure, formula

_HOW = r"(?:Melee\sor\sRanged|Melee|Ranged)"
ATTACK = re.compile(
    rf"(?i:{_HOW}\s(?:(?:Weapon|Spell|Power|Magical|Natural|Unarmed)\s){{0,2}}Attack(?:\s(?:Roll|Weapon|Spell))?"
    r"\s?(?::|[.,—]?(?=\s?[-+]\d)))"
)
IN_BRIEF = (
    rf"(?:(?:{_HOW}(?:\s(?:Weapon|Spell))?|(?:Weapon\s|Spell\s)?Attack(?:\sRoll|\sBonus)?|To\sHit)[:,]?\s(?=[-+]\d)|"
    rf"(?={SIGNED}\s(?:to\s)?hit\b(?!\swith)|[-+]\d{{1,2}},?\s\(?\d{{1,2}}d\d))"
)
"""As notes have it: `+5 to hit, 2d6+3 piercing`."""

_OPENING = re.compile(IN_BRIEF, re.IGNORECASE)
_BONUS = re.compile(rf" ?({SIGNED}|\d{{1,2}}(?= to hit))(?!(?!to hit)\w| ?(?:\+|plus\b))")
_TYPE = r"(?:acid|bludg\w*+|cold|fire|force|lightning|necrotic|pierc\w*+|poison|psychic|radiant|slash\w*+|thunder)"
_AMOUNT = (
    rf"(?>(?:\+?\d{{1,3}} ?)?\( ?(?:or )?({DICE}) ?\)|(?:\d{{1,3}} )?({DICE})(?: \(\d{{1,3}}\))?|(\d{{1,3}})(?= [a-z]))"
    rf"(?>(?: (?!plus |and [\dt])[a-z]+,?){{0,4}}?(?: \([a-z ]{{1,40}}\))? ?(?:d[am]{{2,4}}ge|dmg)|"
    rf"(?: magical)? {_TYPE}\b|(?=[.,;)]|$))"
)
_FIRST = re.compile(rf"(?:(?:the (?:target|creature)|it) takes |deals )?\(??{_AMOUNT}", re.IGNORECASE)
_MORE = re.compile(
    r"(?:(?:,? | ?— ?)or \d[^,.—]{0,120}| \([^()]{0,20}\d{1,2}d\d[^()]{0,60}\))?(?:,? | ?— ?)(?:plus|and|[+&]) ?"
    rf"(?:an (?:extra|additional) )?{_AMOUNT}"
    r"(?!, (?:if|when|while|unless) [^.,]{0,80}(?:\.|$)| \(\d/|"
    r"[,;]? \(?(?:or )?(?:half|halved)\b[^.]{0,80}\b(?:sav|succe|DC)|"
    r" \(?(?:if|when|while|against|vs|to|at|on|unless|for|from|each|every|per|DC|half|save|once|in)\b)",
    re.IGNORECASE,
)
_HIT = re.compile(r"(?<!to )\b(?:Hit(?: or Miss)? ?[:.,]++|Hit(?= \d)|Damage:) ?", re.IGNORECASE)
_AIM = re.compile(
    r"(?:(?:(?<=reach )|(?<=range ))\d{1,4}(?:/\d{1,4})?(?=,)|"
    r"\d{1,4}(?: ?(?:ft\.?)? ?/ ?\d{1,4})?[ -]?(?:ft\b|feet\b|foot\b|')|\d (?:target|creature)|\([^()]{0,80}\)(?=,)|"
    r"(?!\(\d|\b(?:DC|save|saving|if|until|takes?)\b|grappled \()\D)*+",
    re.IGNORECASE,
)


class Hit(NamedTuple):
    bonus: int | None
    is_ranged: bool | None
    """None if it says neither."""
    aim: str
    """Its reach and its target."""
    parts: list[re.Match[str]]
    """Its damage and what is always added to it, without what depends on a save or a circumstance."""
    rest: str

    def damage(self, *, but: str | None = None) -> str:
        """`but` is a type of damage to leave out."""
        kept = (each for each in self.parts if not but or but.lower() not in each[0].lower())
        return formula(*(each[1] or each[2] or each[3] for each in kept))


def attack_opening(text: str) -> re.Match[str] | None:
    return ATTACK.search(text) or _OPENING.match(text)


def hit_in(text: str) -> Hit | None:
    if not (opening := attack_opening(text)):
        return None
    bonus = _BONUS.match(text, opening.end())
    text = text[(bonus or opening).end() :]
    at = _end_of_aim(text)
    aim, rest = text[:at], text[at:]
    parts, found = [], _FIRST.match(rest)
    while found:
        parts.append(found)
        rest = rest[found.end() :]
        found = _MORE.match(rest)
    how = f"{opening[0]} {aim}".lower()
    is_ranged = "range" in how and "melee" not in how and (opening.re is ATTACK or "reach" not in how)
    says_which = is_ranged or "melee" in how or "reach" in how
    return Hit(figure(bonus[1]) if bonus else None, is_ranged if says_which else None, aim, parts, rest)


def _end_of_aim(text: str) -> int:
    """At `Hit:`, or at the first damage if nothing announces it."""
    aim, hit = _AIM.match(text), _HIT.search(text[:300])
    at = aim.end() if aim else 0
    damage = _FIRST.match(text, at)
    if hit and not (damage and damage.end() <= hit.start()):
        return hit.end()
    return at if damage or text[at : at + 1].isdecimal() else 0

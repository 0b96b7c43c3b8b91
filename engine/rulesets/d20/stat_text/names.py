"""A creature's name, from the line above its block."""

import re

_BEFORE_A_NAME = re.compile(r"^(?:(?:\d{1,3}[.)]|(?i:Name|Monster|Creature|NPC):) |SRD:)(?=\w)")
_ORNAMENTS = re.compile(r"^[^\w(]{2,30}+([^\W_].*[\w)])[^\w)]{2,30}+$")
_CHALLENGE = r"(?i:CR|XP|Challenge):? \d|CR$|CR\d[\d/]*+(?! \w)"
_SOURCE = r"3pp|[\d.]{1,3}e Creature|[^()]{1,60}, pg?\. ?\d{1,3}"
_SET_OFF = r"(?:,| [-—])?\s| [(\[](?:[^()]{0,40}\b)?"
_AFTER_A_NAME = re.compile(rf"(?:{_SET_OFF})(?:{_CHALLENGE}).*| \((?:{_SOURCE})\)$| [-—]$")
_IN_SMALL_CAPITALS = re.compile(r"^[a-z]++[A-Z]|\b[a-z]++[A-Z]++\b")
_INITIALS_APART = re.compile(r"(?:[A-Z] [A-Z]{2,}+ ?|OF |THE )++|(?:[A-Z] [a-z]{3,}+ ?|of |the ){2,}+")
_CLOSES_A_BRACKET = re.compile(r"[^()]{1,60}\)")
_GOES_ON = re.compile(r"(?:of|OF|the|in|from) |\([A-Z]")
_ANY_BLOCK = r"(?:(?:D&D|5e|Combat|Custom|Basic|Core|Base|Game|Quick|Full|Monster|Creature|NPC) )*+"
ANY_BLOCKS_HEADING = re.compile(
    rf"^{_ANY_BLOCK}(?:Stat ?block|Stats|Statistics|Details|Attributes|Overview)(?:$|:| \(.*| [-—] )|"
    r"(?: [-—])? \(?Stat ?block\)?$",
    re.IGNORECASE,
)
SMALL_WORDS = {"a", "an", "and", "in", "of", "on", "or", "that", "the", "to", "with", "from", "form", "only"}


def is_a_title(line: str) -> bool:
    words = re.sub(r"\([^()]*\)", "", line).split()
    is_capital = all(not word[0].islower() or word in SMALL_WORDS for word in words)
    has_letters = any(map(str.isalpha, line))
    return (
        0 < len(words) <= 8
        and is_capital
        and has_letters
        and words[0][0].isalnum()
        and line[-1] not in ".:;,"
    )


def runs_on(line: str, below: str) -> bool:
    """Whether a heading was plainly wrapped here, as in `Warden of the`, `Fen`."""
    if "\t" in line or not is_a_title(line.removesuffix(",")):
        return False
    if line.count("(") > line.count(")"):
        return bool(_CLOSES_A_BRACKET.match(below.partition("\t")[0]))
    last = line.split()[-1]
    is_open = last.endswith(",") or last.lower() in ("of", "the", "and") or _GOES_ON.match(below)
    return bool(is_open) and is_a_title(name_in(below).lstrip("(")) and not re.search(r"[\d:]", line)


def name_in(line: str) -> str:
    """Without its ornaments, its number, its Challenge, or where it is from."""
    return _AFTER_A_NAME.sub("", _BEFORE_A_NAME.sub("", _ORNAMENTS.sub(r"\1", line[:300])))


def name_from(line: str) -> str:
    """Books print names in capitals, or in small capitals, which a PDF gives as `oWlBear` or `O WLBEAR`."""
    name = name_in(" ".join(line.split()))
    if _INITIALS_APART.fullmatch(name):
        name = re.sub(r"\b([A-Z]) ", r"\1", name)
    if name.isupper() or _IN_SMALL_CAPITALS.search(name):
        return re.sub(r"[^\W\d][\w'’]*", lambda word: word[0].capitalize(), name)
    return name

"""Cuts a dice roller's line into dice, numbers, faces in brackets and signs, and leaves its trimmings out."""

import re
import unicodedata
from collections.abc import Iterator
from typing import Literal, NamedTuple

from tussle.engine.dice.faces import MisreadError
from tussle.engine.validation.field_types import LARGEST
from tussle.events.dice import Dice, Keep

_PLAIN = str.maketrans("−–＞—", "--→|")
_TRIMMINGS = re.compile(
    r"""
    </?[a-z][^<>]*+> | <[@\#:][^<>]*+> | https?://\S++              # Tags, mentions and links.
    | (?<![\w+-])\d{1,4}([/.-])\d{1,2}\1\d{4}\b | \b\d{4}-\d\d-\d\d\b  # Dates and times.
    | (?:^|(?<=\[)|(?<=\bat\ ))\d{1,2}:\d\d(?::\d\d)?(?=\]|\s*+[^\W\d]) | \b\d{1,2}:\d\d(?::\d\d)?\ ?[ap]m\b
    | \#\d++
    """,
    re.VERBOSE,
)
_MULTIPLIES = re.compile(r"[\d)\]] ?[*/×÷^] ?[\d(]|\bx ?\d|\d\.\d|\d_\d|\d ?%|\bhal(?:f|ved)\b|\bdoubled\b")
_STRUCK = re.compile(r"~~[*_]*+(\d++)[*_]*+~~|((?:\d\u0336)++)|(?<=[\s,(\[])(\d++)d(?=[,)\]])")
_MARKUP = re.compile(r"[*`_~\u0336]")
_OTHER_FIGURES = re.compile(
    r"\b(?:vs|versus|against|dc|ac|cmd|tn|dn|target|difficulty|step|round)\b[\s.:]*+\d++(?![d\d])"
    r"|\b\d++ (?:extra )?(?:success(?:es)?|raises?)\b"
    r"|^[^\d(\[]*[^\W\d](?<!total)(?<!result) \d++(?=\s*+(?::|rolls\b|rolled\b|request\b))"  # Goblin 2 rolls
)
_TARGET = re.compile(r"(?:[<>]=|[≤≥]) ?\d++")
_TOKEN = re.compile(
    r"""
    (?P<dice>(?<!\w)\d*+d\d++(?:[a-z!]++(?:[<>]?\d++)?|[<>]\d++)*+)
    | nat(?:ural)?\ ?(?P<natural>\d++)
    | (?P<group>[(\[{][\s!]*+-?\d[\d\s+,;!]*+[)\]}])
    | (?P<label>[(\[][^()\[\]]*+[)\]])
    | (?P<number>\d++(?!\w))
    | (?P<sign>[-+](?:\s*+[-+])?)
    | (?P<comma>[,;])
    | (?P<word>\w++(?:['’-][^\W\d]\w*+)*+)
    | (?P<apart>=>|->|<-|[=:|<>\n\u2190-\u21ff\u2794-\u27ff])
    """,
    re.VERBOSE,
)
_HOLDS_A_ROLL = re.compile(
    r"(?<!\w)\d*+d\d|^.[^a-z]*+$|^.\s*+\d++\s*+[-+]|^\(\s*+[-+]|\b(?:nat|natural|total|result)\b"
)
_NOTATION = re.compile(r"([a-z]++|!++|(?=[<>]))([<>]?)(\d*+)")
_KEEPS: dict[str, Keep] = {"k": "highest", "kh": "highest", "h": "highest", "kl": "lowest", "l": "lowest"}
_DROPS: dict[str, Keep] = {"d": "highest", "dl": "highest", "dh": "lowest"}
_EXPLODES = ("!", "!!", "e", "x", "ie", "o")
_CHANGES_NO_FIGURE = ("cs", "cf", "s", "sa", "sd", "ns")


class Token(NamedTuple):
    kind: Literal["dice", "group", "number", "sign", "comma", "word", "apart"]
    numbers: tuple[int, ...] = ()
    """For a sign, 1 or -1."""
    dice: Dice = Dice()
    word: str = ""


class Tokens(NamedTuple):
    tokens: list[Token]
    struck: tuple[int, ...]
    """The faces that are marked as not counting."""
    has_target: bool
    """As in `5d10>=8`, whose total may be a count of successes."""


def tokens_in(text: str) -> Tokens:
    plain = unicodedata.normalize("NFKC", text.translate(_PLAIN)).lower()
    plain = _TRIMMINGS.sub(" ", plain.replace("&gt;", ">").replace("&lt;", "<"))
    if _MULTIPLIES.search(plain):
        raise MisreadError("only whole numbers that are added up can be read")
    unclosed = any(plain.count(left) != plain.count(right) for left, right in ("()", "[]", "{}"))
    if unclosed or plain.rstrip(" \n*`_!").endswith(("+", "-", "=")):
        raise MisreadError("it seems to be cut short")
    struck = tuple(_number(_MARKUP.sub("", "".join(each))) for each in _STRUCK.findall(plain))
    plain = _STRUCK.sub(lambda match: " " + "".join(match.groups("")).replace("\u0336", "") + " ", plain)
    plain, targets = _TARGET.subn(" ", _OTHER_FIGURES.sub(" | ", _MARKUP.sub(" ", plain)))
    return Tokens(list(_tokens(plain)), struck, bool(targets))


def _tokens(plain: str) -> Iterator[Token]:
    for match in _TOKEN.finditer(plain):
        found = match[0]
        match match.lastgroup:
            case "dice":
                yield Token("dice", dice=_dice(found))
            case "natural":
                yield from (Token("apart"), Token("group", (_number(match["natural"]),)), Token("apart"))
            case "group":
                yield Token("group", tuple(map(_number, re.findall(r"-?\d+", found))))
            case "label" if _HOLDS_A_ROLL.search(found):
                yield from _tokens(found[1:-1])
            case "number":
                yield Token("number", (_number(found),))
            case "sign":
                yield Token("sign", (-1 if found.count("-") == 1 else 1,))
            case "comma":
                yield Token("comma")
            case "word":
                yield Token("word", word=found)
            case "apart":
                yield Token("apart")


def _number(digits: str) -> int:
    if len(digits) > 9 or abs(int(digits)) > LARGEST:
        raise MisreadError(f"its numbers can be at most {LARGEST:,}")
    return int(digits)


def _dice(written: str) -> Dice:
    count, sides, notation = re.split(r"^(\d*)d(\d+)", written)[1:]
    dice = Dice.of(_number(count or "1"), _number(sides))
    if not dice.count or int(sides) < 2:
        raise MisreadError(f"{written} is not dice")
    for name, sign, digits in _NOTATION.findall(notation):
        number = _number(digits) if digits else None
        if name in _KEEPS and not sign and number in (None, 1):
            dice = dice.keeping(_KEEPS[name])
        elif name in _DROPS and not sign and (number or 1) == dice.count - 1:
            dice = dice.keeping(_DROPS[name])
        elif name not in _CHANGES_NO_FIGURE and not (name in _EXPLODES and number in (None, int(sides))):
            raise MisreadError(f"{written} is rolled in a way that no game here calls for")
    return dice

"""Creatures as the books and blogs print them: attributes as Steps, and attacks on a line of their own."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import groupby

from tussle.engine.api import Fields, InvalidError, StatBlock, listed
from tussle.engine.rulesets.earthdawn.headings import ATTRIBUTES
from tussle.engine.rulesets.earthdawn.stat_lines import NOTHING, Entry, Line, lines_of

_OPENERS = {"challenge", "dexterity", "physical_defense", "mystic_defense", *ATTRIBUTES.values()}
_FIGURE = re.compile(
    r"(?:Step )?(\d{1,7})\.?(?:\s*+/\s*+\d*d\d[\dd+-]*+)?(?P<rest>\s*+[(\[].*|\s.*)?", re.IGNORECASE
)
_ATTACK = re.compile(
    r"(?P<name>[^\W\d][^:;,()]{0,40}?(?:\([^()]{1,20}\))?)\s*+[:\s]\s*+(?P<step>\d{1,7})"
    r"\s*+(?:\(\s*+(?P<damage>\d{1,7})?[^()]{0,80}\)|(?=[,;.]|$))"
)
_POWER = re.compile(r"(?:^|[:,;]\s*+)(Resist Pain|Unarmed Combat)\s*+\((\d{1,7})\)", re.IGNORECASE)
_POWERS = {"resist pain": "resist_pain", "unarmed combat": "unarmed_step"}
_DESCRIPTION = re.compile(r"(?:An?|The|This|These|It) [a-z]")
_NO_NAME = re.compile(r":|\.$|\(\d+\)|\bCircle\b|^(?:Attributes|Statistics|Stats|Game Statistics)$|^[\W_]+$")


@dataclass
class _Block:
    name: str
    line: int
    figures: Fields = field(default_factory=dict)
    attacks: list[re.Match[str]] = field(default_factory=list)
    labels: dict[str, int] = field(default_factory=dict)
    unused: list[str] = field(default_factory=list)
    assumed: list[str] = field(default_factory=list)

    def take(self, entry: Entry, line: int) -> None:
        if entry.key in ("actions", "attacks"):
            self.take_attacks(entry.value.lstrip("0123456789"), line)
        elif not entry.key or entry.key == "challenge":
            self.unused.append(entry.label)
        elif entry.key in self.labels:
            raise InvalidError(
                f"Line {line}: {entry.label} was already given on line {self.labels[entry.key]}. "
                "Keep one or, if another creature begins, put its name on a line above it."
            )
        else:
            self.labels[entry.key] = line
            self._take_value(entry.key, entry, line)

    def take_attacks(self, text: str, line: int) -> None:
        self.attacks += _ATTACK.finditer(text)
        if re.search(r"\d", unread := _ATTACK.sub("", text).strip(" ,;.")):
            raise InvalidError(
                f"Line {line}: {unread[:60]!r} cannot be read as an attack. Write it like Bite: 11 (13)."
            )

    def _take_value(self, key: str, entry: Entry, line: int) -> None:
        figure = _FIGURE.fullmatch(entry.value)
        rest = (figure and figure["rest"]) or ""
        if re.fullmatch(NOTHING, entry.value, re.IGNORECASE):
            self.assumed.append(f"{entry.label} is {entry.value}, which is read as not given.")
        elif key == "name":
            self.name = entry.value
        elif key == "items":
            self.figures[key] = [item.strip() for item in re.split(r"[,;](?![^()]{0,80}\))", entry.value)]
            self.figures[key] = list(filter(None, self.figures[key]))
        elif not figure or (key != "movement" and _is_in_doubt(key, rest)):
            raise InvalidError(
                f"Line {line}: {entry.label} is {entry.value[:60]!r}. Give one whole number"
                f"{', the Step' if key.endswith('_step') else ''}, and a colon after each label."
            )
        else:
            self.figures[key] = int(figure[1])
            if rest:
                self.assumed.append(f"{entry.label} is read as {figure[1]}, without {rest.strip()[:60]!r}.")

    def finished(self) -> StatBlock:
        dexterity = self.figures.pop("dexterity", None)
        if "unarmed_step" in self.figures:
            self.unused += [attack["name"] for attack in self.attacks]
        elif self.attacks:
            self._choose_attack()
        elif dexterity:
            self.figures["unarmed_step"] = dexterity
            self.assumed.append(
                f"No attack is listed, so the Unarmed Step is the Dexterity Step, {dexterity}."
            )
        if not self.name:
            self.assumed.append("No name stands above this block.")
        if self.unused:
            self.assumed.append(f"Not used: {listed(dict.fromkeys(self.unused))}.")
        return StatBlock(self.name or "Creature", self.line, self.figures, self.assumed)

    def _choose_attack(self) -> None:
        attack = next((each for each in self.attacks if "unarmed" in each["name"].lower()), self.attacks[0])
        self.figures["unarmed_step"] = int(attack["step"])
        others = listed(f"{each['name']} {each['step']}" for each in self.attacks if each is not attack)
        self.assumed.append(
            f"The Unarmed Step is {attack['step']}, from {attack['name']}{f', not {others}' if others else ''}."
            + (f" To attack with it, give damage_step={attack['damage']}." if attack["damage"] else "")
        )


def _is_in_doubt(key: str, rest: str) -> bool:
    """`STR: 16 (7)` may be a value and its Step, and `7 Wound Threshold 10` has lost a colon."""
    aside = re.fullmatch(r"\s*+[(\[][^()]*+\)?", rest) and key not in (*ATTRIBUTES.values(), "dexterity")
    return not aside and bool(re.search(r"\d", rest))


def read_stat_blocks(text: str) -> list[StatBlock]:
    return [block.finished() for block in _blocks(text) if block.figures or block.attacks]


def _blocks(text: str) -> Iterator[_Block]:
    block = _Block("", 1)
    heading = None
    for has_stats, group in groupby(_with_attacks_marked(lines_of(text)), lambda line: bool(line.entries)):
        lines = list(group)
        if not has_stats:
            _take_powers(block, lines)
            heading = _heading(lines)
            continue
        awaits_stats = "name" in block.labels and not _OPENERS & block.labels.keys()
        if heading and not awaits_stats and any(_keys(line) & _OPENERS for line in lines):
            yield block
            block = _Block(heading.text, lines[0].number)
        for line in lines:
            if "name" in _keys(line) and block.labels.keys() & {"name", *_OPENERS}:
                yield block
                block = _Block("", line.number)
            for entry in line.entries:
                block.take(entry, line.number)
    yield block


def _with_attacks_marked(lines: Iterable[Line]) -> Iterator[Line]:
    """Attacks may run on below the Actions line."""
    go_on = False
    for line in lines:
        if go_on and _keys(line) <= {None, "unarmed_step"} and _is_attacks(line.text):
            yield line._replace(entries=[Entry("Attacks", "attacks", line.text)])
        else:
            go_on = bool(_keys(line) & {"actions", "attacks"})
            yield line


def _keys(line: Line) -> set[str | None]:
    return {entry.key for entry in line.entries}


def _take_powers(block: _Block, prose: list[Line]) -> None:
    for line in prose if block.labels else ():
        for power, rank in _POWER.findall(line.text):
            block.figures.setdefault(_POWERS[power.lower()], int(rank))


def _is_attacks(text: str) -> bool:
    return any(each["damage"] for each in _ATTACK.finditer(text)) and not _ATTACK.sub("", text).strip(" ,;.")


def _heading(prose: list[Line]) -> Line | None:
    """The nearest line that could be a name, unless it reads like a description and one above it does not."""
    names = [line for line in reversed(prose) if _is_a_name(line)]
    if len(names) > 1 and _DESCRIPTION.match(names[0].text) and not _DESCRIPTION.match(names[1].text):
        return names[1]
    return names[0] if names else None


def _is_a_name(line: Line) -> bool:
    return len(line.text.split()) <= 8 and not _NO_NAME.search(line.text)

"""What the entries of one stat block come to: attributes as Steps, and attacks on a line of their own."""

import re
from dataclasses import dataclass, field
from itertools import groupby
from statistics import median

from tussle.engine.api import Doubt, Fields, Reading, StatBlock, listed
from tussle.engine.rulesets.earthdawn.headings import ATTRIBUTES, step_beside_value, step_of
from tussle.engine.rulesets.earthdawn.printed_attacks import ATTACK, powers_in, saved_attacks
from tussle.engine.rulesets.earthdawn.stat_lines import NOTHING, Entry, Line

_ATTRIBUTES = ("dexterity", *ATTRIBUTES.values())
_FIGURE = re.compile(r"(?:Step )?(\d{1,7})\.?(?P<rest>\s*+[(\[].*|\s.*)?", re.IGNORECASE)
_TWO_FIGURES = re.compile(r"(\d{1,7})\s*+[(\[/]\s*+(?:Step )?(\d{1,7})\s*+[)\]]?", re.IGNORECASE)
_POWER = re.compile(r"(?:^|[:,;]\s*+)(Resist Pain|Unarmed Combat|Avoid Blow)\s*+\((\d{1,7})\)", re.IGNORECASE)
_POWERS = {"resist pain": "resist_pain", "unarmed combat": "unarmed_step", "avoid blow": "avoid_blow_step"}
_HIDDEN = dict.fromkeys(("yes", "y", "true", "x"), True) | dict.fromkeys(("no", "n", "false"), False)
_USUAL_VALUE, _RARE_STEP = 10, 13


@dataclass
class Block:
    name: str
    line: int
    figures: Fields = field(default_factory=dict)
    attacks: list[re.Match[str]] = field(default_factory=list)
    labels: dict[str, int] = field(default_factory=dict)
    fault: str = ""
    _own: Fields = field(default_factory=dict)
    _pairs: dict[str, tuple[str, int, int]] = field(default_factory=dict)
    _has_steps: bool = False
    _unused: list[str] = field(default_factory=list)
    _prose: list[int] = field(default_factory=list)
    _assumed: list[str] = field(default_factory=list)
    _doubts: list[Doubt] = field(default_factory=list)

    def take(self, entry: Entry, line: int) -> None:
        if entry.key in ("actions", "attacks"):
            self._take_attacks(entry.value.lstrip("0123456789"), line)
        elif entry.key == "powers":
            if not self._take_powers(entry.value):
                self._unused.append(entry.label)
        elif not entry.key or entry.key == "challenge":
            self._has_steps |= entry.key == "challenge"
            self._unused.append(entry.label)
        elif entry.key in self.labels:
            self._refuse(
                f"Line {line}: {entry.label} was already given on line {self.labels[entry.key]}. "
                "Keep one or, if another creature begins, put its name on a line above it."
            )
        else:
            self.labels[entry.key] = line
            self._take_value(entry.key, entry, line)

    def take_prose(self, prose: list[Line]) -> None:
        for line in prose:
            if not (self.labels and self._take_powers(line.text)):
                self._prose.append(line.number)

    def finished(self) -> StatBlock:
        self._settle_pairs()
        from_dexterity = "unarmed_step" not in self.figures and not self.attacks
        self._doubt_attributes(from_dexterity=from_dexterity)
        dexterity = self.figures.pop("dexterity", None)
        if self.attacks:
            self._save_attacks()
        elif dexterity and from_dexterity:
            self.figures["unarmed_step"] = dexterity
            self._assumed.append("No attack is listed, so the Unarmed Step is the Dexterity Step.")
        if not self.name:
            self._assumed.append("No name stands above this block.")
        left_out = [*self._unused, *_in_runs(self._prose)]
        name = self.name or "Creature"
        return StatBlock(
            name, self.line, self.figures, self._assumed, left_out, self._doubts, self.fault, **self._own
        )

    def _refuse(self, fault: str) -> None:
        self.fault = self.fault or fault

    def _take_powers(self, text: str) -> bool:
        ranked, named = _POWER.findall(text), powers_in(text)
        for power, rank in ranked:
            self.figures.setdefault(_POWERS[power.lower()], int(rank))
        if named:
            self.figures["powers"] = sorted({*self.figures.get("powers", ()), *named})
        return bool(ranked or named)

    def _take_attacks(self, text: str, line: int) -> None:
        self._take_powers("; ".join(re.findall(r"\([^()]*\)", text)))
        self.attacks += ATTACK.finditer(text)
        if re.search(r"\d", unread := ATTACK.sub("", text).strip(" ,;.")):
            self._refuse(
                f"Line {line}: {unread[:60]!r} cannot be read as an attack. Write it like Bite: 11 (13)."
            )

    def _take_value(self, key: str, entry: Entry, line: int) -> None:
        if re.fullmatch(NOTHING, entry.value, re.IGNORECASE):
            self._assumed.append(f"{entry.label} is {entry.value}, which is read as not given.")
        elif key == "name":
            self.name = entry.value
        elif key == "side":
            self._own[key] = entry.value
        elif key == "hidden" and entry.value.lower() in _HIDDEN:
            self._own[key] = _HIDDEN[entry.value.lower()]
        elif key == "hidden":
            self._refuse(f"Line {line}: {entry.label} is {entry.value[:60]!r}. Give yes or no.")
        elif key == "items":
            items = (item.strip() for item in re.split(r"[,;](?![^()]{0,80}\))", entry.value))
            self.figures[key] = list(filter(None, items))
        else:
            self._take_figure(key, entry, line)

    def _take_figure(self, key: str, entry: Entry, line: int) -> None:
        figure, two = _FIGURE.fullmatch(entry.value), _TWO_FIGURES.fullmatch(entry.value)
        rest = (figure and figure["rest"]) or ""
        if two and key in _ATTRIBUTES and (step := step_beside_value(int(two[1]), int(two[2]))):
            self.figures[key], self._has_steps = step, True
        elif two and key not in (*_ATTRIBUTES, "movement"):
            self.figures[key] = int(two[1])
            self._pairs[key] = (entry.label, int(two[1]), int(two[2]))
        elif not figure or (key != "movement" and _is_in_doubt(key, rest)):
            self._refuse(
                f"Line {line}: {entry.label} is {entry.value[:60]!r}. Give one whole number"
                f"{', the Step' if key.endswith('_step') else ''}, and a colon after each label."
            )
        elif key == "wounds" and int(figure[1]) > 1 and "wound_threshold" not in self.labels:
            taken, threshold = {key: int(figure[1])}, {"wound_threshold": int(figure[1])}
            readings = [
                Reading("threshold", "the Wound Threshold", threshold),
                Reading("taken", "Wounds already taken", taken),
            ]
            self._doubts.append(Doubt(key, f"What is {entry.label} {figure[1]}?", readings))
        else:
            self.figures[key] = int(figure[1])
            if rest:
                self._assumed.append(f"{entry.label} is read as {figure[1]}, without {rest.strip()[:60]!r}.")

    def _settle_pairs(self) -> None:
        """A talent is written as its rank and its Step, which is the rank plus the attribute's."""
        for key, (label, first, second) in self._pairs.items():
            if key in ("unarmed_step", "avoid_blow_step") and abs(first - second) == self.figures.get(
                "dexterity"
            ):
                self.figures[key] = max(first, second)
                self._assumed.append(f"{label} is rank {min(first, second)} and Step {max(first, second)}.")
            elif first != second:
                readings = [Reading(str(each), str(each), {key: each}) for each in (first, second)]
                self._doubts.append(Doubt(key, f"{label} has two figures. Which counts?", readings))

    def _doubt_attributes(self, *, from_dexterity: bool) -> None:
        """Books print Steps, but a character's sheet gives values, which are about twice as high."""
        given = {key: self.figures[key] for key in _ATTRIBUTES if key in self.figures}
        is_quick = "dexterity" in given and self.figures.get("initiative_step", 0) >= given["dexterity"]
        least = _USUAL_VALUE if len(given) > 1 else _RARE_STEP
        if not given or self._has_steps or is_quick or median(given.values()) < least:
            return
        steps = {key: step_of(value) for key, value in given.items()}
        if (dexterity := steps.pop("dexterity", None)) and from_dexterity:
            steps["unarmed_step"] = dexterity
        readings = [Reading("step", "Steps", {}), Reading("value", "values, where 16 is Step 7", steps)]
        question = f"Are the attributes ({listed(given.values())}) Steps or values?"
        self._doubts.append(Doubt("attributes", question, readings))

    def _save_attacks(self) -> None:
        attacks = self.figures["attacks"] = saved_attacks(self.attacks)
        self._assumed.append(
            "Its attacks are taken to be physical, and with no weapon large enough to hinder."
        )
        if "unarmed_step" not in self.figures:
            attack = next((each for each in attacks if "unarmed" in each["name"].lower()), attacks[0])
            self.figures["unarmed_step"] = attack["step"]
            self._assumed.append(f"The Unarmed Step is {attack['step']}, from {attack['name']}.")


def _is_in_doubt(key: str, rest: str) -> bool:
    """`STR: 16 (9)` is no value and its Step, and `7 Wound Threshold 10` has lost a colon."""
    aside = re.fullmatch(r"\s*+[(\[][^()]*+\)?", rest) and key not in _ATTRIBUTES
    return not aside and bool(re.search(r"\d", rest))


def _in_runs(numbers: list[int]) -> list[str]:
    grouped = groupby(enumerate(dict.fromkeys(numbers)), lambda pair: pair[1] - pair[0])
    runs = ([number for _, number in run] for _, run in grouped)
    return [f"lines {run[0]} to {run[-1]}" if len(run) > 1 else f"line {run[0]}" for run in runs]

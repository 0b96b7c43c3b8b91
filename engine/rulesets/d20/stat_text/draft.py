"""A creature as far as it has been read."""

import re
from dataclasses import dataclass, field

from tussle.engine.api import Doubt, Fields, StatBlock
from tussle.engine.rulesets.d20.stat_text.figures import (
    figure,
)

_FEET = r"(?:ft\b|feet\b|['’′])"
_SPEED = re.compile(rf"(?:\b(burrow|climb|fly|swim|jet)\w*+:? )?(\d{{1,4}}) ?{_FEET}", re.IGNORECASE)
_REACH = re.compile(rf"\breach:? \d++ ?{_FEET}|\d++ ?{_FEET}\.? reach(?!:? \d)", re.IGNORECASE)
_METRES = re.compile(r"(?<![\d.,])(\d{1,3}(?:[.,]\d{1,2})?) ?m(?:etres|eters)?\b")


@dataclass
class Draft:
    name: str
    line: int = 0
    stats: Fields = field(default_factory=dict)
    assumed: list[str] = field(default_factory=list)
    left_out: list[str] = field(default_factory=list)
    doubts: list[Doubt] = field(default_factory=list)
    fault: str = ""

    def refuse(self, fault: str) -> None:
        self.fault = self.fault or fault

    def take(self, stat: str, label: str, text: str | None, pattern: str) -> None:
        """The figure with which an entry begins. An entry that begins otherwise is refused."""
        if text is None:
            self.assumed.append(f"No {label} was found, so the default applies.")
        elif found := re.match(rf"({pattern})(?![\w/]|[.,]\d| ?\+| -?\d++(?!d\d))", text):
            self.stats[stat] = figure(found[1])
        else:
            self.refuse(f"{label} is {text[:40]!r}, and not one figure.")

    def take_speed(self, text: str | None) -> None:
        """On land, or else the first other way that it moves."""
        in_feet = _REACH.sub("", (text or "")[:200])
        if not _SPEED.search(in_feet):  # Metres beside feet only repeat them.
            in_feet = _METRES.sub(_as_feet, in_feet)
        in_feet = re.sub(r"^(?:[Ww]alk:? )?\d{1,4}(?=$|[,;]| STR)", r"\g<0> ft", in_feet)
        speeds = [(how.lower(), int(feet)) for how, feet in _SPEED.findall(in_feet)]
        if not speeds:
            self.assumed.append("No speed in feet was found, so the default applies.")
            return
        on_land = next((feet for how, feet in speeds if not how), 0)
        how, feet = ("", on_land) if on_land else next((each for each in speeds if all(each)), ("", 0))
        self.stats["speed"] = feet
        if how:
            self.assumed.append(f"It does not walk, so its speed is its {how} speed, {feet}.")

    def say_if_it_has_no_attack(self) -> None:
        if not self.stats.get("attacks"):
            self.assumed.append("No attack was found.")

    def finished(self) -> StatBlock:
        name = self.name[:200] or "Creature"
        unnamed = [] if self.name else ["No name stands above this block."]
        fault = self.fault and f"{name[:60]}: {self.fault}"
        return StatBlock(
            name, self.line, self.stats, self.assumed + unnamed, self.left_out, self.doubts, fault
        )


def _as_feet(metres: re.Match[str]) -> str:
    """Translations count a square of five feet as a metre and a half."""
    return f"{round(float(metres[1].replace(',', '.')) / 1.5) * 5} ft"


def add_attack(attacks: list[Fields], attack: Fields) -> None:
    """One that is listed again is passed over, and another of the same name is numbered."""
    if any(
        stem(each["name"]) == stem(attack["name"]) and each | {"name": attack["name"]} == attack
        for each in attacks
    ):
        return
    taken = {each["name"].casefold() for each in attacks}
    names = (f"{attack['name']} ({n})" if n > 1 else attack["name"] for n in range(1, len(taken) + 2))
    attacks.append(attack | {"name": next(name for name in names if name.casefold() not in taken)})


def stem(name: str) -> str:
    """The same for Claw, Claws and Claw (2)."""
    return re.sub(r" \(\d+\)$|(?:(?<=ch|sh|ss)es|(?<!s)s)\b", "", name.casefold().replace("hooves", "hoof"))

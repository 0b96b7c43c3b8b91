"""What was made of a file: its combatants, what was taken for granted, and what must be asked."""

from collections.abc import Callable, Mapping
from typing import NamedTuple

import msgspec

from tussle.adapters.formats.roster.answers import PICK
from tussle.adapters.formats.scenario.words import squashed
from tussle.engine.catalog.description import schema_of
from tussle.engine.play.set_up import Entrant
from tussle.engine.rules.ruleset import Ruleset
from tussle.engine.validation.carried import starting_stats
from tussle.engine.validation.checking import read
from tussle.engine.validation.refusals import InvalidError, unknown
from tussle.events.state import Fields
from tussle.projections.wording import field_in_words, fields_in_words, listed, spaced

_MOST_DEFAULTS_NAMED = 4


class Choice(msgspec.Struct, frozen=True):
    value: str
    label: str


class Question(msgspec.Struct, frozen=True):
    id: str
    question: str
    choices: list[Choice]
    several: bool = False
    """More than one may be chosen, in an answer each or parted by semicolons."""


class Found(NamedTuple):
    """A combatant in the file, whose figures are read only if they are picked."""

    name: str
    line: int
    enter: Callable[[str], None]
    """Takes the name under which they were picked, which no other in the file has."""


class Roster(msgspec.Struct, frozen=True, kw_only=True):
    combatants: list[Fields] = []
    """As in a scenario. There are none while a question is open."""
    understood: list[str] = []
    assumed: list[str] = []
    questions: list[Question] = []


class Report:
    def __init__(self, rules: Ruleset, answers: Mapping[str, str]) -> None:
        self.rules = rules
        self.understood: list[str] = []
        self.assumed: list[str] = []
        self.open: dict[str, Question] = {}
        self.found: list[Found] = []
        self.answers = {name.strip().lower(): answer for name, answer in answers.items()}
        self._sides: dict[str, str] = {}
        self._asked = [PICK]
        self._combatants: list[Fields] = []

    def ask(self, name: str, question: str, choices: list[Choice]) -> str | None:
        """The value that was chosen, or None while it is unanswered."""
        self._asked.append(name)
        if name not in self.answers:
            self.open.setdefault(name, Question(name, question, choices))
            return None
        answer = self.answers[name]
        by_word = {squashed(each.label): each for each in choices} | {
            squashed(each.value): each for each in choices
        }
        if squashed(answer) not in by_word:
            raise unknown(f"answer to {name}:", answer, [each.value for each in choices], field="answer")
        return by_word[squashed(answer)].value

    def enter(self, combatant: Fields, place: str, columns: Mapping[str, str] | None = None) -> None:
        """`columns` says where in that place each field came from."""
        name = (combatant.get("name") or combatant.get("id") or combatant["creature"])[:60]
        try:
            read(combatant, Entrant)
            self.rules.read_stats(combatant["stats"], "")
        except InvalidError as fault:
            column = (columns or {}).get((fault.field or "").partition("[")[0])
            raise InvalidError(
                f"{place}{f', {column}' if column else ''} ({name}): {fault.message}"
            ) from None
        if "id" in combatant and any(each.get("id") == combatant["id"] for each in self._combatants):
            raise InvalidError(f"{place}: The id {combatant['id']!r} is used above. Choose another.")
        if "id" not in combatant and any(
            each.get("name") == combatant.get("name", name) for each in self._combatants
        ):
            self.assumed.append(f"{place} is another {name}, not the same one again.")
        if side := combatant.get("side"):
            combatant["side"] = self._sides.setdefault(squashed(side), side)
            if combatant["side"] != side:
                self.assumed.append(f"The side {side!r} is the same as {combatant['side']!r}.")
        self._combatants.append(combatant)
        about = {field: value for field, value in combatant.items() if field not in ("name", "stats")}
        self.understood.append(
            f"{place} is {name}: {fields_in_words(about | combatant['stats']) or 'no stats'}."
        )

    def roster(self) -> Roster:
        if self.open:
            assumed = list(dict.fromkeys(self.assumed))
            return Roster(assumed=assumed, questions=list(self.open.values()))
        for name in self.answers:
            if name not in self._asked:
                raise unknown("question", name, dict.fromkeys(self._asked), field="answer")
        if not self._combatants:
            raise InvalidError("There are headings, but no combatant under them. Give each a row.")
        self.assumed += self._defaults()
        return Roster(
            combatants=self._combatants, understood=self.understood, assumed=list(dict.fromkeys(self.assumed))
        )

    def _defaults(self) -> list[str]:
        """Of many, only those that a form asks for first are named."""
        starting, stats = starting_stats(self.rules.stats), schema_of(self.rules.stats)["properties"]
        absent = [
            stat
            for stat in stats
            if stat not in starting and all(stat not in each["stats"] for each in self._combatants)
        ]
        if len(absent) <= _MOST_DEFAULTS_NAMED:
            return [f"Not given, so left at the default: {listed(map(spaced, absent))}."] if absent else []
        foremost = [field_in_words(stat) for stat in absent if stats[stat].get("x-foremost")]
        among = f", among them {listed(foremost)}" if foremost else ""
        return [f"The {len(absent)} stats that are not given are left at their defaults{among}."]

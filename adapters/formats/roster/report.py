"""What was made of a file: its combatants, what was taken for granted, and what must be asked."""

from collections.abc import Mapping

import msgspec

from tussle.adapters.formats.scenario.words import squashed
from tussle.engine.play.set_up import MOST_COMBATANTS, Entrant
from tussle.engine.rules.ruleset import Ruleset
from tussle.engine.validation.checking import read
from tussle.engine.validation.refusals import InvalidError, unknown
from tussle.events.state import Fields
from tussle.projections.wording import fields_in_words, listed, spaced

_MOST_DEFAULTS_NAMED = 4


class Choice(msgspec.Struct, frozen=True):
    value: str
    label: str


class Question(msgspec.Struct, frozen=True):
    id: str
    question: str
    choices: list[Choice]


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
        self._answers = {name.strip().lower(): answer for name, answer in answers.items()}
        self._sides: dict[str, str] = {}
        self._asked: list[str] = []
        self._combatants: list[Fields] = []

    def ask(self, name: str, question: str, choices: list[Choice]) -> str | None:
        """The value that was chosen, or None while it is unanswered."""
        self._asked.append(name)
        if name not in self._answers:
            self.open.setdefault(name, Question(name, question, choices))
            return None
        answer = self._answers[name]
        by_word = {squashed(each.label): each for each in choices} | {
            squashed(each.value): each for each in choices
        }
        if squashed(answer) not in by_word:
            raise unknown(f"answer to {name}:", answer, [each.value for each in choices], field="answer")
        return by_word[squashed(answer)].value

    def enter(self, combatant: Fields, place: str, columns: Mapping[str, str] | None = None) -> None:
        """`columns` says where in that place each field came from."""
        if len(self._combatants) == MOST_COMBATANTS:
            raise InvalidError(f"{place}: An encounter holds at most {MOST_COMBATANTS} combatants.")
        name = (combatant.get("name") or combatant["id"])[:60]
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
        if "id" not in combatant and any(each.get("name") == combatant["name"] for each in self._combatants):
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
        for name in self._answers:
            if name not in self._asked:
                raise unknown("question", name, dict.fromkeys(self._asked), field="answer")
        if not self._combatants:
            raise InvalidError("There are headings, but no combatant under them. Give each a row.")
        stats = self.rules.stats.__struct_encode_fields__
        absent = [
            spaced(stat) for stat in stats if all(stat not in each["stats"] for each in self._combatants)
        ]
        if len(absent) > _MOST_DEFAULTS_NAMED:
            self.assumed.append(f"The {len(absent)} stats that are not given are left at their defaults.")
        elif absent:
            self.assumed.append(f"Not given, so left at the default: {listed(absent)}.")
        return Roster(
            combatants=self._combatants, understood=self.understood, assumed=list(dict.fromkeys(self.assumed))
        )

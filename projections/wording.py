"""Small turns of phrase that views and lines share."""

import re
from collections.abc import Iterable, Mapping, Sequence
from itertools import groupby

from tussle.events import facts
from tussle.events.envelope import Event
from tussle.events.roles import GM, Role, combatant_of
from tussle.events.state import State
from tussle.projections import outcomes

RECORD_KEPT = "'s record is brought up to date."
"""Ends the part that all may see of a line whose figures are hidden. It is stored, so it must not change."""

_SMALL_WORDS = {"and", "of", "the"}
_INITIALS = re.compile(r"\b(ac|cmb|cmd|dc|hp)\b")
OUTCOMES = {"success": "succeeds", "failure": "fails", "pending": "is pending"}
HARM = {"wounds": "wounds", "limbs": "limbs", "nonlethal": "nonlethal_damage"}
"""The fields of a game's own that count harm apart from damage, each with what it is called."""


def titled(name: str) -> str:
    """`grab_and_bite` as Grab and Bite."""
    return " ".join(word if word in _SMALL_WORDS else word.capitalize() for word in name.split("_"))


def spaced(name: str) -> str:
    return name.replace("_", " ")


def field_in_words(name: str) -> str:
    """`escape_dc` as escape DC."""
    return _INITIALS.sub(lambda initials: initials[0].upper(), spaced(name))


def listed(items: Iterable[object], joint: str = "and") -> str:
    words = [str(item) for item in items]
    return f"{', '.join(words[:-1])} {joint} {words[-1]}" if len(words) > 1 else "".join(words)


def counted(number: int, one: str, many: str | None = None) -> str:
    return f"{number} {one if number == 1 else many or one + 's'}"


def named_rulings(numbers: Sequence[int]) -> str:
    """`ruling 3`, or `rulings 2, 4 and 7 to 90`."""
    words = []
    for _, group in groupby(enumerate(numbers), key=lambda pair: pair[1] - pair[0]):
        run = [str(number) for _, number in group]
        words += [f"{run[0]} to {run[-1]}"] if len(run) > 2 else run
    return f"{'ruling' if len(numbers) == 1 else 'rulings'} {listed(words)}"


def named_role(role: Role, state: State) -> str:
    if (who := combatant_of(role)) is not None:
        return f"{state.combatants[who].name if who in state.combatants else who}'s player"
    return "the GM" if role == GM else f"the {role}"


def named_sender(event: Event, state: State) -> str:
    """`Mica's player`, or `Mica's player (Ann, through the GM's token "Discord")`."""
    role, via = named_role(event.by, state), event.via
    if via is None:
        return role
    token = f"through {named_role(via.role, state)}'s token" + (f' "{via.name}"' if via.name else "")
    said = [via.person, token if via.name or via.role != event.by else None]
    return f"{role} ({', '.join(filter(None, said))})"


def names_in(*states: State) -> dict[str, str]:
    return {who: each.name for state in states for who, each in state.combatants.items()}


def told(happened: Iterable[facts.Fact]) -> list[str]:
    """The lines worth reading, of one act. A revised ruling's new facts follow its verdict, indented."""
    act, lines = list(happened), []
    for fact in act:
        if isinstance(fact, facts.RulingClosed) and (closing := _closing_of_an_answer(act)):
            lines += closing
        elif isinstance(fact, facts.RevisionMade) and fact.do == "redo":
            lines.append(redo_in_words(fact.line, fact.rulings, act))
        elif isinstance(fact, facts.StateCorrected):
            lines += fact.effects
        elif not fact.quiet and fact.line != facts.IN_SECRET:
            lines += _reworded(fact)
            if isinstance(fact, facts.RulingRevised):
                lines += [f"  {line}" for line in told(fact.facts)]
                lines += disputes_in_words(fact)
    return lines


def _reworded(fact: facts.Fact) -> list[str]:
    """A stored line as it reads best. One that says nothing without its hidden part is left out."""
    if isinstance(fact, facts.EncounterOpened) and (house_rules := fields_in_words(fact.options)):
        return [spaced(house_rules).join(fact.line.rsplit(house_rules, 1))]
    if isinstance(fact, facts.FieldsSet) and RECORD_KEPT in fact.line:
        name, _, hidden = fact.line.rpartition(RECORD_KEPT)
        figures = hidden.removeprefix(" Hidden: ").removesuffix(".")
        return [f"{name} now has {figures} (hidden)."] if figures else []
    return [fact.line]


def disputes_in_words(revised: facts.RulingRevised) -> list[str]:
    fates = {
        "is closed.": revised.closes_disputes,
        "is open again.": revised.reopens_disputes,
        "is still open. Only upholding or revising that ruling closes it.": revised.still_disputed,
    }
    return [f"The dispute of ruling {revised.number} {fate}" for fate, applies in fates.items() if applies]


def outcome_in_words(happened: Sequence[facts.Fact], outcome: facts.Outcome | None) -> list[str]:
    """`Arm Lock succeeds.`, for a combatant's maneuver whose outcome the reader may see."""
    declared = outcomes.declared_in(happened)
    if not (declared and declared.actor and declared.do and outcome):
        return []
    return [f"{titled(declared.do)} {OUTCOMES.get(outcome, outcome)}."]


def redo_in_words(line: str, restored: Sequence[int], act: Iterable[facts.Fact]) -> str:
    """A redo's opening line, which does not call a ruling redone if that comes back void."""
    voided = {fact.number for fact in act if isinstance(fact, facts.RulingRevised) and fact.status == "void"}
    fates = {
        "redone": [number for number in restored if number not in voided],
        "brought back, but void": [number for number in restored if number in voided],
    }
    said = " ".join(_rulings_are(numbers, fate) for fate, numbers in fates.items() if numbers)
    ordered = _rulings_are(restored, "redone")
    return said + line.removeprefix(ordered) if line.startswith(ordered) else line


def _rulings_are(numbers: Sequence[int], fate: str) -> str:
    return f"{named_rulings(numbers).capitalize()} {'is' if len(numbers) == 1 else 'are'} {fate}."


def _closing_of_an_answer(happened: Sequence[facts.Fact]) -> list[str]:
    """Where two moves are in play, "It fails" would not say which."""
    settled = [fact.line for fact in outcomes.settled_in(happened)]
    own = outcomes.own_outcome(happened)
    if settled or (own != "pending" and outcomes.awaited_after(happened)):
        return [*outcome_in_words(happened, own), *settled]
    return []


def fields_in_words(fields: Mapping[str, object]) -> str:
    return ", ".join(f"{field_in_words(name)} {value_in_words(value)}" for name, value in fields.items())


def value_in_words(value: object) -> str:
    match value:
        case None | [] | "":
            return "none"
        case bool():
            return "yes" if value else "no"
        case dict():
            return f"({fields_in_words(value)})" if value else "none"
        case list() | tuple():
            return listed(map(value_in_words, value))
    return str(value)


def percent(chance: float) -> str:
    """Never rounded to a certainty that it is not."""
    if 0 < chance < 0.005:
        return "<1%"
    # A half goes to the even figure, so that two chances which make a whole add up to 100.
    return ">99%" if 0.995 <= chance < 0.99999 else f"{round(round(chance * 100, 7))}%"

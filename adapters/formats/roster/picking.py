"""Which of a file's combatants to take: all of them, or those that the GM picks by name."""

from collections import Counter
from difflib import get_close_matches

from tussle.adapters.formats.roster.answers import BETWEEN_PICKS, PICK
from tussle.adapters.formats.roster.report import Choice, Found, Question, Report
from tussle.engine.play.set_up import MOST_COMBATANTS
from tussle.engine.reading.stat_names import words_of
from tussle.engine.validation.refusals import InvalidError
from tussle.projections.wording import listed

_MOST_SUGGESTED = 8


def enter_picked(report: Report) -> None:
    if report.open:
        return
    by_name = _by_name(report.found)
    picked = list(by_name)
    if PICK in report.answers:
        picked = _picked(report.answers[PICK], picked)
        if passed := len(by_name.keys() - picked):
            report.assumed.append(f"Of the {len(by_name):,} in the file, {passed:,} were not picked.")
    elif len(picked) > MOST_COMBATANTS:
        question = f"There are {len(picked):,} here, and an encounter holds at most {MOST_COMBATANTS}. Which are in it?"
        report.open[PICK] = Question(PICK, question, [Choice(name, name) for name in picked], several=True)
        return
    for name in picked:
        by_name[name].enter(name)


def _by_name(found: list[Found]) -> dict[str, Found]:
    """A second Ghoul is `Ghoul #2`."""
    named: dict[str, Found] = {}
    seen: Counter[tuple[str, ...]] = Counter()
    taken = set()
    for each in found:
        name = plain = " ".join(each.name[:200].replace(BETWEEN_PICKS, ",").split())
        while words_of(name) in taken:
            seen[words_of(plain)] += 1
            name = f"{plain} #{seen[words_of(plain)] + 1}"
        taken.add(words_of(name))
        named[name] = each
    return named


def _picked(answer: str, names: list[str]) -> list[str]:
    wanted = [each.strip() for each in answer.split(BETWEEN_PICKS) if each.strip()]
    if not 0 < len(wanted) <= MOST_COMBATANTS:
        raise InvalidError(f"Pick from 1 to {MOST_COMBATANTS} combatants.", field="answer")
    words = {name: words_of(name.lower()) for name in names}
    return [_named(each[:200], words) for each in wanted]


def _named(wanted: str, names: dict[str, tuple[str, ...]]) -> str:
    """In any case, and in any order, since books list a Giant Octopus as `Octopus, Giant`."""
    words = words_of(wanted.lower())
    for key in ("".join, sorted):
        if len(same := [name for name, its in names.items() if key(its) == key(words)]) == 1:
            return same[0]
    near = [name for name in names if wanted.lower() in name.lower()] or get_close_matches(
        wanted.title(), names
    )
    hint = f" Did you mean {listed(map(repr, near[:_MOST_SUGGESTED]), 'or')}?" if near else ""
    raise InvalidError(f"Nobody in it is called {wanted[:60]!r}.{hint}", field="answer")

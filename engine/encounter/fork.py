"""A what-if: a new encounter that begins as a copy of another's standing rulings."""

from collections.abc import Iterator, Mapping

import msgspec
from msgspec.structs import replace

from tussle.engine.dice.fair import Entropy, FairDice
from tussle.engine.dice.source import DiceSource
from tussle.engine.encounter.aggregate import Encounter
from tussle.engine.play.decide import decide
from tussle.engine.play.decision import Decision
from tussle.engine.play.set_up import SetUp, decide_set_up
from tussle.engine.revision.edits import entry_of
from tussle.engine.rules.ruleset import Ruleset
from tussle.engine.rules.versions import rules_of
from tussle.engine.validation.field_types import Count, Line
from tussle.engine.validation.refusals import RefusalError
from tussle.events import facts
from tussle.events.sealing import Draft


class ForkPoint(msgspec.Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    ruling: Count | None = None
    """The last ruling that the fork has. By default it has them all; with 0, only the set-up."""
    title: Line | None = None


def forking(
    parent: Encounter, point: ForkPoint, rulesets: Mapping[str, Ruleset], entropy: Entropy
) -> Iterator[Decision]:
    """Inherited rulings keep their numbers. They are decided again, so that their secrets are sealed anew."""
    chronicle, history = parent.chronicle, parent.chronicle.history
    rules = rules_of(chronicle, rulesets)
    parent.check_known_to(rules)
    last = history.order[-1] if point.ruling is None else entry_of(history, point.ruling)
    inherited = [
        entry
        for entry in history.order[1 : last.place + 1]
        if entry.status == "stands" and not entry.ends_the_encounter
    ]
    set_up = SetUp.of(history.state_before(1))
    title = point.title if point.title is not None else _what_if(set_up.title)
    drafts, state = decide_set_up(rules, set_up._replace(title=title))
    where = f"after ruling {last.number}" if last.number else "at its set-up"
    forked = facts.Forked(
        line=f"Forked from encounter {parent.id}, {where}.",
        parent=parent.id,
        parent_version=chronicle.version,
        parent_hash=chronicle.head_hash,
        rulings=tuple(entry.number for entry in inherited),
    )
    dice = FairDice.fresh(entropy, secret_number=1)
    yield Decision([*drafts, Draft(forked), dice.commitment()], new_dice=dice)
    for entry in inherited:
        fallen = {
            name: replace(roll, source="inherited", secret_number=None, attempt=1)
            for name, roll in entry.fallen.items()
        }
        try:
            drafts, state = decide(
                rules, state, entry.command or {}, DiceSource(dice, entry.number, fallen=fallen)
            )
        except RefusalError as refusal:
            raise refusal.reworded(
                f"The rules here do not allow ruling {entry.number}, so fork before it. "
            ) from None
        yield Decision(drafts, entry.number)


def _what_if(title: str) -> str:
    return f"{title[:180]} (what if)" if title else "What if"

"""Undo, rewind, redo, amend, insert and correct are one operation.

The list of standing commands is changed, and every later ruling is decided again, in order, with the
dice that fell for it. No event is touched: what differs is appended.
"""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

import msgspec

from tussle.engine.dice.doubts import doubts_about
from tussle.engine.dice.fair import Entropy, FairDice, Thrower
from tussle.engine.dice.limit import TooManyDiceError
from tussle.engine.dice.source import DiceSource
from tussle.engine.play.decide import check_open, decide
from tussle.engine.play.decision import Decision
from tussle.engine.play.set_up import decide_set_up
from tussle.engine.revision.commands import REVISIONS, Correct, Rename, Revision, Undo
from tussle.engine.revision.disputes import with_disputes
from tussle.engine.revision.edits import Edit, edit_for
from tussle.engine.revision.edits.amending import dice_left_as_they_fell
from tussle.engine.revision.recording import corrected_state, revised, revision_made, voided
from tussle.engine.revision.renaming import rename
from tussle.engine.revision.supplied_rolls import check_needed, supplied_rolls, typed_with
from tussle.engine.revision.verdicts import what_changed
from tussle.engine.rules.fact_writer import Decided
from tussle.engine.rules.ruleset import FieldsDoNotFitError, Ruleset
from tussle.engine.validation.checking import read
from tussle.engine.validation.refusals import IllegalError, RefusalError, RollsNeededError
from tussle.events.engines import ENGINES
from tussle.events.facts import RevisionMade
from tussle.events.sealing import Draft
from tussle.events.state import Fields
from tussle.projections.chronicle import Chronicle
from tussle.projections.gist import gist_of
from tussle.projections.history import SET_UP, Entry, History
from tussle.projections.pausing import with_pauses
from tussle.projections.wording import redo_in_words

_STOP_A_REVISION = (RollsNeededError, TooManyDiceError, FieldsDoNotFitError)
_EDITS = ("amend", "insert", "correct")


def revise(
    rules: Ruleset, chronicle: Chronicle, given: Fields, thrower: Thrower, entropy: Entropy, engine: int
) -> Decision:
    """`engine` is the one that the encounter takes if this moves it to another version of the rules."""
    revision = read(given, REVISIONS[given["do"]])
    if isinstance(revision, Rename):
        return rename(rules, chronicle, revision, given)
    history = chronicle.history
    reopens = isinstance(revision, Undo) and revision.ruling in (None, history.order[-1].number)
    if not reopens:
        check_open(chronicle.state)
    edit = edit_for(revision, rules, history, engine)
    latest = chronicle.acts[-1].events[0].fact
    if (
        isinstance(revision, Undo)
        and revision.ruling is None
        and isinstance(latest, RevisionMade)
        and latest.do in _EDITS
    ):
        edit = replace(
            edit, line=f"{edit.line} The {latest.do} before this still holds: undo strikes only rulings."
        )
    again = _DecidingAgain(rules, history, edit, revision, thrower)
    drafts = list(again.run())
    warnings = again.warnings_on_dice(drafts)
    behaviour = ENGINES[again.state.engine]
    if not behaviour.closes_disputes_unheard:
        drafts = [with_disputes(draft, history) for draft in drafts]
    if not behaviour.leaves_effects_untold:
        edit = replace(edit, line=redo_in_words(edit.line, again.named, [each.fact for each in drafts]))
    drafts.insert(0, revision_made(edit, revision, given, again.named, again.verdicts))
    # The old secret is out, so dice rolled from it could be foreseen.
    new_dice = FairDice.fresh(entropy, chronicle.secret_number + 1) if chronicle.state.ended else None
    if new_dice and not revision.preview:
        drafts.append(new_dice.commitment())
    was = None if behaviour.leaves_effects_untold else chronicle.state
    drafts.append(corrected_state(rules, again.state, was))
    return Decision(drafts, new_dice=new_dice, preview=revision.preview, warnings=warnings)


class _DecidingAgain:
    def __init__(
        self, rules: Ruleset, history: History, edit: Edit, revision: Revision, thrower: Thrower
    ) -> None:
        self._rules, self._history, self._edit, self._thrower = rules, history, edit, thrower
        self._manual = revision.dice == "manual" if revision.dice else None
        self._only_moves = isinstance(revision, Correct) and not (revision.stats or revision.options)
        self._supplied = supplied_rolls(revision.rolls, rules, history, edit)
        self._on_other_dice: dict[int, set[str]] = {}
        self.state = history.state_before(edit.place)
        self.named: list[int] = []
        self.verdicts: dict[str, list[int]] = {"kept": [], "changed": [], "void": []}

    def run(self) -> Iterator[Draft]:
        edit, later = self._edit, self._history.order[self._edit.place :]
        if edit.set_up:
            yield from self._set_up_again(later.pop(0), decide_set_up(self._rules, edit.set_up))
        if edit.inserted:
            number = self._history.next_number
            dice_source = replace(
                self._dice_source(number, just_typed=edit.inserted.get("rolls", {})), inserted=True
            )
            decided = self._must_stand(number, edit.inserted, dice_source, "command")
            yield revised(number, "inserted", decided, before=later[0].number)
        for entry in with_pauses(later):
            command = edit.commands.get(entry.number)
            if entry.number in edit.strike:
                self.named.append(entry.number)
                yield revised(entry.number, "struck")
            elif command and entry.number == edit.amended:
                yield self._amend(entry, command)
            elif entry.status != "struck" or entry.number in edit.restore:
                yield from self._decide_again(entry, command)
            elif command:
                yield revised(entry.number, "kept", status="struck", command=command)

    def warnings_on_dice(self, drafts: Sequence[Draft]) -> list[str]:
        edit = self._edit
        warnings = check_needed(self._supplied, self._history, edit, drafts)
        warnings += doubts_about(typed_with(self._supplied, edit, drafts))
        unchanged = [
            f"ruling {number}'s {name}"
            for number, names in self._on_other_dice.items()
            if number == edit.amended or edit.set_up
            for name in sorted(names)
        ]
        return [*warnings, dice_left_as_they_fell(unchanged)] if unchanged else warnings

    def _set_up_again(self, entry: Entry, decided: Decided) -> Iterator[Draft]:
        self.state = decided.after
        if decided.facts != entry.facts:
            yield revised(SET_UP, "kept", decided)

    def _amend(self, entry: Entry, command: Fields) -> Draft:
        discarded = tuple(
            name for name in (*self._edit.retyped, *self._edit.rerolled) if name in entry.fallen
        )
        dice_source = replace(
            self._dice_source(entry.number, entry, self._edit.retyped),
            fallen={name: roll for name, roll in entry.fallen.items() if name not in discarded},
            discards=entry.discards + Counter(discarded),
            rolling_again={name: entry.fallen[name].roller for name in discarded},
        )
        decided = self._must_stand(entry.number, command, dice_source, "set")
        self._check_not_answered(entry, decided)
        return revised(entry.number, "amended", decided, discarded=discarded)

    def _check_not_answered(self, entry: Entry, decided: Decided) -> None:
        """A roll that came with a waiting move falls in the ruling that answers it, and stays fallen there."""
        gist = gist_of(decided.facts)
        lent = [name for name in self._edit.retyped if name not in gist.rolls]
        later = self._history.order[entry.place + 1 :]
        if (
            lent
            and gist.outcome == "pending"
            and any(each.fallen for each in later if each.status != "struck")
        ):
            raise IllegalError(
                f"Ruling {entry.number} waited, and did not roll {lent[0]}. "
                "Amend the ruling that shows that roll or, if none does yet, give it with the answer.",
                field=f"set.rolls.{lent[0]}",
            )

    def _must_stand(self, number: int, command: Fields, dice_source: DiceSource, path: str) -> Decided:
        try:
            decided = self._decide(number, command, dice_source)
        except RollsNeededError:
            raise
        except RefusalError as refusal:
            raise refusal.reworded(f"As ruling {number}, at its place in play: ", within=path) from None
        self.named.append(number)
        return decided

    def _decide_again(self, entry: Entry, new_command: Fields | None) -> Iterator[Draft]:
        number, restored, before = entry.number, entry.status == "struck", self.state
        command = new_command or entry.command or {}
        if restored:
            self.named.append(number)
        # The earliest ruling that a revision names is its cause, not one of its consequences.
        counts = not (restored and entry.place == self._edit.place)
        try:
            decided = self._decide(number, command, self._dice_source(number, entry))
        except RefusalError as refusal:
            if isinstance(refusal, _STOP_A_REVISION) or refusal.field in self._supplied_fields(number):
                raise
            self.verdicts["void"] += [number] * counts
            if entry.status != "void" or new_command:
                yield voided(number, command, refusal, before, new_command, self._owed_to_the_rules(entry))
            return
        old, new = gist_of(entry.facts), gist_of(decided.facts)
        kept = old == new and entry.status != "void"
        self.verdicts["kept" if kept else "changed"] += [number] * counts
        if restored:
            yield revised(number, "restored", decided)
        elif not kept:
            why = "it is legal again" if entry.status == "void" else what_changed(old, new, decided.after)
            yield revised(number, "changed", decided, why=why + self._owed_to_the_rules(entry))
        elif decided.facts != entry.facts:
            yield revised(number, "kept", decided)

    def _decide(self, number: int, command: Fields, dice_source: DiceSource) -> Decided:
        try:
            decided = decide(self._rules, self.state, command, dice_source)
        except RollsNeededError as refusal:
            needed = refusal.needed and msgspec.structs.replace(
                refusal.needed, name=f"{number}.{refusal.needed.name}", ruling=number
            )
            key = needed.name if needed else ""
            message = f"Ruling {number} needs dice that were never rolled, as {key!r}. {refusal.message}"
            raise RollsNeededError(message, field=f"rolls.{key}", needed=needed) from None
        self.state = decided.after
        return decided

    def _dice_source(
        self, number: int, entry: Entry | None = None, just_typed: Iterable[str] = ()
    ) -> DiceSource:
        supplied = self._supplied.get(number, {})
        return DiceSource(
            self._thrower,
            number,
            typed=supplied,
            just_typed=[*just_typed, *supplied],
            fallen=entry.fallen if entry else {},
            discards=entry.discards if entry else {},
            manual=self._manual,
            on_other_dice=self._on_other_dice.setdefault(number, set()),
        )

    def _supplied_fields(self, number: int) -> list[str]:
        return [f"rolls.{name}" for name in self._supplied.get(number, ())]

    def _owed_to_the_rules(self, entry: Entry) -> str:
        """Says so if the ruling would come out differently under these rules even with nothing else revised."""
        if (
            entry.status != "stands"
            or not entry.declared
            or entry.declared.rules_version == self._rules.version
        ):
            return ""
        if not self._only_moves and self._alike_under_these_rules(entry):
            return ""
        versions = f"from version {entry.declared.rules_version} to {self._rules.version}"
        return f" (owed to a change in the rules, {versions})"

    def _alike_under_these_rules(self, entry: Entry) -> bool:
        before = self._history.state_before(entry.place)
        try:
            again = decide(self._rules, before, entry.command or {}, self._dice_source(entry.number, entry))
        except RefusalError:
            return False
        return gist_of(again.facts) == gist_of(entry.facts)

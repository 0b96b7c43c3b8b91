"""The facts of a revision, with their lines and what is sealed in them."""

from collections.abc import Iterator, Mapping, Sequence

from msgspec.structs import replace

from tussle.engine.revision.commands import Revision
from tussle.engine.revision.edits import Edit
from tussle.engine.rules.fact_writer import Decided
from tussle.engine.rules.ruleset import Ruleset
from tussle.engine.rules.secrecy import Aside, Known, for_the_gm, with_asides
from tussle.engine.validation.field_types import OPEN, marked
from tussle.engine.validation.refusals import RefusalError
from tussle.events import facts
from tussle.events.sealing import Draft
from tussle.events.state import Fields, State
from tussle.projections.history import SET_UP
from tussle.projections.visibility import state_without_bookkeeping
from tussle.projections.wording import named_rulings

_VERDICTS: dict[facts.Verdict, str] = {
    "kept": "is kept",
    "changed": "is changed",
    "struck": "is struck",
    "restored": "is restored",
    "amended": "now reads",
    "inserted": "reads",
}


def revision_made(
    edit: Edit, revision: Revision, given: Fields, named: Sequence[int], verdicts: Mapping[str, Sequence[int]]
) -> Draft:
    reason = [f"Reason: {_as_sentence(revision.reason)}"] if revision.reason else []
    tally = [
        f"{verdict.capitalize()}: {named_rulings(numbers)}."
        for verdict, numbers in verdicts.items()
        if numbers
    ]
    fact = facts.RevisionMade(
        line=edit.line,
        do=given["do"],
        rulings=tuple(named),
        reason=revision.reason,
        kept=tuple(verdicts["kept"]),
        changed=tuple(verdicts["changed"]),
        void=tuple(verdicts["void"]),
        command=given,
    )
    return with_asides(fact, [*([edit.aside] if edit.aside else []), *map(Aside, reason + tally)])


def revised(
    number: int,
    verdict: facts.Verdict,
    decided: Decided | None = None,
    *,
    why: str = "",
    status: facts.Status | None = None,
    command: Fields | None = None,
    before: int | None = None,
    discarded: tuple[str, ...] = (),
) -> Draft:
    drafts = decided.drafts if decided else []
    first = drafts[0].fact if drafts else None
    secret = isinstance(first, facts.ManeuverDeclared) and first.secret
    line = "The set-up is corrected" if number == SET_UP else f"Ruling {number} {_VERDICTS[verdict]}"
    ending = ":" if verdict in ("amended", "inserted") else "."
    fact = facts.RulingRevised(
        line=f"{line}: {why}." if why and not secret else line + ending,
        quiet=verdict == "kept",
        number=number,
        status=status or ("stands" if decided else "struck"),
        verdict=verdict,
        facts=decided.facts if decided else (),
        command=command,
        before=before,
        discarded=discarded,
    )
    draft = with_asides(fact, [Aside.for_the_gm(f"In secret: {why}.")] if why and secret else [])
    if secret and discarded:
        draft = for_the_gm(draft, ("discarded",))
    nested = [replace(each, nested=index) for index, inner in enumerate(drafts) for each in inner.secrets]
    doubts = [each for inner in drafts for each in inner.doubts] if verdict in ("amended", "inserted") else []
    return replace(draft, secrets=(*draft.secrets, *nested), doubts=tuple(doubts))


def voided(
    number: int, command: Fields, refusal: RefusalError, state: State, new_command: Fields | None, owed: str
) -> Draft:
    unaimed = refusal.code == "invalid" and refusal.field == "target" and "target" not in command
    message = (
        "it names no target, and there are now several. Amend it to name one" if unaimed else refusal.message
    )
    why = message.removesuffix(".") + owed + "."
    actor = state.combatants.get(command.get("actor", ""))
    # A hidden actor's refusal may follow from their stats, and an invalid command may quote anyone's.
    telling = refusal.discreet or (actor and actor.hidden) or refusal.code == "invalid"
    private = command.get("secret") or (telling and any(each.hidden for each in state.combatants.values()))
    line = f"Ruling {number} is void." if private else f"Ruling {number} is void: {why}"
    fact = facts.RulingRevised(line=line, number=number, status="void", verdict="void", command=new_command)
    return with_asides(fact, [Aside.for_the_gm(why)] if private else [])


def corrected_state(rules: Ruleset, state: State, was: State | None = None) -> Draft:
    """With the state that it replaces, the one event is enough to tell a subscriber the revision's effects."""
    was = was and state_without_bookkeeping(was)
    fact = facts.StateCorrected(line="The state is corrected.", quiet=True, state=state, was=was)
    return with_asides(
        fact, [*_hidden_in(rules, state, "state"), *(_hidden_in(rules, was, "was") if was else ())]
    )


def _hidden_in(rules: Ruleset, state: State, field: str) -> Iterator[Aside]:
    for who, combatant in state.combatants.items():
        if combatant.hidden:
            closed = [("fields", name) for name in combatant.fields if name not in marked(rules.sheet, OPEN)]
            paths = [(field, "combatants", who, *path) for path in (("stats",), *closed)]
            yield Aside("", Known(who, hidden=True), paths=paths)


def _as_sentence(text: str) -> str:
    return text if text.rstrip().endswith((".", "!", "?")) else f"{text}."

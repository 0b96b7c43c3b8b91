"""The pure heart: a state, a command and dice go in, and facts come out."""

from contextlib import suppress
from dataclasses import replace

from tussle.engine.dice.checking_typed import check_typed_faces
from tussle.engine.dice.source import DiceReachedError, DiceSource, Due
from tussle.engine.play.carrying_out import carry_out
from tussle.engine.play.gm_commands import commands_of
from tussle.engine.play.legality import admitted
from tussle.engine.rules.commands import FAILURE, PENDING, SUCCESS, Command
from tussle.engine.rules.fact_writer import Decided
from tussle.engine.rules.ruleset import Ruleset
from tussle.engine.rules.ruling import AnyRuling, Ruling
from tussle.engine.rules.secrecy import for_the_gm, in_secret
from tussle.engine.validation.checking import read
from tussle.engine.validation.names import with_combatants
from tussle.engine.validation.refusals import IllegalError, unknown
from tussle.events import facts
from tussle.events.state import Fields, State

_CLOSING = {SUCCESS: "It succeeds.", FAILURE: "It fails.", PENDING: "It is pending."}


def decide(rules: Ruleset, state: State, stored: Fields, dice_source: DiceSource) -> Decided:
    """Rule on a command in its stored form, or raise RefusalError."""
    command = _command(rules, state, stored)
    dice_source = replace(
        dice_source,
        typed={**command.rolls, **dice_source.typed},
        manual=takes_real_dice(rules, state, command) if dice_source.manual is None else dice_source.manual,
    )
    check_typed_faces(dice_source, lambda trial: _try(rules, state, command, trial))
    ruling: AnyRuling = Ruling(rules, state, dice_source, command.modifiers)
    command = admitted(command, ruling)
    ruling.tell(_declared(command, stored, ruling))
    outcome = carry_out(command, ruling)
    ruling.record_fields()
    plain = outcome == SUCCESS and not any(
        isinstance(fact, facts.DiceRolled) for fact in ruling.decided.facts
    )
    ruling.tell(facts.RulingClosed(line=_CLOSING[outcome], quiet=plain, outcome=outcome, cost=ruling.cost))
    drafts, after = ruling.decided
    if command.secret or ruling.secret:
        return Decided([in_secret(draft) for draft in drafts], after)
    if any(each.hidden for each in (*state.combatants.values(), *after.combatants.values())):
        # Its parameters and faces can state a hidden combatant's figures.
        return Decided([for_the_gm(drafts[0], ("command",)), *drafts[1:]], after)
    return Decided(drafts, after)


def check_legal(rules: Ruleset, state: State, command: Command) -> Due | None:
    """Raise RefusalError unless the command would be accepted. Returns its first roll, if any."""
    check_open(state)
    dice_source = DiceSource()
    with suppress(DiceReachedError):
        _try(rules, state, command, dice_source)
    return dice_source.last_due


def takes_real_dice(rules: Ruleset, state: State, command: Command) -> bool:
    return (
        command.dice or command.inherited_dice(Ruling(rules, state)) or state.options.get("dice")
    ) == "manual"


def check_open(state: State) -> None:
    if state.ended:
        raise IllegalError(
            "The encounter has ended. To play on or to revise it, first send a plain undo, which reopens it."
        )


def _try(rules: Ruleset, state: State, command: Command, dice_source: DiceSource) -> None:
    ruling: AnyRuling = Ruling(rules, state, dice_source, command.modifiers, silent=True)
    carry_out(admitted(command, ruling), ruling)


def _command(rules: Ruleset, state: State, stored: Fields) -> Command:
    def present(who: str, _field: str) -> str:
        if who not in state.combatants:
            raise IllegalError(f"{who} is not in the encounter.")
        return who

    if stored["do"] not in commands_of(rules):
        raise unknown("maneuver", stored["do"], commands_of(rules), field="do")
    kind = commands_of(rules)[stored["do"]]
    command = read(stored, kind)
    with_combatants(stored, kind, present)
    return command


def _declared(command: Command, stored: Fields, ruling: AnyRuling) -> facts.ManeuverDeclared:
    why = [f"Reason: {stored['reason']}"] if stored.get("reason") else []
    note = [f"Note: {command.note}"] if command.note else []
    return facts.ManeuverDeclared(
        line=" ".join([command.announce(ruling), *why, *note]),
        rules_version=ruling.rules.version,
        do=command.do,
        actor=next(iter(command.named("actor")), None),
        targets=command.named("target"),
        note=command.note,
        command=stored,
    )

"""What each role may do. The GM and the operator may do anything."""

from msgspec.structs import fields

from tussle.engine.dice.typed import is_final
from tussle.engine.play.decide import check_legal, takes_real_dice
from tussle.engine.play.gm_commands import commands_of
from tussle.engine.rules.commands import Command, is_maneuver
from tussle.engine.rules.options import Leave
from tussle.engine.rules.ruleset import Ruleset
from tussle.engine.rules.ruling import AnyRuling, Ruling
from tussle.engine.validation.checking import read
from tussle.engine.validation.field_types import FOR_THE_OTHER, OWN_STEP, SITUATIONAL, Mark, marked
from tussle.engine.validation.names import with_combatants
from tussle.engine.validation.refusals import ForbiddenError, RollsNeededError
from tussle.events.roles import Role, combatant_of, runs_the_game
from tussle.events.state import Fields, State
from tussle.projections.visibility import may_see
from tussle.projections.wording import listed

_LEAVES: dict[Leave, str] = {
    "type_dice": "type dice",
    "add_modifiers": "add modifiers",
    "pass_step": "give a figure in place of their own",
    "speak_for_others": "speak for the other party",
}
_LEAVE_OF: dict[Mark, Leave] = {
    OWN_STEP: "pass_step",
    SITUATIONAL: "add_modifiers",
    FOR_THE_OTHER: "speak_for_others",
}


def leaves_marked(kind: type[Command]) -> dict[str, Leave]:
    """What a player needs for each of a command's own parameters that is not free to give."""
    return {field: leave for mark, leave in _LEAVE_OF.items() for field in sorted(marked(kind, mark))}


def require_gm(role: Role, deed: str) -> None:
    if not runs_the_game(role):
        raise ForbiddenError(f"Only the GM may {deed}.")


def permit_kind(role: Role, do: str, *, open_to_players: bool) -> None:
    """Asked before the rest of a command is read, so that its errors tell a stranger nothing."""
    if runs_the_game(role):
        return
    if combatant_of(role) is None:
        raise ForbiddenError("A spectator only reads.")
    if not open_to_players:
        raise ForbiddenError(f"Only the GM may send {do}. A player can send maneuvers, and dispute a ruling.")


def permit_maneuver(role: Role, stored: Fields, rules: Ruleset, state: State) -> None:
    if runs_the_game(role):
        return
    command = read(stored, commands_of(rules)[stored["do"]])
    sender = sender_parameter(type(command)) or "actor"
    if command.named(sender) != (combatant_of(role),):
        raise ForbiddenError(f"This token acts only for {combatant_of(role)}.", field=sender)
    if command.secret:
        raise ForbiddenError("Only the GM may rule in secret.", field="secret")
    permit_parameters(command, rules, state)
    if hidden_from(role, stored, rules, state):
        _keep_dice_unknown(role, command, rules, state)


def permit_parameters(command: Command, rules: Ruleset, state: State) -> None:
    """Those that a player needs the GM's leave for."""
    granted = leaves_granted(rules, state)
    for field, leave in _leaves_needed(command, Ruling(rules, state)).items():
        if leave not in granted:
            raise ForbiddenError(
                f"A player may not {_LEAVES[leave]} here, so leave {field} out. "
                f"The GM can allow it with the option players_may: [{leave}].",
                field=field,
            )


def leaves_granted(rules: Ruleset, state: State) -> set[Leave]:
    """With manual dice, players have leave to type them."""
    options = rules.read_options(state.options)
    return {*options.players_may, "type_dice"} if options.dice == "manual" else set(options.players_may)


def permit_options(role: Role, actor: str, state: State) -> None:
    if state.combatants[actor].hidden and not runs_the_game(role) and combatant_of(role) != actor:
        raise ForbiddenError(f"{state.combatants[actor].name} is hidden, and so is what they can do.")


def hidden_from(role: Role, stored: Fields, rules: Ruleset, state: State) -> bool:
    """Whether a command bears on someone whose stats a role may not know: named, or in a hold with those."""
    if runs_the_game(role):
        return False
    involved: set[str] = set()

    def involve(who: str, _field: str = "") -> str:
        if who not in involved:
            involved.add(who)
            for other, each in state.combatants.items():
                if who in each.positions or other in state.combatants[who].positions:
                    involve(other)
        return who

    with_combatants(stored, commands_of(rules)[stored["do"]], involve)
    return any(state.combatants[who].hidden for who in involved - {combatant_of(role)})


def sender_parameter(kind: type[Command]) -> str | None:
    """The parameter that names the combatant whose player may send it. None if it is the GM's alone."""
    return "actor" if is_maneuver(kind) else kind.sent_by_player_of


def _leaves_needed(command: Command, ruling: AnyRuling) -> dict[str, Leave]:
    needed: dict[str, Leave] = {"rolls": "type_dice", "modifiers": "add_modifiers"}
    needed |= leaves_marked(type(command))
    needed |= dict.fromkeys(command.spoken_for_others(ruling), "speak_for_others")
    used = {field: leave for field, leave in needed.items() if _is_given(command, field)}
    return used | {"dice": "type_dice"} if command.dice == "manual" else used


def _is_given(command: Command, parameter: str) -> bool:
    """One that is true unless it is said otherwise, such as `provokes`, needs leave to be false."""
    usual = next(each.default for each in fields(command) if each.name == parameter)
    return not getattr(command, parameter) if usual is True else bool(getattr(command, parameter))


def _keep_dice_unknown(role: Role, command: Command, rules: Ruleset, state: State) -> None:
    """Which dice come next, or whether any do, would let a player find a hidden defense by trial."""
    why = "Against a hidden opponent, only the GM is told which dice are due."
    manual = takes_real_dice(rules, state, command)
    first = check_legal(rules, state, command) if manual or command.rolls else None
    known = first.name if first and (first.audience is None or may_see(role, first.audience)) else None
    for name, typed in command.rolls.items():
        if not is_final(typed) and name != known:
            raise ForbiddenError(
                f"{why} Give {name} as a final result, or leave it out.", field=f"rolls.{name}"
            )
    if manual and first and set(command.possible_rolls()) - command.rolls.keys():
        raise RollsNeededError(
            f"{why} Ask the GM to enter this, or give all of {listed(command.possible_rolls())} at once. "
            "With dice=service, Tussle makes the rolls that you leave out.",
            field="rolls",
        )

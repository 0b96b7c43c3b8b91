"""Amend and insert."""

from collections.abc import Collection, Sequence

from tussle.engine.play.gm_commands import Add, merged
from tussle.engine.play.normalizing import stored_form
from tussle.engine.revision.commands import Amend, Insert
from tussle.engine.revision.edits.edit import Edit, entry_of, unstruck
from tussle.engine.rules.ruleset import Ruleset
from tussle.engine.rules.secrecy import Aside
from tussle.engine.validation.checking import read
from tussle.engine.validation.names import as_key
from tussle.engine.validation.refusals import IllegalError, InvalidError, RefusalError, unknown
from tussle.events import facts
from tussle.events.state import Fields, State
from tussle.projections.history import Entry, History
from tussle.projections.wording import listed, value_in_words


def amend_edit(amend: Amend, rules: Ruleset, history: History) -> Edit:
    entry = unstruck(history, amend.ruling)
    _check_amendment(amend)
    old = entry.command or {}
    state = history.state_before(entry.place)
    spare = [*old.get("rolls", ()), *old.get("modifiers", ())]
    command = _ruling(
        _same_ids(old, merged(old, {"rolls": {}} | amend.set)), "set", rules, state, history, spare
    )
    retyped = command.pop("rolls", {})
    rerolled = list(dict.fromkeys(_made_roll(name, entry, amend, retyped) for name in amend.reroll))
    rolls = {name: typed for name, typed in (old.get("rolls", {}) | retyped).items() if name not in rerolled}

    def it_was(name: str) -> str:
        return f" (it was {entry.fallen[name].result})" if name in entry.fallen else ""

    dice = [f"{name} is typed anew{it_was(name)}" for name in retyped]
    dice += [f"{name} is rolled again{it_was(name)}" for name in rerolled]
    parameters = [
        f"{name} is now {value_in_words(command.get(name))} (it was {value_in_words(old.get(name))})"
        for name in amend.set
        if name != "rolls" and command.get(name) != old.get(name)
    ]
    public, private = [*parameters, *dice], []
    if command.get("secret") or (entry.declared and entry.declared.secret):
        public, private = [], public
    elif any(each.hidden for each in state.combatants.values()) or "add" in (old["do"], command["do"]):
        public, private = dice, parameters  # A parameter can state a hidden combatant's figure.
    return Edit(
        line=f"Ruling {entry.number} is amended{': ' * bool(public)}{'; '.join(public)}.",
        aside=Aside.for_the_gm(f"For the GM: {'; '.join(private)}.") if private else None,
        place=entry.place,
        commands={entry.number: command | {"rolls": rolls} if rolls else command},
        amended=entry.number,
        retyped=list(retyped),
        rerolled=rerolled,
    )


def dice_left_as_they_fell(rolls: Sequence[str]) -> str:
    """The warning for an encounter whose engine cannot add a die to a roll, or drop one."""
    named = listed([*rolls[:5], f"{len(rolls) - 5} more"] if len(rolls) > 6 else rolls)
    return (
        f"No die was added or dropped for {named}, though other dice are now due: this encounter began under "
        "an earlier Tussle, in which a roll keeps the dice that it fell on. Amend the ruling to type the roll "
        "anew, or to reroll it."
    )


def _same_ids(old: Fields, new: Fields) -> Fields:
    """Amended latecomers are still who they were, so what they did later stands."""
    if old["do"] != "add":
        return new
    before = read(old, Add).entrants
    given = [new["combatant"]] if "combatant" in new else new.get("combatants")
    if (
        not isinstance(given, list)
        or len(given) != len(before)
        or not all(isinstance(each, dict) for each in given)
    ):
        return new
    kept = [{"id": was.id} | each for was, each in zip(before, given, strict=True)]
    return new | ({"combatant": kept[0]} if "combatant" in new else {"combatants": kept})


def _check_amendment(amend: Amend) -> None:
    if not amend.set and not amend.reroll:
        raise InvalidError("amend needs set, with the parameters to change, or reroll.", field="set")
    if amend.reroll and amend.preview:
        raise InvalidError("A reroll cannot be previewed: that would show the new dice.", field="preview")
    rolls = amend.set.get("rolls", {})
    if rolls is None or (isinstance(rolls, dict) and None in rolls.values()):
        raise InvalidError(
            "A roll cannot be taken out. Type it anew, or name it in reroll.", field="set.rolls"
        )


def _made_roll(given: str, entry: Entry, amend: Amend, retyped: Collection[str]) -> str:
    name = given if given in entry.fallen else as_key(given)
    if name not in entry.fallen:
        raise unknown(f"roll of ruling {entry.number}:", given, entry.fallen, field="reroll")
    if name in retyped:
        raise InvalidError(f"{name} cannot be both typed anew and rolled again. Choose one.", field="reroll")
    if not amend.set and not any(
        isinstance(each, facts.DiceRolled) and each.name == name for each in entry.facts
    ):
        raise IllegalError(
            f"Ruling {entry.number} no longer rolls {name}, so it cannot be rolled again.", field="reroll"
        )
    return name


def insert_edit(insert: Insert, rules: Ruleset, history: History) -> Edit:
    place = entry_of(history, insert.before, "before").place
    command = _ruling(insert.command, "command", rules, history.state_before(place), history)
    line = f"A forgotten ruling is inserted before ruling {insert.before}."
    return Edit(line=line, place=place, inserted=command)


def _ruling(
    given: Fields, path: str, rules: Ruleset, state: State, history: History, spare: Collection[str] = ()
) -> Fields:
    try:
        command = stored_form(given, rules, state, history, spare)
    except RefusalError as refusal:
        raise refusal.reworded(within=path) from None
    if command["do"] == "end":
        raise IllegalError("An end can only be the latest ruling. Send end by itself.")
    return command

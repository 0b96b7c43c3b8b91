"""Seeded play that seeks out what a game has not yet shown, so that a few fights cover most of its rules."""

import random
from collections import Counter
from contextlib import suppress

from tussle.adapters.conformance.breach import during, shown
from tussle.adapters.conformance.random_play import RandomPlay
from tussle.adapters.conformance.random_values import RandomValues
from tussle.adapters.conformance.table import Table
from tussle.engine.encounter.dispatch import rule_on
from tussle.engine.play.gm_commands import commands_of
from tussle.engine.rules.commands import Command
from tussle.engine.rules.ruleset import Ruleset
from tussle.engine.validation.refusals import RefusalError
from tussle.events import facts
from tussle.events.state import Fields

_TURNS = 40


def play_variously(table: Table, seed: int, played: Counter[str]) -> None:
    """`played` counts each command over all the fights, and the rarest are preferred."""
    play = RandomPlay(table, seed)
    if any(not played[do] for do in maneuvers_of(table.rules)):
        _play_what_conditions_allow(table, played)
    for _ in range(_TURNS):
        chance = play.random.random()
        if chance < 0.12:
            play.revision()
        elif chance < 0.2:
            _accepted(table, _gm_command(table, play))
        else:
            _play_a_maneuver(table, play.random, played)
    _revise_in_every_way(table, play)


def _play_what_conditions_allow(table: Table, played: Counter[str]) -> None:
    """Such as standing up, which chance alone seldom reaches."""
    who = next(iter(table.state.combatants))
    anyway = {option.do for option in table.options(who) if option.legal}
    for condition in table.rules.conditions:
        if not _accepted(table, {"do": "condition", "target": who, "add": condition}):
            continue
        for option in table.options(who):
            is_new = option.legal and option.do not in anyway and not played[option.do]
            if is_new and _accepted(table, option.command):
                played[option.do] += 1
        _accepted(table, {"do": "condition", "target": who, "remove": condition})


def _play_a_maneuver(table: Table, source: random.Random, played: Counter[str]) -> None:
    everyone = list(table.state.combatants)
    listed = [option for who in everyone for option in table.options(who)]
    offered = {option.do for option in listed}
    # What is never listed as an option, such as an override, is tried with random parameters alone.
    forms: dict[str, list[Fields]] = {
        do: [{"do": do}] for do in maneuvers_of(table.rules) if do not in offered
    }
    for option in listed:
        if option.legal:
            forms.setdefault(option.do, []).append(option.command)
    values = RandomValues(source, everyone)
    for do in sorted(forms, key=lambda do: (played[do] + 1) * source.uniform(0.2, 1)):
        plain = source.choice(forms[do])
        varied = values.fields(commands_of(table.rules)[do], besides=Command.__struct_fields__) | plain
        for command in (varied, plain):
            if _accepted(table, _with_dice(table, command | {"secret": source.random() < 0.1}, source)):
                played[do] += 1
                return


def maneuvers_of(rules: Ruleset) -> list[str]:
    return [str(kind.__struct_config__.tag) for kind in rules.maneuvers]


def _with_dice(table: Table, command: Fields, source: random.Random) -> Fields:
    """As often as not, its rolls are typed: the faces that the service would roll, or any final results."""
    if source.random() < 0.5:
        return command
    with during(shown(command)), suppress(RefusalError):
        drafts = rule_on(table.encounter, table.rulesets, command, table.entropy, advise=False).drafts
        rolls = [draft.fact for draft in drafts if isinstance(draft.fact, facts.DiceRolled)]
        typed = {
            roll.name: source.choice([roll.faces, source.randint(1, 30)]) for roll in rolls if roll.faces
        }
        return command | {"rolls": typed} if typed else command
    return command


def _gm_command(table: Table, play: RandomPlay) -> Fields:
    who = play.random.choice(list(table.state.combatants))
    choices: list[Fields] = [
        {"do": "next_round"},
        {"do": "next_round"},
        {"do": "set_stats", "target": who, "stats": play.changed_stat(who)},
        *({"do": "condition", "target": who, "remove": each} for each in table[who]["conditions"]),
    ]
    if table.rules.conditions:
        choices.append({"do": "condition", "target": who, "add": play.random.choice(table.rules.conditions)})
    return play.random.choice(choices)


def _revise_in_every_way(table: Table, play: RandomPlay) -> None:
    """Random revisions may miss a kind, so each is made of a ruling that any game allows."""
    who, number = next(iter(table.state.combatants)), table.chronicle.history.next_number
    commands: list[Fields] = [
        {"do": "add", "combatant": {"name": "Latecomer", "stats": play.first_stats[0], "hidden": True}},
        {"do": "dispute", "ruling": number, "reason": "Too soon"},
        {"do": "uphold", "ruling": number},
        {"do": "amend", "ruling": number, "set": {"note": "As agreed"}},
        {"do": "undo", "ruling": number},
        {"do": "redo"},
        {"do": "insert", "before": number, "command": {"do": "next_round"}},
        {"do": "correct", "target": who, "stats": play.changed_stat(who)},
        {"do": "correct", "options": {"players_may": ["type_dice"]}},
        {"do": "reveal", "target": "Latecomer"},
        {"do": "remove", "target": who},
        {"do": "rewind", "ruling": number},
    ]
    for command in commands:
        _accepted(table, command)


def _accepted(table: Table, command: Fields) -> bool:
    with during(shown(command)), suppress(RefusalError):
        table.send(command)
        return True
    return False

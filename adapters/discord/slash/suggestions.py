"""Autocomplete. Discord lets it be neither deferred nor refused, so a slow or failed one offers nothing."""

import asyncio
import json
import re
from collections.abc import Awaitable, Callable, Coroutine, Mapping
from dataclasses import replace
from functools import partial
from typing import Any

from discord.app_commands import Choice

from tussle.adapters.client import ClientError, RefusalError, UnknownEncounterError
from tussle.adapters.discord.asking.asker import Asker
from tussle.adapters.discord.asking.gathering import known_foes
from tussle.adapters.discord.asking.house_rules import DEFAULT, option_named, options_of
from tussle.adapters.discord.asking.party import members_of
from tussle.adapters.discord.asking.playing import names_in
from tussle.adapters.discord.errors import DeclinedError
from tussle.adapters.discord.responding import Interaction, asker_of
from tussle.adapters.discord.wording.custom_ids import digest
from tussle.adapters.discord.wording.message import LONGEST_CHOICE, MOST_CHOICES
from tussle.adapters.discord.wording.moves import is_against_an_ally
from tussle.adapters.discord_text import clipped, length

_SECONDS = 2.0
_MOST_COMBATANTS = 3

Offer = Callable[[Asker, str], Awaitable[Mapping[str, str]]]
"""From what has been typed, values with their labels."""


def _suggesting(offer: Offer) -> Callable[[Interaction, str], Coroutine[Any, Any, list[Choice[str]]]]:
    async def suggest(interaction: Interaction, typed: str) -> list[Choice[str]]:
        try:
            async with asyncio.timeout(_SECONDS):
                entered = {name: str(value) for name, value in interaction.namespace}
                offered = await offer(replace(asker_of(interaction), entered=entered), typed)
        except (TimeoutError, ClientError, DeclinedError, RefusalError, UnknownEncounterError):
            return []
        words = typed.casefold().split()
        return [
            Choice(name=clipped(label, LONGEST_CHOICE), value=value)
            for value, label in offered.items()
            if length(value) <= LONGEST_CHOICE
            and all(word in f"{label} {value}".casefold() for word in words)
        ][:MOST_CHOICES]

    return suggest


@_suggesting
async def games(asker: Asker, typed: str) -> dict[str, str]:
    operator = asker.channels.operator
    return {each.name: each.title for each in await operator.rulesets()} if operator else {}


@_suggesting
async def rules(asker: Asker, typed: str) -> dict[str, str]:
    return {name: each.label for name, each in (await options_of(asker)).items()}


@_suggesting
async def rule_values(asker: Asker, typed: str) -> dict[str, str]:
    """Completes the last of a list."""
    option = await option_named(asker, asker.entered.get("rule", ""))
    before = typed[: typed.rfind(",") + 1]
    values = [before + each for each in option.choices if each not in re.split(r"[,\s]+", before)]
    return {each: each for each in [*values, DEFAULT]}


@_suggesting
async def members(asker: Asker, typed: str) -> dict[str, str]:
    return _by_id(await members_of(asker))


@_suggesting
async def combatants(asker: Asker, typed: str) -> dict[str, str]:
    return _by_id(names_in(await (await asker.fight()).state()))


@_suggesting
async def own_combatants(asker: Asker, typed: str) -> dict[str, str]:
    names = names_in(await (await asker.fight()).state())
    return _by_id({who: names[who] for who in asker.plays(names)})


@_suggesting
async def foes(asker: Asker, typed: str) -> dict[str, str]:
    """Completes the last of those that have been typed, after its count."""
    before = found[0] if (found := re.match(r"(.*,\s*)?([0-9]+\s+)?", typed)) else ""
    return {(whole := before + each["name"]): whole for each in await known_foes(asker)}


@_suggesting
async def commands(asker: Asker, typed: str) -> dict[str, str]:
    """Legal maneuvers, in words that can be added to. Whoever is named comes first, then whose turn it is."""
    state = await (await asker.fight()).state()
    own, first = asker.plays(state.combatants), "".join(typed.casefold().split()[:1])
    own.sort(key=lambda who: (who != first, not who.startswith(first), who != state.scene.get("next")))
    lines = []
    for who in own[:_MOST_COMBATANTS]:
        options = await (await asker.fight(state.id, who)).options(who)
        options.sort(key=partial(is_against_an_ally, who=who, state=state))
        lines += [_in_words(each.command, with_actor=len(own) > 1) for each in options if each.legal]
    return {line: line for line in lines}


def _by_id(names: Mapping[str, str]) -> dict[str, str]:
    return {who if length(who) <= LONGEST_CHOICE else digest(who): name for who, name in names.items()}


def _in_words(command: Mapping[str, Any], *, with_actor: bool) -> str:
    leading = ["actor"] * with_actor + ["do", "target"]
    words = [_word(command[name]) for name in leading if name in command]
    words += [f"{name}={_word(value)}" for name, value in command.items() if name not in ("actor", *leading)]
    return " ".join(words)


def _word(value: object) -> str:
    is_bare = isinstance(value, str) and re.fullmatch(r"[\w-]+", value)
    return str(value) if is_bare else json.dumps(value, ensure_ascii=False)

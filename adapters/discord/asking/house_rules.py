"""The campaign's options, which hold for the fights to come."""

from tussle.adapters.discord.asking.asker import Asker
from tussle.adapters.discord.errors import DeclinedError
from tussle.adapters.discord.wording.message import Message, bold, fitted, said
from tussle.adapters.discord.wording.parameters import Parameter, parameter_of, value_as_text, value_from
from tussle.adapters.discord_text import as_typed, escaped

DEFAULT = "default"
_NONE = "none"
_LATER = "That holds from the next fight on."


async def house_rules(asker: Asker, rule: str | None, value: str | None) -> Message:
    """With no value, they are only shown."""
    campaign = await asker.campaign()
    if value and not rule:
        raise DeclinedError("Say which rule that value is for.")
    shown = [await option_named(asker, rule)] if rule else list((await options_of(asker)).values())
    if value:
        [option], typed = shown, as_typed(value).strip()
        is_default = typed.lower() == DEFAULT or (typed.lower() == _NONE and option.default == [])
        wanted = None if is_default else value_from(typed, option)
        await campaign.do("set_options", options={option.name: wanted}, idempotency_key=asker.key)
    options = (await campaign.state()).options
    lines = [
        f"{bold(each.label)}: {escaped(value_as_text(options.get(each.name, each.default)) or _NONE, 200)}"
        + f"\n-# {escaped(each.description, 200)}" * bool(each.description)
        for each in shown
    ]
    return Message(fitted(lines, [_LATER] if value else []))


async def set_dice(asker: Asker, dice: str) -> Message:
    campaign = await asker.campaign()
    options = dice_options(dice, (await campaign.state()).options.get("players_may", []))
    await campaign.do("set_options", options=options, idempotency_key=asker.key)
    return said(_LATER)


async def options_of(asker: Asker) -> dict[str, Parameter]:
    game = await asker.linked.game((await (await asker.campaign()).state()).ruleset)
    options = (parameter_of(name, schema, {}) for name, schema in game.options["properties"].items())
    return {each.name: each for each in options if each.kind != "object"}


def dice_options(dice: str, leaves: list[str]) -> dict[str, object]:
    """None is the usual way."""
    others = [each for each in leaves if each != "type_dice"]
    return {
        "dice": "manual" if dice == "manual" else None,
        "players_may": others + ["type_dice"] * (dice == "either") or None,
    }


async def option_named(asker: Asker, words: str) -> Parameter:
    known = await options_of(asker)
    if option := known.get("_".join(as_typed(words).lower().split())):
        return option
    raise DeclinedError(f"No house rule is called “{words}”. Choose from {', '.join(known)}.")

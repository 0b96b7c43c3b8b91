"""Messages and forms as discord.py takes them. Each label is cut to Discord's limit here."""

from collections.abc import Sequence
from typing import Any

import discord
from discord import ui

from tussle.adapters.discord.wording.message import (
    LONGEST_CHOICE,
    LONGEST_INPUT,
    Choice,
    Field,
    Form,
    Menu,
    Message,
)
from tussle.adapters.discord_text import as_typed, clipped

_LONGEST_BUTTON = 80
_LONGEST_TITLE = 45


def as_arguments(message: Message) -> dict[str, Any]:
    """For sending it, or for editing another into it."""
    allowed = discord.AllowedMentions.none()
    allowed.users = [discord.Object(user) for user in message.pings] or False
    return {"content": message.text, "view": _view(message), "allowed_mentions": allowed}


def as_modal(form: Form) -> ui.Modal:
    modal = ui.Modal(title=clipped(form.title, _LONGEST_TITLE), custom_id=form.id)
    for field in form.fields:
        label, hint = clipped(field.label, _LONGEST_TITLE), clipped(field.hint, LONGEST_CHOICE)
        modal.add_item(ui.Label(text=label, description=hint or None, component=_input(field)))
    modal.stop()
    return modal


def filled_in(components: Sequence[Any]) -> dict[str, str]:
    """What was entered in a form, by each field's name."""
    inputs = [each["component"] for each in components if "component" in each]
    return {
        each["custom_id"]: as_typed(each.get("value") or "".join(each.get("values") or ())).strip()
        for each in inputs
    }


def _view(message: Message) -> ui.View:
    view = ui.View(timeout=None)
    for number, row in enumerate(message.rows):
        if isinstance(row, Menu):
            view.add_item(_select(row, number))
            continue
        for button in row:
            label, style = clipped(button.label, _LONGEST_BUTTON), discord.ButtonStyle[button.style]
            view.add_item(ui.Button(label=label, custom_id=button.id, style=style, row=number))
    view.stop()  # So that discord.py does not keep it. Its ids say all that is needed.
    return view


def _select(menu: Menu, row: int) -> ui.Select[ui.View]:
    return ui.Select(
        custom_id=menu.id,
        placeholder=clipped(menu.prompt, LONGEST_CHOICE),
        options=_options(menu.choices),
        min_values=menu.least,
        max_values=menu.most,
        row=row,
    )


def _input(field: Field) -> ui.Item[ui.Modal]:
    if field.choices:
        options = _options(field.choices)
        return ui.Select(
            custom_id=field.name, options=options, required=field.required, min_values=field.required + 0
        )
    return ui.TextInput(
        custom_id=field.name,
        style=discord.TextStyle.long if field.long else discord.TextStyle.short,
        default=field.value[:LONGEST_INPUT] or None,
        required=field.required,
    )


def _options(choices: Sequence[Choice]) -> list[discord.SelectOption]:
    return [
        discord.SelectOption(
            label=clipped(each.label, LONGEST_CHOICE) or "-",
            value=each.value,
            description=clipped(each.description, LONGEST_CHOICE) or None,
            default=each.chosen,
        )
        for each in choices
    ]

"""The options that every game has."""

from typing import Annotated, Literal

import msgspec

from tussle.engine.rules.commands import DiceMode

Leave = Literal["type_dice", "add_modifiers", "pass_step", "speak_for_others"]


class BaseOptions(msgspec.Struct, kw_only=True, forbid_unknown_fields=True):
    """House rules. Every game has these."""

    dice: Annotated[DiceMode, msgspec.Meta(description="Whether Tussle rolls, or asks for real dice.")] = (
        "service"
    )
    players_may: Annotated[
        list[Leave], msgspec.Meta(max_length=20, description="What a player's token may also do.")
    ] = []

"""Karma: a die that is added to a roll, for a point of its roller's if those are tracked."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Annotated

from tussle.engine.api import Aside, Command, Meta, Name, counted, listed
from tussle.engine.rulesets.earthdawn.stats import Fighter, Ruling

KarmaRolls = Annotated[
    list[Name],
    Meta(
        max_length=10,
        description="The rolls that add a karma die.",
        extra_json_schema={"format": "rolls", "x-actor-has": "karma_points"},
    ),
]


def check_karma_rolls(command: Command, names: Sequence[str]) -> None:
    for name in names:
        if name not in command.roll_names:
            rolls = listed(command.roll_names, "or") or "nothing: it makes no roll"
            raise ValueError(f"karma names the roll {name!r}, but {command.do} can spend it on {rolls}.")


def check_karma_points(ruling: Ruling, spenders: Iterable[str]) -> None:
    """`spenders` has an id for each die. Nothing can be refused after a roll, so all are counted first."""
    for who, dice in Counter(spenders).items():
        spender = ruling[who]
        if (points := spender.sheet.karma) is not None and points < dice:
            ruling.refuse(
                f"{spender} cannot spend {counted(dice, 'Karma point')}",
                Aside(f"they have {points or 'none'}", spender),
            )


def spend_karma_point(ruling: Ruling, spender: Fighter) -> None:
    if spender.sheet.karma is not None:
        spender.sheet.karma -= 1
        left = Aside(f"That leaves {spender.sheet.karma or 'none'}.", spender)
        ruling.say(f"{spender} spends a Karma point.", left)

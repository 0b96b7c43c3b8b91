"""A grapple's two teams. Everyone on one has the same position against everyone on the other."""

from collections.abc import Iterable
from itertools import product

from tussle.engine.api import FREE
from tussle.engine.rulesets.quintessence.stats import GRAPPLED, Fighter, Ruling


def team_of(ruling: Ruling, fighter: Fighter) -> list[Fighter]:
    """Their opponents' opponents. Someone who is free is a team of one."""
    opponents = ruling.opponents(fighter)
    return ruling.opponents(opponents[0]) if opponents else [fighter]


def enemies_holding(ruling: Ruling, fighter: Fighter, *, ally_of: Fighter) -> list[Fighter]:
    """Their opponents from other sides. Nobody, if the fighter is no ally."""
    if fighter.side != ally_of.side:
        return []
    return [each for each in ruling.opponents(fighter) if each.side != ally_of.side]


def shift_team(ruling: Ruling, trigger: str, fighter: Fighter, opponent: Fighter) -> None:
    """Change the position of a fighter's whole team against an opponent's."""
    ours, theirs = team_of(ruling, fighter), team_of(ruling, opponent)
    for one, other in product(ours, theirs):
        ruling.shift(trigger, one, other)
    mark_grappled(ruling, [*ours, *theirs])


def withdraw(ruling: Ruling, fighter: Fighter) -> None:
    """Take one fighter out. If they were the last of their team, the other team is free too."""
    opponents = ruling.opponents(fighter)
    for opponent in opponents:
        ruling.shift("leave", fighter, opponent)
    mark_grappled(ruling, [fighter, *opponents])


def mark_grappled(ruling: Ruling, fighters: Iterable[Fighter]) -> None:
    for fighter in fighters:
        if fighter.position == FREE:
            ruling.lift(fighter, GRAPPLED)
        else:
            ruling.impose(fighter, GRAPPLED)

"""A small game in two versions. The second has a higher threshold, a retyped field and a new one."""

from typing import Annotated

from tussle.engine.api import (
    BOOKKEEPING,
    FAILURE,
    FREE,
    SUCCESS,
    Aimed,
    BaseStats,
    Dice,
    Figure,
    Number,
    PositionTable,
    Ruleset,
    Shift,
    Struct,
)


class Stats(BaseStats, kw_only=True):
    might: Number = 0


class Sheet(Struct):
    ground: int = 0
    pulls: Annotated[int, BOOKKEEPING] = 0


class Pull(Aimed, tag="pull", kw_only=True):
    """Gain ground, and with enough of it, drag the target over the line."""

    roll_names = ("pull",)

    def play(self, ruling):
        actor, target = ruling[self.actor], ruling[self.target]
        ruling.rules.count_pull(actor, target)
        might = Figure("Might", actor.stats.might)
        if not ruling.roll("pull", actor, Dice.of(1, 20), might, against=Figure("the rope", 10)).reached:
            return FAILURE
        actor.sheet.ground += 1
        if actor.sheet.ground >= ruling.rules.ground_to_win and target.position_against(actor) == FREE:
            ruling.shift("drag", target, actor)
        return SUCCESS


class Gloat(Aimed, tag="gloat", kw_only=True):
    """Hurt the pride of someone who is over the line."""

    def play(self, ruling):
        if ruling[self.target].position == FREE:
            ruling.refuse("It is too early to gloat")
        ruling.hurt(ruling[self.target], 1)
        return SUCCESS


class Tug(Ruleset):
    name, title, credit = "tug", "Tug", "Made up."
    stats, sheet, maneuvers = Stats, Sheet, (Pull, Gloat)
    positions = PositionTable(
        {"over": "{combatant} is dragged over by {opponent}", FREE: "{combatant} is free of {opponent}"},
        [Shift("drag", FREE, "over")],
    )
    ground_to_win = 2

    def count_pull(self, actor, target):
        actor.sheet.pulls += 1


class SecondSheet(Struct):
    ground: int = 0
    pulls: Annotated[list[str], BOOKKEEPING] = []
    blisters: int = 0


class SecondTug(Tug):
    version = 2
    sheet = SecondSheet
    ground_to_win = 3

    def count_pull(self, actor, target):
        actor.sheet.pulls.append(target.id)
        actor.sheet.blisters += 1


FIRST = Tug()
BOTH = SecondTug(earlier=[FIRST])

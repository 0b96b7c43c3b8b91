"""A small d20 game, with natural 20s and 1s, threat ranges and Advantage."""

from typing import Literal

from tussle.engine.api import (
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
    bonus: Number = 5
    defense: Number = 15
    threat: Number = 20
    damage: str = "d6"


class Sheet(Struct):
    pass


def d20(ruling, name, roller, foe, *modifiers, keep=None):
    dice = Dice.of(2 if keep else 1, 20).keeping(keep)
    bonus, defense = Figure("Bonus", roller.stats.bonus), Figure("Defense", foe.stats.defense, foe)
    return ruling.roll(name, roller, dice, bonus, *modifiers, against=defense)


def hits(rolled):
    return rolled.natural == 20 or (rolled.natural != 1 and rolled.reached)


class Check(Aimed, tag="check", kw_only=True):
    """One roll."""

    roll_names = ("check",)
    keep: Literal["highest", "lowest"] | None = None

    def play(self, ruling):
        rolled = d20(ruling, "check", ruling[self.actor], ruling[self.target], keep=self.keep)
        return SUCCESS if hits(rolled) else FAILURE


class Seize(Aimed, tag="seize", kw_only=True):
    """The target strikes first, and the damage comes off the check."""

    roll_names = ("strike", "confirm", "damage", "critical", "check")
    keep: Literal["highest", "lowest"] | None = None

    def play(self, ruling):
        actor, target = ruling[self.actor], ruling[self.target]
        strike, damage = d20(ruling, "strike", target, actor), 0
        if hits(strike):
            threatens = (strike.natural or 0) >= target.stats.threat
            critical = threatens and hits(d20(ruling, "confirm", target, actor))
            for name in ("damage", "critical")[: 1 + critical]:
                damage += ruling.roll(name, target, Dice.parse(target.stats.damage)).result
            ruling.hurt(actor, damage)
        if not hits(d20(ruling, "check", actor, target, Figure("damage", -damage), keep=self.keep)):
            return FAILURE
        if target.position_against(actor) == FREE:
            ruling.shift("seized", target, actor)
        return SUCCESS


class Twenty(Ruleset):
    name, title, credit = "twenty", "Twenty", "Made up."
    stats, sheet, maneuvers = Stats, Sheet, (Check, Seize)
    positions = PositionTable(
        {"held": "{combatant} is held by {opponent}", FREE: "{combatant} is free of {opponent}"},
        [Shift("seized", FREE, "held")],
    )


TWENTY = Twenty()

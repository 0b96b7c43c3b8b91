"""The contests and saving throws that decide a grapple."""

from collections.abc import Sequence

from tussle.engine.api import Figure, Rolled, spaced
from tussle.engine.rulesets.dnd5e.advantage import NamesRolls, dice_for, of_save, warn_of_other_rolls
from tussle.engine.rulesets.dnd5e.stats import Fighter, Ruling

SKILLS = ("athletics", "acrobatics")
SAVES = ("strength_save", "dexterity_save")


def best(fighter: Fighter, stats: Sequence[str]) -> Figure:
    """A creature that may choose takes its better bonus."""
    stat = max(stats, key=lambda stat: getattr(fighter.stats, stat))
    return Figure(spaced(stat).capitalize(), getattr(fighter.stats, stat))


def check(
    ruling: Ruling, command: NamesRolls, roll: str, roller: Fighter, bonus: Figure, dc: Figure | None = None
) -> Rolled:
    return ruling.roll(roll, roller, dice_for(ruling, command, roll, roller), bonus, against=dc)


def wins_contest(
    ruling: Ruling, command: NamesRolls, actor: Fighter, ours: Figure, other: Fighter, theirs: Figure
) -> bool:
    """A tie leaves things as they were."""
    warn_of_other_rolls(ruling, command, "check", "opponent")
    result = check(ruling, command, "check", actor, ours).result
    return result > check(ruling, command, "opponent", other, theirs).result


def makes_save(
    ruling: Ruling, command: NamesRolls, fighter: Fighter, dc: Figure, saves: Sequence[str] = SAVES
) -> bool:
    """With whichever is likelier to succeed, which under Disadvantage may have the lower bonus."""

    def prospects(save: str) -> tuple[float, int]:
        bonus = getattr(fighter.stats, save) + ruling.modifier("save")
        return of_save(fighter, save).with_those_given(command, "save").chance_of(dc.value - bonus), bonus

    warn_of_other_rolls(ruling, command, "save")
    save = max(saves, key=prospects)
    dice = dice_for(ruling, command, "save", fighter, of_save(fighter, save))
    return ruling.roll("save", fighter, dice, best(fighter, [save]), against=dc).reached

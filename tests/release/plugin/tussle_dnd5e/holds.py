"""Who holds whom, and the rolls that decide it."""

from tussle.engine.api import FREE, Dice, Figure, Need, PositionTable, Shift
from tussle_dnd5e.stats import Fighter, Ruling

GRAPPLED, PRONE = "grappled", "prone"
FAILS_SAVES = ("paralyzed", "petrified", "stunned", "unconscious")
INCAPACITATED = ("incapacitated", *FAILS_SAVES)
D20 = Dice.of(1, 20)

POSITIONS = PositionTable(
    {GRAPPLED: "{combatant} is Grappled by {opponent}", FREE: "{combatant} is free of {opponent}"},
    [
        Shift("seized", FREE, GRAPPLED),
        Shift("freed", GRAPPLED, FREE),
        Need(["grapple"], [FREE], "{of} not yet held by {against}", of="target", against="actor"),
        Need(["escape"], [GRAPPLED], "{of} to be Grappled"),
        Need(["escape"], [GRAPPLED], "{of} held by {against}", against="target"),
        Need(["release"], [GRAPPLED], "{of} held by {against}", of="target", against="actor"),
    ],
)


def held_by(ruling: Ruling, grappler: Fighter) -> list[Fighter]:
    return [each for each in ruling.opponents(grappler) if each.position_against(grappler) == GRAPPLED]


def has_any(fighter: Fighter, conditions: tuple[str, ...]) -> bool:
    return any(condition in conditions for condition in fighter.conditions)


def best(fighter: Fighter, *stats: str) -> Figure:
    """A creature that may choose takes its better bonus."""
    stat = max(stats, key=lambda stat: getattr(fighter.stats, stat))
    return Figure(stat.replace("_", " ").capitalize(), getattr(fighter.stats, stat))


def wins_contest(ruling: Ruling, actor: Fighter, ours: Figure, other: Fighter, theirs: Figure) -> bool:
    """A tie leaves things as they were."""
    return ruling.roll("check", actor, D20, ours).result > ruling.roll("opponent", other, D20, theirs).result


def overpowers(ruling: Ruling, actor: Fighter, target: Fighter, *, willing: bool) -> bool:
    """Grapple and Shove are decided alike."""
    if target.stats.bulk > actor.stats.bulk + 1:
        ruling.refuse(f"{target} is more than one size larger than {actor}")
    contested = ruling.options.edition == 2014
    if willing or has_any(target, INCAPACITATED if contested else FAILS_SAVES):
        ruling.say(f"{target} does not resist.")
        return True
    if contested:
        resistance = best(target, "athletics", "acrobatics")
        return wins_contest(ruling, actor, best(actor, "athletics"), target, resistance)
    save = best(target, "strength_save", "dexterity_save")
    return not ruling.roll("save", target, D20, save, against=Figure("DC", actor.stats.dc, of=actor)).reached

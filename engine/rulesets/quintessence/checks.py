"""Checks, the defenses that they are made against, and damage."""

from collections.abc import Iterable

from tussle.engine.api import Command, Dice, Faces, Figure, InvalidError, Rolled, listed, titled
from tussle.engine.rulesets.quintessence.positions import SUBJUGATED
from tussle.engine.rulesets.quintessence.stats import DAZED, PRONE, Defense, Fighter, Ruling

_SKILLS = {
    "grapple": "Combat (Grapple)",
    "athletics": "Athletics (Rip Bindings)",
    "acrobatics": "Acrobatics (Slip Bindings)",
    "attack": "Combat",
    "magic": "Magic",
}


def best(figures: Iterable[Figure]) -> Figure:
    return max(figures, key=lambda figure: figure.value)


def skill(fighter: Fighter, *names: str) -> Figure:
    """The best of these."""
    return best(Figure(_SKILLS[name], getattr(fighter.stats, name)) for name in names)


def defense(fighter: Fighter, name: Defense) -> Figure:
    return Figure(titled(name), getattr(fighter.stats, name), fighter)


def guard(fighter: Fighter) -> Figure:
    return best([defense(fighter, "avoidance"), defense(fighter, "maneuver_defense")])


def guard_with_task(fighter: Fighter) -> Figure:
    plain, task = guard(fighter), fighter.stats.grapple_task
    return Figure(f"{plain.reason} plus Grapple task", plain.value + task, fighter) if task else plain


def check_dice(ruling: Ruling) -> Dice:
    return Dice.parse(ruling.options.check_dice)


def check(
    ruling: Ruling, roller: Fighter, *bonuses: Figure, against: Figure | None, name: str = "check"
) -> Rolled:
    rolled = ruling.roll(name, roller, check_dice(ruling), *bonuses, against=against)
    if rolled.reached or roller.position != SUBJUGATED or not rolled.faces:
        return rolled
    if hindrances := [titled(each) for each in (DAZED, PRONE) if each in roller.conditions]:
        ruling.say(f"{roller} is {listed(hindrances)}, and so has no reroll.")
        return rolled
    return ruling.change_faces(rolled, _reroll_lowest(ruling, roller, rolled.faces))


def refuse_impossible_reroll(ruling: Ruling, command: Command) -> None:
    """A number there is one die's face, and is easily taken for the check's new result."""
    sides = max(check_dice(ruling).sides())
    if (face := command.typed_result("reroll")) is not None and not 1 <= face <= sides:
        typed = command.rolls["reroll"]
        raise InvalidError(
            f"rolls.reroll is the new face of one die, from 1 to {sides}, not {typed}.", field="rolls.reroll"
        )


def deal_damage(ruling: Ruling, attacker: Fighter, target: Fighter) -> None:
    damage = ruling.roll("damage", attacker, Dice.parse(attacker.stats.damage_dice), minimum=0)
    ruling.hurt(target, max(damage.result, 0))


def _reroll_lowest(ruling: Ruling, roller: Fighter, faces: Faces) -> Faces:
    lowest = faces.index(min(faces))
    # The faces may have fallen before check_dice was corrected to fewer dice.
    sides = list(check_dice(ruling).sides())[: lowest + 1][-1]
    ruling.say(f"{roller} is Subjugated, and rerolls the lowest die.")
    result = ruling.roll("reroll", roller, Dice.of(1, sides)).result
    face = min(max(result, 1), sides)
    if face != result:
        ruling.warn(f"A d{sides} cannot show {result}, so the reroll counts as {face}.")
    return (*faces[:lowest], (face,), *faces[lowest + 1 :])

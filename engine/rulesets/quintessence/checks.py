"""Checks, the defenses that they are made against, and damage."""

from collections.abc import Iterable

from tussle.engine.api import Aside, Command, Dice, Faces, Figure, InvalidError, Rolled, listed, titled
from tussle.engine.rulesets.quintessence.positions import SUBJUGATED
from tussle.engine.rulesets.quintessence.stats import DAZED, PRONE, Defense, Fighter, Ruling, SavedAttack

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


def attack_bonus(attacker: Fighter, attack: SavedAttack) -> Figure:
    if attack.bonus is None:
        return skill(attacker, "magic" if attack.spell else "attack")
    return Figure(attack.name, attack.bonus)


def penalties(ruling: Ruling, roller: Fighter) -> list[Figure]:
    return [
        Figure(titled(each), ruling.figure(f"{each}.check"))
        for each in (DAZED, PRONE)
        if each in roller.conditions
    ]


def check(
    ruling: Ruling, roller: Fighter, *bonuses: Figure, against: Figure | None, name: str = "check"
) -> Rolled:
    rolled = ruling.roll(
        name, roller, check_dice(ruling), *bonuses, *penalties(ruling, roller), against=against
    )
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


def own_weapon(fighter: Fighter) -> SavedAttack:
    return SavedAttack(name="weapon", small=True, damage_dice=fighter.stats.damage_dice)


def deal_damage(ruling: Ruling, attacker: Fighter, target: Fighter, attack: SavedAttack) -> None:
    if not attack.damage_dice:
        ruling.say("It does no damage, and what else it does is the GM's to say.")
        return
    damage = ruling.roll("damage", attacker, Dice.parse(attack.damage_dice), minimum=0).result
    armor = 0 if attack.ignores_armor else target.stats.armor
    asides = [Aside(f"That is after armor {armor}.", target)] if armor else []
    ruling.hurt(target, max(damage - armor, 0), *asides)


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

"""What locks, suffocation, fatigue and lying prone do to a combatant."""

from collections.abc import Iterator

from tussle.engine.api import Figure, Penalty, spaced
from tussle.engine.rulesets.naruto_world.grapples import held_by
from tussle.engine.rulesets.naruto_world.locks import ARMS, LEGS, free_arms, how_many, locks_on
from tussle.engine.rulesets.naruto_world.stats import PRONE, Fighter, Movement, Ruling, Seals

_SERVED = ("grapple", "immobilization", "stamina", "mouth_accuracy")
_GRAPPLE = {**dict.fromkeys((*ARMS, *LEGS, "head"), -2), "neck": 0, "full_nelson": -8}
_FOR_EACH_FATIGUE = {"attacker_checks": -1, "defender_checks": -2, "accuracy": -1, "dodge": -2}
_BY_LEGS_LOCKED: tuple[Movement, ...] = ("half", "quarter", "none")
_BY_ARMS_LOCKED: tuple[Seals, ...] = ("normal", "doubled", "impossible")


def derive(ruling: Ruling, fighter: Fighter) -> None:
    sheet = fighter.sheet
    sheet.locks = locks_on(fighter)
    by_locks = [each for attacker in sorted(sheet.locked_by) for each in lock_penalties(fighter, attacker)]
    sheet.penalties = [*by_locks, *_other_penalties(fighter, sheet.fatigue)]
    sheet.modifiers = {kind: sum(each.effects.get(kind, 0) for each in sheet.penalties) for kind in _SERVED}
    sheet.seals = _seals(ruling, fighter)
    sheet.movement = _movement(ruling, fighter)


def fatigue_in_force(ruling: Ruling, fighter: Fighter) -> int:
    """Fatigue counts from the ruling after the one that brought it."""
    return fighter.sheet_before.fatigue


def figures(ruling: Ruling, fighter: Fighter, *kinds: str) -> list[Figure]:
    penalties = _other_penalties(fighter, fatigue_in_force(ruling, fighter))
    return [
        Figure(each.reason, each.effects[kind])
        for each in penalties
        for kind in kinds
        if kind in each.effects
    ]


def lock_penalties(defender: Fighter, attacker: str) -> Iterator[Penalty]:
    """On grapple checks against that attacker."""
    for lock, pressure in sorted(defender.sheet.locked_by.get(attacker, {}).items()):
        if _GRAPPLE[lock]:
            reason = "Full Nelson" if lock == "full_nelson" else f"{spaced(lock)} locked"
            yield Penalty(reason, {"grapple": _GRAPPLE[lock]})
        if pressure.compressions:
            yield Penalty(f"Compression Hold on the {spaced(lock)}", {"grapple": -pressure.compressions})


def _other_penalties(fighter: Fighter, fatigue: int) -> Iterator[Penalty]:
    locks = locks_on(fighter)
    immobilization = {
        "Arm Lock": -how_many(ARMS, locks),
        "Leg Lock": -2 * how_many(LEGS, locks),
        "Head Lock": -4 * ("head" in locks),
        "Full Nelson": -8 * ("full_nelson" in locks),
    }
    worst = min(immobilization, key=immobilization.__getitem__)
    if immobilization[worst]:
        yield Penalty(f"immobilized by {worst}", {"immobilization": immobilization[worst]})
    if "head" in locks:
        yield Penalty("Head Lock", {"stamina": -4, "mouth_accuracy": -5})
    if fighter.sheet.suffocation:
        yield Penalty("Suffocation", {"stamina": -fighter.sheet.suffocation})
    if PRONE in fighter.conditions:
        yield Penalty("Prone", {"accuracy": -3, "dodge": -2})
    if fatigue:
        yield Penalty("Fatigue", {kind: each * fatigue for kind, each in _FOR_EACH_FATIGUE.items()})


def _seals(ruling: Ruling, fighter: Fighter) -> Seals:
    if fighter.stats.single_handed_seals:
        return "normal" if free_arms(ruling, fighter) > 0 else "impossible"
    return "impossible" if held_by(ruling, fighter) else _BY_ARMS_LOCKED[how_many(ARMS, locks_on(fighter))]


def _movement(ruling: Ruling, fighter: Fighter) -> Movement:
    if not ruling.opponents(fighter):
        return "full"
    return _BY_LEGS_LOCKED[
        max(how_many(LEGS, locks_on(each)) for each in (fighter, *held_by(ruling, fighter)))
    ]

"""What locks, suffocation, fatigue and lying prone do to a combatant."""

from collections.abc import Iterator

from tussle.engine.api import Figure, Penalty, spaced, titled
from tussle.engine.rulesets.naruto_world.figures import PENALTIES
from tussle.engine.rulesets.naruto_world.grapples import held_by
from tussle.engine.rulesets.naruto_world.locks import ARMS, LEGS, free_arms, how_many, locks_on
from tussle.engine.rulesets.naruto_world.stats import PRONE, Fighter, Lock, Movement, Ruling, Seals

_SERVED = ("grapple", "immobilization", "stamina", "mouth_accuracy")
_MADE_BY: dict[Lock, str] = {
    **dict.fromkeys(ARMS, "arm_lock"),
    **dict.fromkeys(LEGS, "leg_lock"),
    "head": "head_lock",
    "neck": "choke_hold",
    "full_nelson": "full_nelson",
}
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


def fatigue_in_force(fighter: Fighter) -> int:
    """Fatigue counts from the ruling after the one that brought it."""
    return fighter.sheet_before.fatigue


def penalty_figures(fighter: Fighter, *kinds: str) -> list[Figure]:
    penalties = _other_penalties(fighter, fatigue_in_force(fighter))
    return [
        Figure(each.reason, each.effects[kind])
        for each in penalties
        for kind in kinds
        if kind in each.effects
    ]


def lock_penalties(defender: Fighter, attacker: str) -> Iterator[Penalty]:
    """On grapple checks against that attacker."""
    for lock, pressure in sorted(defender.sheet.locked_by.get(attacker, {}).items()):
        if grapple := PENALTIES[_MADE_BY[lock]]["grapple"]:
            reason = "Full Nelson" if lock == "full_nelson" else f"{spaced(lock)} locked"
            yield Penalty(reason, {"grapple": grapple})
        if pressure.compressions:
            reason = f"Compression Hold on the {spaced(lock)}"
            yield Penalty(reason, _times("compression_hold", pressure.compressions))


def _other_penalties(fighter: Fighter, fatigue: int) -> Iterator[Penalty]:
    moves = [_MADE_BY[lock] for lock in locks_on(fighter)]
    immobilization = {
        move: PENALTIES[move]["immobilization"] * moves.count(move)
        for move in ("arm_lock", "leg_lock", "head_lock", "full_nelson")
    }
    worst = min(immobilization, key=immobilization.__getitem__)
    if immobilization[worst]:
        yield Penalty(f"immobilized by {titled(worst)}", {"immobilization": immobilization[worst]})
    if "head_lock" in moves:
        yield Penalty(
            "Head Lock", {kind: PENALTIES["head_lock"][kind] for kind in ("stamina", "mouth_accuracy")}
        )
    if fighter.sheet.suffocation:
        yield Penalty("Suffocation", _times("suffocation", fighter.sheet.suffocation))
    if PRONE in fighter.conditions:
        yield Penalty("Prone", PENALTIES[PRONE])
    if fatigue:
        yield Penalty("Fatigue", _times("fatigue", fatigue))


def _times(penalty: str, times: int) -> dict[str, int]:
    return {kind: each * times for kind, each in PENALTIES[penalty].items()}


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

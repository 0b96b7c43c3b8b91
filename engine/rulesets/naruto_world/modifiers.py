"""What locks, suffocation, fatigue and lying prone do to a combatant."""

from collections.abc import Iterator
from typing import NamedTuple

from tussle.engine.api import Figure, Penalty, spaced
from tussle.engine.rulesets.naruto_world.figures import ACCURACY_PERCENT
from tussle.engine.rulesets.naruto_world.grapples import held_by
from tussle.engine.rulesets.naruto_world.locks import ARMS, LEGS, how_many, locks_on
from tussle.engine.rulesets.naruto_world.stats import PRONE, Fighter, Lock, Movement, Ruling

_SERVED = ("grapple", "immobilization", "stamina", "mouth_accuracy")
_ROW_OF: dict[Lock, str] = {
    **dict.fromkeys(ARMS, "locked_arm"),
    **dict.fromkeys(LEGS, "locked_leg"),
    "head": "locked_head",
    "full_nelson": "in_full_nelson",
}
_MADE_BY = {
    "locked_arm": "Arm Lock",
    "locked_leg": "Leg Lock",
    "locked_head": "Head Lock",
    "in_full_nelson": "Full Nelson",
}
_BY_LEGS_LOCKED: tuple[Movement, ...] = ("half", "quarter", "none")


class _Burden(NamedTuple):
    """Some of the named figures in one row, as they bear on a combatant."""

    reason: str
    row: str
    kinds: tuple[str, ...]
    times: int = 1

    def as_penalty(self, ruling: Ruling) -> Penalty:
        return ruling.penalty(self.row, self.reason, times=self.times, only=self.kinds)

    def as_figure(self, ruling: Ruling, kind: str) -> Figure:
        return Figure(self.reason, ruling.figure(f"{self.row}.{kind}") * self.times)


def derive(ruling: Ruling, fighter: Fighter) -> None:
    sheet = fighter.sheet
    sheet.locks = locks_on(fighter)
    by_locks = [each for attacker in sorted(sheet.locked_by) for each in _on_checks(fighter, attacker)]
    burdens = [*by_locks, *_worst_immobilization(ruling, fighter), *_others(fighter, sheet.fatigue)]
    sheet.penalties = [each.as_penalty(ruling) for each in burdens]
    sheet.modifiers = {kind: sum(each.effects.get(kind, 0) for each in sheet.penalties) for kind in _SERVED}
    sheet.movement = _movement(ruling, fighter)


def fatigue_in_force(fighter: Fighter) -> int:
    """Fatigue counts from the ruling after the one that brought it."""
    return fighter.sheet_before.fatigue


def penalty_figures(ruling: Ruling, fighter: Fighter, kind: str) -> list[Figure]:
    burdens = _others(fighter, fatigue_in_force(fighter))
    return [each.as_figure(ruling, kind) for each in burdens if kind in each.kinds]


def lock_figures(ruling: Ruling, defender: Fighter, attacker: Fighter) -> list[Figure]:
    """On grapple checks against that attacker."""
    return [each.as_figure(ruling, "grapple") for each in _on_checks(defender, attacker.id)]


def dodge_figures(ruling: Ruling, fighter: Fighter) -> list[Figure]:
    return [*_immobilization(ruling, fighter), *penalty_figures(ruling, fighter, "dodge")]


def accuracy_figures(ruling: Ruling, fighter: Fighter, *, mouth: bool = False) -> list[Figure]:
    shares = [
        Figure(each.reason, -(-each.value * ruling.figure(ACCURACY_PERCENT) // 100))
        for each in _immobilization(ruling, fighter)
    ]
    by_mouth = penalty_figures(ruling, fighter, "mouth_accuracy") if mouth else []
    return [*shares, *penalty_figures(ruling, fighter, "accuracy"), *by_mouth]


def _immobilization(ruling: Ruling, fighter: Fighter) -> list[Figure]:
    worst = [each.as_figure(ruling, "immobilization") for each in _worst_immobilization(ruling, fighter)]
    return [Figure(f"immobilized by {each.reason}", each.value) for each in worst]


def _on_checks(defender: Fighter, attacker: str) -> Iterator[_Burden]:
    for lock, pressure in sorted(defender.sheet.locked_by.get(attacker, {}).items()):
        if lock in _ROW_OF:
            reason = "Full Nelson" if lock == "full_nelson" else f"{spaced(lock)} locked"
            yield _Burden(reason, _ROW_OF[lock], ("grapple",))
        if pressure.compressions:
            reason = f"Compression Hold on the {spaced(lock)}"
            yield _Burden(reason, "compressed", ("grapple",), pressure.compressions)


def _worst_immobilization(ruling: Ruling, fighter: Fighter) -> list[_Burden]:
    rows = [_ROW_OF.get(lock) for lock in locks_on(fighter)]
    burdens = [
        _Burden(move, row, ("immobilization",), rows.count(row))
        for row, move in _MADE_BY.items()
        if row in rows
    ]
    return sorted(burdens, key=lambda each: each.as_penalty(ruling).effects["immobilization"])[:1]


def _others(fighter: Fighter, fatigue: int) -> Iterator[_Burden]:
    if "head" in locks_on(fighter):
        yield _Burden("Head Lock", "locked_head", ("stamina", "mouth_accuracy"))
    if fighter.sheet.suffocation:
        yield _Burden("Suffocation", "suffocation", ("stamina",), fighter.sheet.suffocation)
    if PRONE in fighter.conditions:
        yield _Burden("Prone", PRONE, ("accuracy", "dodge"))
    if fatigue:
        yield _Burden(
            "Fatigue", "fatigue", ("attacker_checks", "defender_checks", "accuracy", "dodge"), fatigue
        )


def _movement(ruling: Ruling, fighter: Fighter) -> Movement:
    if fighter.is_out:
        return "none"
    if not ruling.opponents(fighter):
        return "full"
    return _BY_LEGS_LOCKED[
        max(how_many(LEGS, locks_on(each)) for each in (fighter, *held_by(ruling, fighter)))
    ]

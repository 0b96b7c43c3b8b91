"""Situation modifiers: what holds, conditions and Wounds cost, and the defenses that are left."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence

from tussle.engine.api import FREE, Figure, Penalty, counted, titled
from tussle.engine.rulesets.earthdawn.control import holders
from tussle.engine.rulesets.earthdawn.figures import PENALTIES, YARDS
from tussle.engine.rulesets.earthdawn.positions import IMMOBILIZED, PINNED
from tussle.engine.rulesets.earthdawn.stats import HARRIED, KNOCKED_DOWN, Fighter, Movement, Ruling

TESTS = ("action", "initiative", "movement_action")
_KINDS = (*TESTS, "physical_defense", "mystic_defense")
LEAST_DIFFICULTY = 2


def figures(fighter: Fighter, kind: str) -> list[Figure]:
    """Each penalty of a kind, with its reason."""
    return [
        Figure(each.reason, each.effects[kind]) for each in fighter.sheet.penalties if kind in each.effects
    ]


def movement_rate(fighter: Fighter) -> int:
    rate = fighter.stats.movement
    return min(rate, YARDS["knocked_down"]) if KNOCKED_DOWN in fighter.conditions else rate


def derive(ruling: Ruling) -> None:
    holding: dict[str, list[Fighter]] = defaultdict(list)
    for held in ruling.fighters:
        for holder in held.sheet.control_against:
            holding[holder].append(held)
    for fighter in ruling.fighters:
        _derive(ruling, fighter, holding[fighter.id])


def _derive(ruling: Ruling, fighter: Fighter, holds: Sequence[Fighter]) -> None:
    sheet, stats = fighter.sheet, fighter.stats
    sheet.penalties = [*_worst_of(_hold_penalties(ruling, fighter, holds)), *_other_penalties(fighter)]
    sheet.modifiers = dict.fromkeys(_KINDS, 0)
    for penalty in sheet.penalties:
        for kind, value in penalty.effects.items():
            sheet.modifiers[kind] += value
    in_hold = bool(holds or sheet.control_against)
    physical = stats.physical_defense - stats.shield_physical * in_hold + sheet.modifiers["physical_defense"]
    mystic = stats.mystic_defense - stats.shield_mystic * in_hold + sheet.modifiers["mystic_defense"]
    sheet.physical_defense = (
        max(physical, LEAST_DIFFICULTY) if fighter.position != IMMOBILIZED else LEAST_DIFFICULTY
    )
    sheet.mystic_defense = max(mystic, LEAST_DIFFICULTY)
    sheet.movement = _movement(fighter, holds)


def _hold_penalties(ruling: Ruling, fighter: Fighter, holds: Sequence[Fighter]) -> Iterator[Penalty]:
    for holder in holders(ruling, fighter):
        position = fighter.position_against(holder)
        unless_given = dict.fromkeys(TESTS, ruling.options.pinned_action_penalty)
        yield Penalty(titled(position), unless_given | PENALTIES[position])
    for held in holds:
        position = held.position_against(fighter)
        yield Penalty(f"holding {held} {titled(position)}", PENALTIES[f"holding_{position}"])


def _worst_of(penalties: Iterable[Penalty]) -> list[Penalty]:
    """Holds are never added together: of each kind, only the worst figure counts."""
    worst: dict[str, tuple[int, str]] = {}
    for penalty in penalties:
        for kind, value in penalty.effects.items():
            if value < (worst[kind][0] if kind in worst else 0):
                worst[kind] = value, penalty.reason
    by_reason: dict[str, dict[str, int]] = defaultdict(dict)
    for kind, (value, reason) in worst.items():
        by_reason[reason][kind] = value
    return [Penalty(reason, effects) for reason, effects in by_reason.items()]


def _other_penalties(fighter: Fighter) -> Iterator[Penalty]:
    for condition in (HARRIED, KNOCKED_DOWN):
        if condition in fighter.conditions:
            yield Penalty(titled(condition), PENALTIES[condition])
    if wounds := fighter.sheet.wounds:
        yield Penalty(
            counted(wounds, "Wound"), {kind: each * wounds for kind, each in PENALTIES["wound"].items()}
        )


def _movement(fighter: Fighter, holds: Sequence[Fighter]) -> Movement:
    if fighter.position != FREE or any(
        held.position_against(fighter) in (PINNED, IMMOBILIZED) for held in holds
    ):
        return "none"
    return "drag_only" if holds else "free"

"""Control successes, and the position that a count of them makes."""

from tussle.engine.api import FREE
from tussle.engine.rulesets.earthdawn.positions import CLINCHED, GRAPPLED, IMMOBILIZED, LADDER, PINNED
from tussle.engine.rulesets.earthdawn.stats import Fighter, Ruling


def control_of(holder: Fighter, held: Fighter) -> int:
    return held.sheet.control_against.get(holder.id, 0)


def holders(ruling: Ruling, held: Fighter) -> list[Fighter]:
    return [ruling[who] for who in held.sheet.control_against]


def held_by(ruling: Ruling, holder: Fighter) -> list[Fighter]:
    return [other for other in ruling.opponents(holder) if control_of(holder, other)]


def in_a_hold(one: Fighter, other: Fighter) -> bool:
    return bool(control_of(one, other) or control_of(other, one))


def change_control(ruling: Ruling, holder: Fighter, held: Fighter, by: int) -> None:
    if by:
        now = control_of(holder, held) + by
        ruling.say(
            f"{holder} {'gains' if by > 0 else 'loses'} {abs(by)} Control on {held}, and has {now or 'none'}."
        )
        _count(holder, held, now)
        settle_position(ruling, holder, held)


def override_control(ruling: Ruling, holder: Fighter, held: Fighter, control: int) -> None:
    _count(holder, held, control)
    ruling.override(held, holder, _position(ruling, held, control))


def end_hold(ruling: Ruling, holder: Fighter, held: Fighter) -> None:
    change_control(ruling, holder, held, -control_of(holder, held))


def end_every_hold(ruling: Ruling, fighter: Fighter) -> None:
    for other in ruling.opponents(fighter):
        end_hold(ruling, fighter, other)
        end_hold(ruling, other, fighter)


def settle_position(ruling: Ruling, holder: Fighter, held: Fighter) -> None:
    was, now = held.position_against(holder), _position(ruling, held, control_of(holder, held))
    if now != was:
        ruling.shift(
            "tighten" if LADDER.index(now) > LADDER.index(was) else "loosen", held, holder, until=now
        )


def distance(ruling: Ruling, holder: Fighter, held: Fighter, position: str) -> str | None:
    short = _thresholds(ruling, held).get(position, 0) - control_of(holder, held)
    return f"{short} more Control" if short > 0 and position != GRAPPLED else None


def _thresholds(ruling: Ruling, held: Fighter) -> dict[str, int]:
    """The least Control for each position, worst first."""
    strength = held.stats.strength_step
    clinch = strength // 2 + 1 if ruling.options.clinch == "over_half" else (strength + 1) // 2
    return {IMMOBILIZED: strength + 1, PINNED: strength, CLINCHED: clinch, GRAPPLED: 1}


def _position(ruling: Ruling, held: Fighter, control: int) -> str:
    return next((position for position, least in _thresholds(ruling, held).items() if control >= least), FREE)


def _count(holder: Fighter, held: Fighter, control: int) -> None:
    held.sheet.control_against[holder.id] = control
    if not control:
        del held.sheet.control_against[holder.id]
    if not held.sheet.control_against:
        held.sheet.pry_bonus = 0

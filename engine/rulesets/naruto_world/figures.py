"""The numbers in the game's tables of prices and penalties, as plain data."""

from typing import NamedTuple


class Cost(NamedTuple):
    stamina: int = 0
    speed: int = 0
    delay: int = 0

    def plus(self, more: "Cost", times: int = 1) -> "Cost":
        return Cost(*(mine + times * each for mine, each in zip(self, more, strict=True)))


PRICES: dict[str, Cost] = {
    # Openings.
    "grab": Cost(stamina=12, speed=12),
    "missed_grab": Cost(stamina=8, speed=12),
    "dragon_takedown": Cost(stamina=18, speed=16),
    "shishi_keishi": Cost(stamina=15, speed=12),
    # The attacker's moves.
    "release": Cost(),
    "throw": Cost(stamina=8, speed=8),
    "arm_lock": Cost(stamina=10, speed=8),
    "leg_lock": Cost(stamina=10, speed=8),
    "head_lock": Cost(stamina=10, speed=8),
    "choke_hold": Cost(stamina=10, speed=8),
    "joint_lock": Cost(stamina=10, speed=8),
    "compression_hold": Cost(stamina=8, speed=6),
    "suplex": Cost(stamina=18, speed=15),
    "kurokumaken": Cost(stamina=30, speed=16),
    "tora_rakka": Cost(stamina=24, speed=12),
    "full_nelson": Cost(stamina=20, speed=16),
    "crashing_garuda": Cost(stamina=28, speed=18, delay=14),
    "washitsume": Cost(stamina=10, speed=8),
    "pressure_point": Cost(stamina=10, speed=5),
    # The defender's moves.
    "shift_grapple": Cost(stamina=5, speed=5),
    "break_grapple": Cost(speed=4),
    "escape_grapple": Cost(stamina=4, speed=4),
    "counter_throw": Cost(stamina=12, speed=4),
    "reversal": Cost(stamina=4, speed=3),
    # Anyone's.
    "headbutt": Cost(stamina=5, speed=7),
    "attack": Cost(stamina=5, speed=8),
    "stand": Cost(speed=5),
    # Added to one of those.
    "throw_from_grab": Cost(stamina=8, speed=4),
    "power_attack_rank": Cost(stamina=2),
    "washitsume_x": Cost(stamina=3, speed=2),
    "pressure_point_x": Cost(stamina=4),
    "escape_x": Cost(stamina=1, speed=1, delay=1),  # For Counter Throw too.
    # What a move asks of the other party.
    "dodge": Cost(speed=2),
    "dodge_in_grapple": Cost(speed=4),
    "holding_on": Cost(stamina=5),
    "being_choked": Cost(stamina=15),
}

PENALTIES: dict[str, dict[str, int]] = {
    # For each such lock on the defender.
    "arm_lock": {"grapple": -2, "immobilization": -1},
    "leg_lock": {"grapple": -2, "immobilization": -2},
    "head_lock": {"grapple": -2, "immobilization": -4, "stamina": -4, "mouth_accuracy": -5},
    "choke_hold": {"grapple": 0},
    "full_nelson": {"grapple": -8, "immobilization": -8},
    # For each use, point or level.
    "compression_hold": {"grapple": -1},
    "suffocation": {"stamina": -1},
    "fatigue": {"attacker_checks": -1, "defender_checks": -2, "accuracy": -1, "dodge": -2},
    # For a condition.
    "prone": {"accuracy": -3, "dodge": -2},
}

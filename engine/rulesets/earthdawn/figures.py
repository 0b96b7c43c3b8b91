"""The numbers in the game's tables of penalties and bonuses, as plain data."""

PENALTIES: dict[str, dict[str, int]] = {
    # On whoever is held. That to the tests of the Pinned and Immobilized is the option pinned_action_penalty.
    "grappled": {
        "action": -2,
        "initiative": -2,
        "movement_action": -2,
        "physical_defense": -2,
        "mystic_defense": -2,
    },
    "clinched": {
        "action": -5,
        "initiative": -5,
        "movement_action": -5,
        "physical_defense": -5,
        "mystic_defense": -5,
    },
    "pinned": {"physical_defense": -5, "mystic_defense": -5},
    "immobilized": {"physical_defense": -5, "mystic_defense": -5},
    # On their holder.
    "holding_grappled": {"movement_action": 0, "physical_defense": 0, "mystic_defense": 0},
    "holding_clinched": {"movement_action": -2, "physical_defense": -2, "mystic_defense": -2},
    "holding_pinned": {"movement_action": -5, "physical_defense": -5, "mystic_defense": -5},
    "holding_immobilized": {"movement_action": -5, "physical_defense": -5, "mystic_defense": -5},
    # For a condition, and for each Wound.
    "harried": {"action": -2, "movement_action": -2, "physical_defense": -2, "mystic_defense": -2},
    "knocked_down": {
        "action": -3,
        "initiative": -3,
        "movement_action": -3,
        "physical_defense": -3,
        "mystic_defense": -3,
    },
    "wound": {"action": -1, "initiative": -1, "movement_action": -1},
}

BONUSES: dict[str, int] = {
    "extra_success": 2,  # To the Control or Damage test that follows the attack.
    "pry_loose": 2,  # For each extra success.
    "resist_pain": 2,  # For each rank.
    "takedown": 5,  # For each Control given up.
}

YARDS: dict[str, int] = {
    "drag": 2,  # For each extra success.
    "knocked_down": 2,  # The most that is left of a Movement Rate.
}

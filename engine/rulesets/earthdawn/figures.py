"""The numbers in the game's tables of penalties, bonuses and costs. A house rule can change each by name."""

from tussle.engine.api import named_figures

_PENALTIES = {
    # On whoever is held.
    "grappled": {"action": -2, "initiative": -2, "physical_defense": -2, "mystic_defense": -2},
    "clinched": {"action": -5, "initiative": -5, "physical_defense": -5, "mystic_defense": -5},
    "pinned": {"action": 0, "initiative": 0, "physical_defense": -5, "mystic_defense": -5},
    "immobilized": {"action": 0, "initiative": 0, "physical_defense": -5, "mystic_defense": -5},
    # On their holder.
    "holding_grappled": {"movement_action": 0, "physical_defense": 0, "mystic_defense": 0},
    "holding_clinched": {"movement_action": -2, "physical_defense": -2, "mystic_defense": -2},
    "holding_pinned": {"movement_action": -5, "physical_defense": -5, "mystic_defense": -5},
    "holding_immobilized": {"movement_action": -5, "physical_defense": -5, "mystic_defense": -5},
    # For a condition, and for each Wound.
    "harried": {"action": -2, "initiative": 0, "physical_defense": -2, "mystic_defense": -2},
    "knocked_down": {"action": -3, "initiative": -3, "physical_defense": -3, "mystic_defense": -3},
    "wound": {"action": -1, "initiative": -1, "physical_defense": 0, "mystic_defense": 0},
}

_EXTRA_SUCCESSES = {
    # For each, to the test that follows the attack.
    "grapple": {"extra_success": 2},
    "break_free": {"extra_success": 2},
    "attack": {"extra_success": 2},
    "pry_loose": {"extra_success": 2},
}

_BONUSES = {
    # For each rank, and for each Control given up.
    "cause_pain": {"resist_pain": 2},
    "takedown": {"give_up": 5},
}

_MORE_SUCCESSES = {"attack": {"one_handed": 1, "two_handed": 1, "large_weapon": 1}}

FIGURES = (
    named_figures(_PENALTIES, least=-30, most=0)
    | named_figures({"immobilized": {"most_physical_defense": 2}}, least=2, most=100)
    | named_figures({"knocked_down": {"movement": 2}}, least=0, most=100)
    # Beyond this a good hit rolls so many exploding dice that its odds take too long.
    | named_figures(_EXTRA_SUCCESSES, least=0, most=10)
    | named_figures(_BONUSES, least=0, most=30)
    | named_figures(_MORE_SUCCESSES, least=0, most=5)
    | named_figures({"escape": {"successes": 2}, "grab_and_bite": {"control": 1}}, least=1, most=10)
    | named_figures({"drag": {"yards": 2}}, least=1, most=30)
)

PINNED_ACTION_PENALTY = ("pinned.action", "pinned.initiative", "immobilized.action", "immobilized.initiative")
"""The figures that the option of that name stands for."""

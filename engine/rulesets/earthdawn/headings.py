"""What Earthdawn players call the stats, in spreadsheets and stat blocks."""

from tussle.engine.api import Meaning, StatNames

ATTRIBUTES = {"Strength": "strength_step", "Toughness": "toughness_step", "Willpower": "willpower_step"}


def step_of(attribute_value: int) -> int:
    """Values 1 to 3 are Step 2, and each three more are one Step more. No value has a lower Step."""
    return (attribute_value + 2) // 3 + 1 if attribute_value > 0 else 0


def _as_step(stat: str) -> Meaning:
    return Meaning(stat, "step", "the Step")


def _as_value(stat: str) -> Meaning:
    return Meaning(stat, "value", "the attribute's value, where 16 is Step 7", step_of)


HEADINGS = StatNames(
    aliases={
        "Unarmed": "unarmed_step",
        "Unarmed Combat": "unarmed_step",
        "Unarmed Combat Step": "unarmed_step",
        "Attack": "unarmed_step",
        "Attack Step": "unarmed_step",
        "Escape": "escape_step",
        "Knockdown": "knockdown_step",
        "KD": "knockdown_step",
        "Initiative": "initiative_step",
        "Spell Defense": "mystic_defense",
        "Armor": "physical_armor",
        "Movement Rate": "movement",
        "Threshold": "wound_threshold",
        "Equipment": "items",
        "Gear": "items",
    },
    meanings={name: (_as_step(stat), _as_value(stat)) for name, stat in ATTRIBUTES.items()}
    | {f"{name} Value": (_as_value(stat),) for name, stat in ATTRIBUTES.items()},
    unused=(
        *("Dexterity", "Perception", "Charisma", "Dexterity Step", "Perception Step", "Charisma Step"),
        *("Social Defense", "SD", "Mystic Armor", "Unconsciousness", "Unconsciousness Rating"),
        *("Death Rating", "Recovery Tests", "Challenge", "Damage", "Damage Step", "Unarmed Rank", "SP"),
        "Intelligence",  # No attribute here, but INT must not pass for Initiative.
    ),
)

"""What Earthdawn players call the stats, in spreadsheets and stat blocks."""

import re

from tussle.engine.api import Fields, Meaning, StatNames
from tussle.engine.rulesets.earthdawn.printed_attacks import ATTACK, powers_in, saved_attacks

ATTRIBUTES = {"Strength": "strength_step", "Toughness": "toughness_step", "Willpower": "willpower_step"}

_OTHER_STEPS = (
    "unarmed_step",
    "control_step",
    "escape_step",
    "knockdown_step",
    "initiative_step",
    "avoid_blow_step",
)
_DICE = r"\d{0,2}d\d{1,2}(?: ?\+ ?\d{0,2}d\d{1,2}){0,9}(?:-\d)?"
_DICE_AFTER_STEP = re.compile(rf"(?<=\d)(?: ?/ ?{_DICE}|\s{_DICE}| ?\({_DICE}\))(?!\w)", re.IGNORECASE)


def step_of(attribute_value: int) -> int:
    """Values 1 to 3 are Step 2, and each three more are one Step more. No value has a lower Step."""
    return (attribute_value + 2) // 3 + 1 if attribute_value > 0 else 0


def step_beside_value(first: int, second: int) -> int | None:
    """Of `17 (7)` or `7 (17)`, the one that is the other's Step."""
    return min(first, second) if step_of(max(first, second)) == min(first, second) else None


def without_dice(text: str) -> str:
    """`7/D12` and `10 2d8` as 7 and 10, since a Step's dice follow from it."""
    return _DICE_AFTER_STEP.sub("", text)


def _step_in(cell: str) -> int | None:
    step = re.fullmatch(r"(?:Step ?)?(\d{1,7})", without_dice(cell), re.IGNORECASE)
    return int(step[1]) if step else None


def _attribute_step_in(cell: str) -> int | None:
    both = re.fullmatch(r"(\d{1,7}) ?[(/] ?(?:Step ?)?(\d{1,7})\)?", without_dice(cell), re.IGNORECASE)
    return step_beside_value(int(both[1]), int(both[2])) if both else _step_in(cell)


def _attacks_in(cell: str) -> list[Fields] | None:
    text = without_dice(cell[:2000]).replace("\n", "; ")
    return None if ATTACK.sub("", text).strip(" ,;.") else saved_attacks(list(ATTACK.finditer(text)))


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
        "Unconsciousness Rating": "unconsciousness",
        "Death Rating": "death",
        "Avoid Blow": "avoid_blow_step",
    },
    meanings={name: (_as_step(stat), _as_value(stat)) for name, stat in ATTRIBUTES.items()}
    | {f"{name} Value": (_as_value(stat),) for name, stat in ATTRIBUTES.items()},
    cells=dict.fromkeys(ATTRIBUTES.values(), _attribute_step_in)
    | dict.fromkeys(_OTHER_STEPS, _step_in)
    | {"attacks": _attacks_in, "powers": powers_in},
    unused=(
        *("Dexterity", "Perception", "Charisma", "Dexterity Step", "Perception Step", "Charisma Step"),
        *("Social Defense", "SD", "Karma Step", "Avoid Blow Rank"),
        *("Recovery Tests", "Challenge", "Damage", "Damage Step", "Unarmed Rank", "SP"),
        "Intelligence",  # No attribute here, but INT must not pass for Initiative.
    ),
)

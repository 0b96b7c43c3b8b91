"""Every modifier and difficulty, by the name under which a group can change it."""

from tussle.engine.api import named_figures
from tussle.engine.rulesets.d20.third_edition import figures as shared

FIGURES = shared.FIGURES | named_figures(
    {
        "grappled": {"dexterity": -4, "attack": -2},
        "grapple": {"one_handed": -4, "stunned_target": 4, "invisible_cmd": 2},
        "maintain": {"later_round": 5, "tie_up": -10},
        "escape": {"from_hazard": 4},
        "aid": {"difficulty": 10, "bonus": 2},
        "cast": {"difficulty": 10},
        "tie_up": {"difficulty": 20},
    },
    least=-100,
    most=100,
)

"""Every modifier and difficulty, by the name under which a group can change it."""

from tussle.engine.api import named_figures
from tussle.engine.rulesets.d20.third_edition import figures as shared

FIGURES = (
    shared.FIGURES
    | named_figures(
        {
            "grappling": {"attack": -4},
            "damage": {"lethal": -4},
            "move": {"pinned_opponent": 4},
            "use_weapon": {"attack": -4},
            "cast": {"difficulty": 20},
        },
        least=-100,
        most=100,
    )
    | named_figures({"grapple": {"most_grapplers": 4}}, least=1, most=6)
)

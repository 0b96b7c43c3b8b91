"""The modifiers that are the same in both games."""

from tussle.engine.api import named_figures

FIGURES = named_figures(
    {
        "attack": {"each_later": -5, "other_kind_of_damage": -4},
        "grapple": {"hold": -20},
        "pinned": {"ac": -4},
        "prone": {"melee_attack": -4, "melee_ac": -4, "ranged_ac": 4},
        "helpless": {"attacked_in_melee": 4},
    },
    least=-100,
    most=100,
)

"""The cast of the fifth edition's tests."""

import pytest

from tests.table import Table

both_editions = pytest.mark.parametrize("edition", [2024, 2014])

GRAB = {"escape_dc": 16, "restrains": True, "at_most": 1}
TENTACLES = {"name": "Tentacles", "bonus": 5, "damage": "2d6+3", "grapples": GRAB}
CAST = {
    # His DC is 14.
    "brannoch": {"strength": 16, "proficiency": 3, "athletics": 6, "ac": 16, "hp": 40},
    "wren": {
        "dexterity": 16,
        "acrobatics": 5,
        "ac": 14,
        "hp": 20,
        "attacks": [{"name": "Shortsword", "bonus": 5, "damage": "1d6+3"}],
    },
    "bandit": {},
    "octopus": {"strength": 17, "size": "large", "hands": 0, "ac": 11, "hp": 52, "attacks": [TENTACLES]},
}


def pier(edition=2024, options=None, **changes):
    cast = {who: CAST.get(who, {}) | changes.get(who, {}) for who in CAST | changes}
    return Table("dnd5e", options={"edition": edition, **(options or {})}, **cast)


def holding(edition=2024, options=None, **changes):
    """Brannoch has the bandit by hand."""
    table = pier(edition, options, **changes)
    table.do("brannoch", "grapple", "bandit", willing=True)
    return table


def caught(edition=2024, options=None, **changes):
    """The octopus has Wren, who has taken 8 damage."""
    table = pier(edition, options, **changes)
    lash(table, "wren")
    return table


def lash(table, target, **parameters):
    return table.do("octopus", "attack", target, rolls={"attack": 30, "damage": 8}, **parameters)


def give(table, who, *conditions):
    for condition in conditions:
        table.gm("condition", target=who, add=condition)


def standing(table, who):
    return table[who]["position"], list(table[who]["conditions"]), table[who]["speed"]

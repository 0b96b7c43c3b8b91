from tests.engine.rulesets.d20.cast import DAGGER, SWORD
from tests.table import Table

ASH = {
    "grapple": 7,
    "touch_attack": 5,
    "ac": 16,
    "dexterity": 14,
    "attacks": [SWORD],
    "unarmed_damage": "1d3+2",
}
ELM = {"grapple": 2, "ac": 17, "touch_ac": 14, "dexterity": 16, "dodge": 1, "attacks": [DAGGER, SWORD]}
WIN, LOSE = {"actor": 99, "opponent": 1}, {"actor": 1, "opponent": 99}


def yard(ash=(), elm=(), **others):
    return Table("dnd35", ash=ASH | dict(ash), elm=ELM | dict(elm), **{"oak": ASH} | others)


def grappling(ash=(), elm=(), *, piled_on=False):
    """Ash is grappling Elm, and so perhaps is Oak."""
    table = yard(ash, elm)
    for who in ("ash", "oak")[: 1 + piled_on]:
        table.do(who, "override", "elm", position="grappling")
    return table


def pinned(ash=(), elm=(), *, piled_on=False):
    table = grappling(ash, elm, piled_on=piled_on)
    table.do("ash", "pin", rolls=WIN)
    return table

from tests.engine.rulesets.d20.cast import DAGGER, GREATAXE, SWORD
from tests.table import Table

ASH = {"cmb": 7, "cmd": 20, "ac": 18, "dexterity": 16, "attacks": [SWORD, GREATAXE]}
ELM = {"cmb": 4, "cmd": 15, "ac": 14, "dexterity": 12, "attacks": [DAGGER]}
WIN, LOSE = {"check": [20]}, {"check": [1]}


def alley(ash=(), elm=(), **options):
    return Table("pathfinder1", options=options, ash=ASH | dict(ash), elm=ELM | dict(elm), oak=ELM, yew=ELM)


def held(ash=(), elm=(), **options):
    """Ash took hold of Elm in the round before."""
    table = alley(ash, elm, **options)
    table.do("ash", "grapple", "elm", provokes=False, rolls=WIN)
    table.gm("next_round")
    return table


def pinned(ash=(), elm=(), **options):
    table = held(ash, elm, **options)
    table.do("ash", "maintain", action="pin", rolls=WIN)
    table.gm("next_round")
    return table


def tied(ash=(), elm=()):
    table = pinned(ash, elm)
    table.do("ash", "maintain", action="tie_up", rolls=WIN)
    return table


def defenses(table, who):
    return table[who]["ac"], table[who]["cmd"]

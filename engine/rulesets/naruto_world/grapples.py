"""Who holds whom. Locks and waiting moves last only while a grapple stays in the same hands."""

from tussle.engine.api import Waits
from tussle.engine.rulesets.naruto_world.positions import ATTACKER, DEFENDER
from tussle.engine.rulesets.naruto_world.stats import Fighter, Ruling


def held_by(ruling: Ruling, attacker: Fighter) -> list[Fighter]:
    return [other for other in ruling.opponents(attacker) if attacker.position_against(other) == ATTACKER]


def holders(ruling: Ruling, defender: Fighter) -> list[Fighter]:
    return [other for other in ruling.opponents(defender) if defender.position_against(other) == DEFENDER]


def swap(ruling: Ruling, defender: Fighter, attacker: Fighter) -> None:
    ruling.shift("swap", defender, attacker)
    clear(ruling, defender, attacker)


def end(ruling: Ruling, one: Fighter, other: Fighter) -> None:
    ruling.shift("end", one, other)
    clear(ruling, one, other)


def end_all(ruling: Ruling, fighter: Fighter) -> None:
    for other in ruling.opponents(fighter):
        end(ruling, fighter, other)


def clear(ruling: Ruling, one: Fighter, other: Fighter) -> None:
    one.sheet.locked_by.pop(other.id, None)
    other.sheet.locked_by.pop(one.id, None)
    for wait in Waits(ruling).involving(one):
        if other in (wait.maker, wait.target):
            wait.lapse()

"""A small game that opts in to everything round a grapple."""

from typing import Annotated

from tests.table import Table
from tussle.engine import api
from tussle.engine.api import DERIVED, FAILURE, FREE, OPEN, SUCCESS, Dice, Figure, Number

D20 = Dice.of(1, 20)


class Blow(api.SavedAttack, frozen=True, kw_only=True):
    damage: api.Count


class Stats(api.BaseStats, kw_only=True):
    hp: api.Positive = 10
    attacks: api.SavedAttacks[Blow] = []

    def __post_init__(self):
        api.check_attack_names(self.attacks)


class Sheet(api.Struct):
    luck: int = 0
    breath: Annotated[int, OPEN] = 0
    penalties: Annotated[list[api.Penalty], DERIVED, OPEN] = []


class Grab(api.Aimed, tag="grab", kw_only=True):
    """Take hold."""

    needs = (api.InPosition([FREE], "{of} to be free of {against}", of="target", against="actor"),)
    roll_names = ("grab",)

    def play(self, ruling):
        against = Figure("difficulty", ruling.figure("grab.difficulty"))
        if not ruling.roll("grab", ruling[self.actor], D20, against=against).reached:
            return FAILURE
        ruling.shift("grab", ruling[self.target], ruling[self.actor])
        return SUCCESS


class Attack(api.Aimed, tag="attack", kw_only=True):
    """Strike."""

    using: api.Using = None

    @classmethod
    def choices(cls, ruling, actor):
        return api.with_each_attack(super().choices(ruling, actor), actor.stats.attacks)

    def play(self, ruling):
        actor = ruling[self.actor]
        ruling.hurt(
            ruling[self.target], api.attack_named(self.using or "", actor.stats.attacks, actor).damage
        )
        return SUCCESS


class Act(api.Act, tag="act", kw_only=True):
    """Do anything else."""

    bonus: Number | None = None
    out_of_turn = True

    def roll(self, ruling, against):
        actor = ruling[self.actor]
        if self.bonus is None:
            return None
        penalties = (Figure(each.reason, each.effects["action"]) for each in actor.sheet.penalties)
        return ruling.roll("act", actor, D20, Figure("bonus", self.bonus), *penalties, against=against)


class Adjust(api.Adjust, tag="adjust", kw_only=True):
    """Change damage or a counter."""

    luck: Number = 0
    breath: Number = 0


class Initiative(api.Initiative, tag="initiative", kw_only=True):
    """Roll for the order of turns."""

    def rank(self, ruling, fighter):
        return (ruling.roll(fighter.id, fighter, D20).result,)


class Scuffle(api.Ruleset):
    name, title, credit = "scuffle", "Scuffle", "Made up."
    stats, sheet, options, scene = Stats, Sheet, api.TurnRules, api.TurnOrder
    maneuvers = (Grab, Attack, Act, Adjust, Initiative, api.NextTurn)
    conditions = out_of_the_fight = ("unconscious", "dead")
    positions = api.PositionTable(
        {"held": "{combatant} is held by {opponent}", FREE: "{combatant} is free of {opponent}"},
        [api.Shift("grab", FREE, "held")],
    )
    named_figures = api.named_figures({"held": {"action": -2}}, least=-20, most=0) | api.named_figures(
        {"grab": {"difficulty": 11}}, least=1, most=20
    )
    named_creatures = {"Giant Crab": {"hp": 13, "attacks": [{"name": "Claw", "damage": 4}]}}

    def conditions_due(self, fighter):
        return ["unconscious"] * (fighter.damage >= fighter.stats.hp)

    def derive(self, ruling):
        for each in ruling.fighters:
            each.sheet.penalties = [ruling.penalty("held", "Held")] * (each.position == "held")


RULESETS = {"scuffle": Scuffle()}


def scuffle(*, hidden=False, **options):
    """In ruling 1, Bo takes hold of Al."""
    bo = {"hidden": hidden, "attacks": [{"name": "Left Hook", "damage": 3}, {"name": "Kick", "damage": 10}]}
    table = Table("scuffle", rulesets=RULESETS, options=options, al={}, bo=bo, cy={})
    table.do("bo", "grab", "al", rolls={"grab": 20})
    return table

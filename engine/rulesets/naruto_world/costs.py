"""Speed, Stamina and the fatigue that comes of it."""

from collections import Counter

from tussle.engine.api import Figure
from tussle.engine.rulesets.naruto_world import clock, grapples
from tussle.engine.rulesets.naruto_world.figures import Cost
from tussle.engine.rulesets.naruto_world.modifiers import fatigue_in_force, penalty_figures
from tussle.engine.rulesets.naruto_world.stats import UNCONSCIOUS, Fighter, Ruling, awake

_MOST_FATIGUE = 5


class Payments:
    """The costs of one ruling. The result reports those of `own`, whose roll is `stamina`."""

    def __init__(self, ruling: Ruling, own: Fighter) -> None:
        self._ruling = ruling
        self._own = own
        self._rolled: Counter[str] = Counter()

    def pay(self, fighter: Fighter, cost: Cost, *, interrupting: bool = False) -> None:
        ruling = self._ruling
        if fighter is self._own:
            ruling.cost = cost._asdict()
        if any(cost):
            ruling.pay(fighter, cost._asdict())
        if cost.speed:
            recovers = bool(fighter.sheet.stun) and not interrupting
            if recovers:
                fighter.sheet.stun = 0
            clock.advance(ruling, fighter, cost.speed, "The Stun wears off. " if recovers else "")
        self.roll_stamina(fighter, cost.stamina)

    def roll_stamina(self, fighter: Fighter, stamina: int) -> None:
        ruling, sheet = self._ruling, fighter.sheet
        if not stamina or not ruling.options.fatigue:
            return
        bonuses = [
            Figure("RES/10", fighter.stats.res // 10),
            Figure("Fatigue", 5 * fatigue_in_force(fighter)),
            Figure("strain", -sheet.strain),
            *penalty_figures(fighter, "stamina"),
        ]
        name = self._roll_name(fighter)
        worst_shortfall = stamina - 1 - sum(each.value for each in bonuses) - ruling.modifier(name)
        # A second Stamina roll in the same ruling could add as much again.
        may_collapse = sheet.fatigue + 2 * (1 + max(worst_shortfall, 0) // 15) > _MOST_FATIGUE
        roll = ruling.roll(
            name, fighter, clock.D20, *bonuses, against=Figure("Stamina", stamina), decisive=may_collapse
        )
        if not roll.reached:
            sheet.strain = 0
            sheet.fatigue += 1 + (stamina - roll.result) // 15
            ruling.say(f"{fighter} tires: Fatigue {sheet.fatigue}, and no strain.")
        elif stamina >= 5:
            sheet.strain += stamina // 5
            ruling.say(f"{fighter} bears it, with strain {sheet.strain}.")

    def _roll_name(self, fighter: Fighter) -> str:
        name = "stamina" if fighter is self._own else "other_stamina"
        self._rolled[name] += 1
        return name if self._rolled[name] == 1 else f"{name}_{self._rolled[name]}"


def collapse_if_spent(ruling: Ruling, fighter: Fighter) -> None:
    """Only new fatigue knocks someone out, so that the GM can wake them."""
    if fighter.sheet.fatigue > max(_MOST_FATIGUE, fatigue_in_force(fighter)):
        ruling.impose(fighter, UNCONSCIOUS)
    if not awake(fighter):
        for held in grapples.held_by(ruling, fighter):
            grapples.end(ruling, fighter, held)

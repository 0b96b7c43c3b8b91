"""Speed, Stamina and the fatigue that comes of it."""

from collections import Counter

from tussle.engine.api import Figure
from tussle.engine.rulesets.naruto_world import clock
from tussle.engine.rulesets.naruto_world.figures import Cost
from tussle.engine.rulesets.naruto_world.modifiers import fatigue_in_force, penalty_figures
from tussle.engine.rulesets.naruto_world.stats import UNCONSCIOUS, Fighter, Ruling

MOST_FATIGUE = 5
STAMINA = ("stamina", "other_stamina", "stamina_2", "other_stamina_2")


class Payments:
    """The costs of one ruling. The result reports those of `own`, whose roll is `stamina`."""

    def __init__(self, ruling: Ruling, own: Fighter) -> None:
        self._ruling = ruling
        self.own = own
        self._rolled: Counter[str] = Counter()

    def pay(self, fighter: Fighter, cost: Cost, *, interrupting: bool = False) -> None:
        ruling = self._ruling
        if fighter is self.own:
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
        fatigue = fatigue_in_force(fighter)
        bonuses = [
            Figure("RES/10", fighter.stats.res // 10),
            Figure("Fatigue", fatigue and fatigue * ruling.figure("fatigue.stamina")),
            Figure("strain", -sheet.strain),
            *penalty_figures(ruling, fighter, "stamina"),
        ]
        name = self.roll_name(fighter)
        self._rolled[fighter.id] += 1
        worst_shortfall = stamina - 1 - sum(each.value for each in bonuses) - ruling.modifier(name)
        # A second Stamina roll in the same ruling could add as much again.
        may_collapse = sheet.fatigue + 2 * (1 + max(worst_shortfall, 0) // 15) > MOST_FATIGUE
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

    def roll_name(self, fighter: Fighter, later: int = 0) -> str:
        """Of their next Stamina roll, or of one that many after it."""
        name = "stamina" if fighter is self.own else "other_stamina"
        earlier = self._rolled[fighter.id] + later
        return f"{name}_{earlier + 1}" if earlier else name


def collapse_if_spent(ruling: Ruling, fighter: Fighter) -> None:
    """Each new level of too much fatigue knocks someone out, even if the GM woke them after the last."""
    if fighter.sheet.fatigue > max(MOST_FATIGUE, fatigue_in_force(fighter)):
        ruling.impose(fighter, UNCONSCIOUS)

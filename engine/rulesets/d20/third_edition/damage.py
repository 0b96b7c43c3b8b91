"""Lethal and nonlethal damage, and what each does to a creature with hit points."""

from typing import Annotated

from tussle.engine import api
from tussle.engine.api import Aside, Dice, Figure, Meta, Number, Outcome
from tussle.engine.rulesets.d20.formulas import most
from tussle.engine.rulesets.d20.hit_points import UNCONSCIOUS, hp_left
from tussle.engine.rulesets.d20.rolls import AnyFighter, AnyRuling
from tussle.engine.rulesets.d20.third_edition.holds import lost_on_falling
from tussle.engine.rulesets.d20.third_edition.modifiers import total
from tussle.engine.rulesets.d20.third_edition.sheet import DISABLED, STAGGERED


def conditions_due(fighter: AnyFighter) -> list[str]:
    if (left := hp_left(fighter)) is None:
        return []
    if fighter.sheet.nonlethal > left:
        return [UNCONSCIOUS]
    if left == 0:
        return [DISABLED]
    return [STAGGERED] if fighter.sheet.nonlethal == left else []


def can_take(fighter: AnyFighter) -> int | None:
    """The most damage of either kind that leaves a fighter conscious. None if no amount would drop them."""
    left = hp_left(fighter)
    return None if left is None or fighter.is_out else left - int(fighter.sheet.nonlethal)


def most_of(ruling: AnyRuling, roll: str, dice: Dice) -> int:
    """The most that a damage roll can deal. The command's own modifier can be what fells someone."""
    return max(most(dice), 1) + max(ruling.modifier(roll), 0)


def may_fall(fighter: AnyFighter, most_damage: int) -> bool:
    return (most := can_take(fighter)) is not None and most_damage > most


def may_lose_holds(ruling: AnyRuling, fighter: AnyFighter, most_damage: int) -> bool:
    """Whether damage can change a position, so that the odds must follow its dice."""
    return may_fall(fighter, most_damage) and bool(lost_on_falling(ruling, fighter))


def roll_damage(
    ruling: AnyRuling,
    name: str,
    roller: AnyFighter,
    dice: Dice,
    *modifiers: Figure,
    decisive: bool,
    owner: AnyFighter | None = None,
) -> int:
    """Dice deal at least 1. `owner` is whose stat they are, if not the roller's."""
    if not dice.count:
        return _fixed_damage(ruling, owner or roller, dice.plus, ruling.modifier(name) + total(modifiers))
    whose = [Figure("", 0, of=owner)] if owner else []
    return max(ruling.roll(name, roller, dice, *modifiers, *whose, minimum=1, decisive=decisive).result, 1)


def _fixed_damage(ruling: AnyRuling, owner: AnyFighter, printed: int, situation: int) -> int:
    amount = max(printed + situation, int(printed > 0))
    if situation:
        terms = Aside(f"It is {amount} ({printed}, situation {situation:+}).", owner)
        ruling.say("The damage needs no roll.", terms)
    return amount


def deal(ruling: AnyRuling, fighter: AnyFighter, amount: int, *, nonlethal: bool = False) -> None:
    """Whoever it drops is out at once, since the rest of the ruling can depend on that."""
    was_down = UNCONSCIOUS in conditions_due(fighter)
    if nonlethal:
        cap = fighter.stats.most_nonlethal
        taken = amount if cap is None else min(amount, max(cap - fighter.sheet.nonlethal, 0))
        amount -= taken
        if taken:
            total = fighter.sheet.nonlethal = fighter.sheet.nonlethal + taken
            ruling.say(f"{fighter} takes {taken} nonlethal damage{f', {total} in all' * (total != taken)}.")
        if amount:
            ruling.say(f"{fighter} can take no more nonlethal damage, so the rest is lethal.")
    if amount:
        ruling.hurt(fighter, amount)
    if not was_down and UNCONSCIOUS in conditions_due(fighter):
        ruling.impose(fighter, UNCONSCIOUS)


class Adjust(api.Adjust, tag="adjust", kw_only=True):
    """Deal damage or heal it. Healing takes off as much nonlethal damage, unless that is given too."""

    nonlethal: Annotated[Number, Meta(description="More nonlethal damage or, with a minus, less.")] = 0

    def play(self, ruling: AnyRuling) -> Outcome:
        outcome = super().play(ruling)
        fighter = ruling[self.target]
        if self.damage < 0 and not self.nonlethal and fighter.sheet.nonlethal:
            self.change(ruling, fighter, "nonlethal", self.damage)
        return outcome

    def change(self, ruling: AnyRuling, fighter: AnyFighter, counter: str, by: int) -> None:
        if by > 0:
            deal(ruling, fighter, by, nonlethal=True)
        else:
            super().change(ruling, fighter, counter, by)

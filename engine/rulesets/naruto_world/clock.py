"""The count: who is next, what Stun adds to it, and what fades as it advances."""

from tussle.engine.api import SUCCESS, Command, Dice, Figure, Outcome, listed
from tussle.engine.rulesets.naruto_world.locks import locks_on
from tussle.engine.rulesets.naruto_world.stats import Fighter, Ruling, awake

D20 = Dice.of(1, 20)


class Initiative(Command, tag="initiative", kw_only=True):
    """Roll initiative for everyone, which sets their counts. Each roll is named by the combatant's id."""

    rolls_by_combatant = True

    def play(self, ruling: Ruling) -> Outcome:
        results = {
            each: ruling.roll(each.id, each, D20, Figure("AGI/10", each.stats.agi // 10)).result
            for each in ruling.fighters
        }
        highest = max(results.values(), default=0)
        for each, result in results.items():
            each.sheet.count = highest - result
        order = sorted(results, key=lambda each: each.sheet.count)
        ruling.say(f"The counts are {listed(f'{each} {each.sheet.count}' for each in order) or 'empty'}.")
        return SUCCESS


def next_up(ruling: Ruling, besides: Fighter | None = None) -> Fighter | None:
    able = [each for each in ruling.fighters if awake(each) and each is not besides]
    return min(able, key=lambda each: each.sheet.count, default=None)


def now(ruling: Ruling, besides: Fighter | None = None) -> int:
    """The lowest count."""
    return first.sheet.count if (first := next_up(ruling, besides)) else 0


def advance(ruling: Ruling, fighter: Fighter, by: int, why: str = "") -> None:
    fighter.sheet.count += by
    ruling.say(f"{why}{fighter}'s count is now {fighter.sheet.count}.")


def stun(ruling: Ruling, fighter: Fighter, severity: int) -> None:
    if severity > fighter.sheet.stun:
        advance(ruling, fighter, severity - fighter.sheet.stun, f"{fighter} takes Stun {severity}. ")
        fighter.sheet.stun = severity
    elif severity:
        ruling.say(f"Stun {severity} adds nothing to {fighter}'s Stun {fighter.sheet.stun}.")


def breathe(ruling: Ruling, fighter: Fighter, counts: int) -> None:
    sheet = fighter.sheet
    # `sheet.locks` is as the ruling began. The move that frees a neck takes its time before it does.
    if not sheet.suffocation or "neck" in (*sheet.locks, *locks_on(fighter)):
        sheet.breath = 0
        return
    faded, sheet.breath = divmod(sheet.breath + counts, ruling.figure("suffocation.counts_to_fade"))
    if faded:
        sheet.suffocation = max(sheet.suffocation - faded, 0)
        ruling.say(f"{fighter}'s suffocation fades to {sheet.suffocation}.")

"""Steps, the dice that each one rolls, and tests against a difficulty."""

from functools import lru_cache

from tussle.engine.api import Dice, Figure, Rolled, Steps
from tussle.engine.rulesets.earthdawn.karma import spend_karma_point
from tussle.engine.rulesets.earthdawn.modifiers import LEAST_DIFFICULTY, figures
from tussle.engine.rulesets.earthdawn.stats import Fighter, Ruling

_LOW_STEPS = ("d4-2", "d4-1", "d4", "d6", "d8", "d10", "d12")
_CYCLE = (
    "2d6",
    "d8+d6",
    "2d8",
    "d10+d8",
    "2d10",
    "d12+d10",
    "2d12",
    "d12+2d6",
    "d12+d8+d6",
    "d12+2d8",
    "d12+d10+d8",
)
_DICE = {formula: Dice.parse(formula, explodes=True) for formula in (*_LOW_STEPS, *_CYCLE)}
_KARMA_DIE = (1, 6)


@lru_cache(maxsize=256)
def step_dice(step: int, *, karma: bool = False) -> Dice:
    d20s, entry = divmod(step - 8, len(_CYCLE))
    dice = _DICE[_LOW_STEPS[step - 1] if step < 8 else _CYCLE[entry]]
    groups = (*[(d20s, 20)] * (d20s > 0), *dice.groups, *[_KARMA_DIE] * karma)
    return Dice(groups, dice.plus, explodes=True)


def roll_step(
    ruling: Ruling,
    name: str,
    roller: Fighter,
    step: Figure,
    *modifiers: Figure,
    against: Figure | None = None,
    karma: bool = False,
    decisive: bool = True,
) -> Rolled:
    if karma:
        spend_karma_point(ruling, roller)
    steps = Steps(step, lambda step: step_dice(step, karma=karma), ruling.options.modifiers == "result")
    difficulty = against and against._replace(value=max(against.value, LEAST_DIFFICULTY))
    rolled = ruling.roll(
        name,
        roller,
        steps,
        *modifiers,
        against=difficulty,
        minimum=1,
        count_successes=_successes,
        decisive=decisive,
    )
    if against and rolled.reached and not rolled.successes:
        ruling.say("A test fails when every die shows 1, whatever the total.")
    return rolled


def action_test(
    ruling: Ruling,
    name: str,
    roller: Fighter,
    step: Figure,
    *modifiers: Figure,
    against: Figure | None,
    karma: bool,
    moving: bool = False,
) -> Rolled:
    """`moving` is for a test that needs movement unrelated to grappling, which a holder finds harder."""
    penalties = figures(roller, "movement_action" if moving else "action")
    return roll_step(ruling, name, roller, step, *modifiers, *penalties, against=against, karma=karma)


def _successes(rolled: Rolled) -> int:
    all_ones = rolled.faces is not None and len(rolled.faces) > 1 and all(die == (1,) for die in rolled.faces)
    return 0 if all_ones or not rolled.reached else 1 + (rolled.result - (rolled.against or 0)) // 5

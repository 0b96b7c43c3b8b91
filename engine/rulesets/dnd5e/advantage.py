"""Advantage and Disadvantage: why a roll has them, and which dice that makes."""

from collections.abc import Sequence
from typing import Annotated, NamedTuple, Protocol, TypeVar

from tussle.engine.api import SITUATIONAL, Dice, Meta, listed
from tussle.engine.rulesets.d20.hit_points import UNCONSCIOUS
from tussle.engine.rulesets.d20.rolls import D20
from tussle.engine.rulesets.dnd5e.conditions import GRAPPLED, HELPLESS, PRONE, RESTRAINED, among
from tussle.engine.rulesets.dnd5e.stats import Fighter, Ruling

RollT = TypeVar("RollT")
WithAdvantage = Annotated[
    list[RollT],
    SITUATIONAL,
    Meta(max_length=100, description="Rolls with Advantage, besides what conditions give."),
]
WithDisadvantage = Annotated[
    list[RollT],
    SITUATIONAL,
    Meta(max_length=100, description="Rolls with Disadvantage, besides what conditions give."),
]


class NamesRolls(Protocol):
    """A command that takes `advantage` and `disadvantage`."""

    @property
    def advantage(self) -> Sequence[str]: ...
    @property
    def disadvantage(self) -> Sequence[str]: ...


class Circumstances(NamedTuple):
    """The reasons for each. However many there are, one of both cancels all."""

    advantage: Sequence[str] = ()
    disadvantage: Sequence[str] = ()

    def with_those_given(self, command: NamesRolls, roll: str) -> "Circumstances":
        return Circumstances(
            [*self.advantage, *["as given"] * (roll in command.advantage)],
            [*self.disadvantage, *["as given"] * (roll in command.disadvantage)],
        )

    @property
    def dice(self) -> Dice:
        if bool(self.advantage) == bool(self.disadvantage):
            return D20
        return Dice.of(2, 20).keeping("highest" if self.advantage else "lowest")

    def chance_of(self, face: int) -> float:
        """That the die which counts shows at least this."""
        one = min(max(21 - face, 0), 20) / 20
        return {None: one, "highest": 1 - (1 - one) ** 2, "lowest": one**2}[self.dice.keep]


NO_CIRCUMSTANCES = Circumstances()


def dice_for(
    ruling: Ruling, command: NamesRolls, roll: str, roller: Fighter, due: Circumstances = NO_CIRCUMSTANCES
) -> Dice:
    """The d20, or two of them. The audit says why."""
    circumstances = due.with_those_given(command, roll)
    kinds = zip(("Advantage", "Disadvantage"), circumstances, strict=True)
    if has := [f"{kind} ({', '.join(reasons)})" for kind, reasons in kinds if reasons]:
        ruling.say(f"{roller} has {listed(has)}{', which cancel' if len(has) == 2 else ''}.")
    return circumstances.dice


def warn_of_other_rolls(ruling: Ruling, command: NamesRolls, *made: str) -> None:
    """The editions make different rolls, so it is easy to name the wrong one."""
    for roll in dict.fromkeys([*command.advantage, *command.disadvantage]):
        if roll not in made:
            ruling.warn(f"There is no roll {roll} here, only {listed(made)}, so naming it changed nothing.")


def of_attacker(ruling: Ruling, attacker: Fighter, target: Fighter | None) -> list[str]:
    """Why its own state gives it Disadvantage on an attack roll."""
    reasons = among(attacker, (PRONE, RESTRAINED))
    at_grappler = target is not None and attacker.position_against(target) == GRAPPLED
    if ruling.options.edition == 2024 and attacker.position == GRAPPLED and not at_grappler:
        reasons.append("Grappled by another")
    return reasons


def of_attack(ruling: Ruling, attacker: Fighter, target: Fighter, *, near: bool) -> Circumstances:
    advantage = [f"{target} is {each}" for each in among(target, (RESTRAINED, *HELPLESS))]
    disadvantage = of_attacker(ruling, attacker, target)
    is_down = bool(among(target, (PRONE, UNCONSCIOUS)))
    if is_down and near:
        advantage.append(f"{target} is Prone within 5 feet")
    elif is_down:
        disadvantage.append(f"{target} is Prone beyond 5 feet")
    return Circumstances(advantage, disadvantage)


def of_save(fighter: Fighter, save: str) -> Circumstances:
    return Circumstances(disadvantage=among(fighter, [RESTRAINED]) if save == "dexterity_save" else ())

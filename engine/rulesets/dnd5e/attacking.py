"""An attack: the roll to hit, the damage, and the hold that a monster's hit takes."""

from collections.abc import Iterable, Sequence
from typing import Annotated, Literal

from tussle.engine.api import (
    ANY_POSITION,
    FAILURE,
    OWN_STEP,
    SUCCESS,
    Aimed,
    Aside,
    Dice,
    Fields,
    Figure,
    InvalidError,
    Meta,
    Outcome,
    Rolled,
    Using,
    attack_named,
    listed,
    titled,
    with_each_attack,
)
from tussle.engine.rulesets.d20.abilities import modifier
from tussle.engine.rulesets.d20.formulas import Formula, check_formulas, dice_of
from tussle.engine.rulesets.d20.hit_points import UNCONSCIOUS
from tussle.engine.rulesets.d20.rolls import Bonus, hits, threatens
from tussle.engine.rulesets.d20.sizes import sizes_larger
from tussle.engine.rulesets.d20.weapon_names import NATURAL
from tussle.engine.rulesets.dnd5e import holds, stats
from tussle.engine.rulesets.dnd5e.advantage import WithAdvantage, WithDisadvantage, dice_for, of_attack
from tussle.engine.rulesets.dnd5e.conditions import GRAPPLED, PARALYZED, among, shrugs_off
from tussle.engine.rulesets.dnd5e.stats import Fighter, Grab, Hold, Ruling


class Attack(Aimed, tag="attack", kw_only=True):
    """Roll to hit, and for damage. A hit with an attack that grapples takes hold."""

    using: Using = None
    bonus: Annotated[Bonus | None, OWN_STEP, Meta(description="To hit, in place of the attack's own.")] = None
    damage: Annotated[Formula | None, OWN_STEP, Meta(description="In place of the attack's own.")] = None
    within_5_feet: Annotated[
        bool | None, Meta(description="Of the target. Unless this is given, only a ranged attack is not.")
    ] = None
    critical: Annotated[bool, OWN_STEP, Meta(description="If it hits, it is a critical hit.")] = False
    reaction: Annotated[bool, Meta(description="It is made during another's turn.")] = False
    advantage: WithAdvantage[Literal["attack"]] = []
    disadvantage: WithDisadvantage[Literal["attack"]] = []

    needs = ANY_POSITION
    roll_names = ("attack", "damage", "critical_damage")

    def __post_init__(self) -> None:
        check_formulas(damage=self.damage)

    @property
    def out_of_turn(self) -> bool:  # type: ignore[override]
        return self.reaction

    @classmethod
    def choices(cls, ruling: Ruling, actor: Fighter) -> Iterable[Fields]:
        targets, saved = super().choices(ruling, actor), actor.stats.attacks
        if not saved:
            return targets
        uses_its_body = any(each.grapples or NATURAL.search(each.name) for each in saved)
        return with_each_attack(targets, saved if uses_its_body else [*saved, _unarmed_strike(actor)])

    def possible_rolls(self) -> Sequence[str]:
        """A natural 20 hits whatever the AC, so asking for its dice afterwards gives nothing away."""
        return self.roll_names if self.critical else ("attack", "damage")

    def announce(self, ruling: Ruling) -> str:
        actor = ruling[self.actor]
        return (
            f"{actor}: {'Attack' if actor.hidden else self.chosen(actor).name} against {ruling[self.target]}."
        )

    def play(self, ruling: Ruling) -> Outcome:
        actor, target = ruling[self.actor], ruling[self.target]
        attack = self.chosen(actor)
        near = not attack.is_ranged if self.within_5_feet is None else self.within_5_feet
        dice = dice_for(ruling, self, "attack", actor, of_attack(ruling, actor, target, near=near))
        bonus = Figure(attack.name, attack.bonus) if self.bonus is None else Figure("as given", self.bonus)
        rolled = ruling.roll("attack", actor, dice, bonus, against=Figure("AC", target.stats.ac, of=target))
        if not hits(ruling, actor, rolled):
            return FAILURE
        critical = self.is_critical(ruling, rolled, target, near=near)
        if (damage := attack.damage if self.damage is None else self.damage) is not None:
            _deal_damage(ruling, actor, target, attack.name, dice_of(damage), critical=critical)
        if attack.grapples:
            _grab(ruling, actor, target, attack.name, attack.grapples)
        return SUCCESS

    def chosen(self, actor: Fighter) -> stats.Attack:
        saved, unarmed = actor.stats.attacks, _unarmed_strike(actor)
        if self.using:
            return attack_named(self.using, [*saved, unarmed], actor)
        if self.bonus is not None:
            return stats.Attack(name="Attack", bonus=self.bonus)
        if len(saved) > 1:
            names = listed((each.name for each in saved), "or")
            raise InvalidError(f"using is missing, and it could be {names}. Name one.", field="using")
        return saved[0] if saved else unarmed

    def is_critical(self, ruling: Ruling, rolled: Rolled, target: Fighter, *, near: bool) -> bool:
        if near and (helpless := among(target, (PARALYZED, UNCONSCIOUS))):
            ruling.say(f"It is a critical hit, as {target} is {listed(helpless)}.")
        elif self.critical or threatens(ruling, rolled, ruling.figure("attack.critical_from")):
            ruling.say("It is a critical hit.")
        else:
            return False
        return True


def _unarmed_strike(fighter: Fighter) -> stats.Attack:
    strength = modifier(fighter.stats.strength)
    return stats.Attack(
        name="Unarmed Strike", bonus=strength + fighter.stats.proficiency, damage=max(1 + strength, 0)
    )


def _deal_damage(
    ruling: Ruling, actor: Fighter, target: Fighter, name: str, damage: Dice, *, critical: bool
) -> None:
    dice, amount = Dice(damage.groups), damage.plus + ruling.modifier("damage")
    if dice.count:
        # Damage changes a position only by felling a grappler.
        decisive = target.stats.hp is not None and bool(holds.held_by(ruling, target))
        amount = ruling.roll("damage", actor, dice, Figure(name, damage.plus), decisive=decisive).result
        if critical:
            amount += ruling.roll("critical_damage", actor, dice, decisive=decisive).result
    else:
        situation = f", situation {by:+}" if (by := ruling.modifier("damage")) else ""
        ruling.say(
            "The damage needs no roll.", Aside(f"It is {amount} ({name} {damage.plus}{situation}).", actor)
        )
    ruling.hurt(target, max(amount, 0))


def _grab(ruling: Ruling, actor: Fighter, target: Fighter, name: str, grab: Grab) -> None:
    others = [who for who, hold in actor.sheet.holds.items() if name in hold.attacks and who != target.id]
    if grab.largest and sizes_larger(target.stats.size, grab.largest) > 0:
        why = Aside(f"{name} holds nothing larger than {titled(grab.largest)}.", actor)
        ruling.say(f"{target} is too large to be held.", why)
    elif grab.at_most is not None and len(others) >= grab.at_most:
        ruling.say(f"{actor} takes no hold.", Aside(f"{name} can hold only {grab.at_most} at once.", actor))
    elif not shrugs_off(ruling, target, GRAPPLED):
        dc = holds.escape_dc_of(ruling, actor, grab.escape_dc)
        hold = Hold(escape_dc=dc, restrains=grab.restrains, by_hand=False, attacks=(name,))
        holds.take_hold(ruling, actor, target, hold)

"""Swallow whole: going down, and cutting a way out."""

from collections.abc import Iterable, Sequence

from tussle.engine.api import FAILURE, SUCCESS, Aside, Fields, Figure, InHold, InPosition, Outcome, Using
from tussle.engine.rulesets.d20.rolls import AnyFighter, AnyRuling
from tussle.engine.rulesets.d20.sizes import sizes_larger
from tussle.engine.rulesets.d20.third_edition.attacks import ATTACK, Aim, strike, weapon_named
from tussle.engine.rulesets.d20.third_edition.hold_damage import (
    grabbing_attack,
    hurt_in_hold,
)
from tussle.engine.rulesets.d20.third_edition.holds import (
    SWALLOWED,
    end_hold,
    grip_of,
    leave_other_holds,
    those_against,
)
from tussle.engine.rulesets.d20.third_edition.sheet import Grip
from tussle.engine.rulesets.d20.third_edition.stats import Attack, Swallow


def refuse_unless_it_can_swallow(
    ruling: AnyRuling, actor: AnyFighter, prey: AnyFighter, *, at_any_time: bool = False
) -> None:
    if not (stomach := actor.stats.swallow):
        ruling.refuse(f"{actor} cannot swallow whole")
    if grip_of(actor, prey).taken_in == ruling.round and not at_any_time:
        ruling.refuse(f"{actor} must begin its turn holding {prey} to swallow them")
    largest = sizes_larger(stomach.size, actor.stats.size) if stomach.size else -1
    if sizes_larger(prey.stats.size, actor.stats.size) > largest:
        ruling.refuse(f"{actor} cannot swallow {prey}", Aside("they are too large", actor, prey))


def swallow(ruling: AnyRuling, actor: AnyFighter, prey: AnyFighter) -> None:
    """The check has been won."""
    grabbed_with = grabbing_attack(actor, prey)
    bite = next((each for each in actor.stats.attacks if "bite" in each.name.lower()), grabbed_with)
    if grabbed_with and grabbed_with is not bite:
        ruling.warn(f"{actor} did not grab {prey} with its mouth, and is taken to have moved them there.")
    leave_other_holds(ruling, prey, actor)
    ruling.shift("swallow", prey, actor)
    grip: Grip = actor.sheet.grips.setdefault(prey.id, Grip())
    grip.partial = False
    hurt_in_hold(ruling, actor, prey, bite)


class CutOut(InHold, kw_only=True):
    """What `cut_out` takes in both games, and how it goes."""

    using: Using = None

    needs = (InPosition([SWALLOWED], "{of} swallowed by {against}", against="target"),)
    roll_names = tuple(ATTACK)

    @classmethod
    def likely_targets(cls, ruling: AnyRuling, actor: AnyFighter) -> list[AnyFighter]:
        return those_against(ruling, actor, SWALLOWED)

    @classmethod
    def choices(cls, ruling: AnyRuling, actor: AnyFighter) -> Iterable[Fields]:
        forms = [{"using": each.name} for each in _light_weapons(actor)] or [{}]
        return [{"target": each.id, **form} for each in cls.likely_targets(ruling, actor) for form in forms]

    def option_title(self, ruling: AnyRuling) -> str:
        return f"Cut Out with {self.using}" if self.using else "Cut Out"

    def cut(self, ruling: AnyRuling, penalties: Sequence[Figure]) -> Outcome:
        """It succeeds with a hit. Enough damage, over any number of hits, frees the actor."""
        actor, swallower = ruling[self.actor], ruling[self.target]
        weapon = weapon_named(self.using, actor) if self.using else next(iter(_light_weapons(actor)), None)
        if weapon is None or weapon not in _light_weapons(actor):
            ruling.refuse(
                "Cutting a way out takes a light weapon that deals lethal damage. "
                f"The GM can add one to {actor}'s attacks, or give one its damage and mark it as light"
            )
        stomach, hp = _stomach(swallower), swallower.stats.hp
        if stomach.hp is None and hp is None:
            ruling.refuse(f"The GM must first give {swallower} hp, or the hp of its swallow")
        needed = max(hp // 10, 1) if stomach.hp is None else stomach.hp
        aim = Aim(penalties, Figure("the inside's AC", stomach.ac, of=swallower))
        dealt = strike(ruling, actor, swallower, weapon, aim, damage_decides=True, nonlethal=False)
        if dealt is None:
            return FAILURE
        grip: Grip = swallower.sheet.grips.setdefault(actor.id, Grip())
        grip.cut += dealt
        progress = Aside(f"It takes {needed}.", swallower)
        ruling.say(f"{actor} has cut for {grip.cut} damage in all.", progress)
        if grip.cut >= needed:
            end_hold(ruling, actor, swallower, "cut_out")
        return SUCCESS


def _stomach(swallower: AnyFighter) -> Swallow:
    """The GM can put someone inside a creature that has no such stat."""
    return swallower.stats.swallow or Swallow()


def _light_weapons(fighter: AnyFighter) -> list[Attack]:
    return [each for each in fighter.stats.attacks if each.is_light and each.damage and not each.nonlethal]

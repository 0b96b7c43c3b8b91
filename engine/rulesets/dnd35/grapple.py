"""Starting a grapple or joining one, in the book's four steps, and letting go."""

from tussle.engine.api import FAILURE, FREE, SUCCESS, Aimed, Aside, Figure, InHold, InPosition, Outcome
from tussle.engine.rulesets.d20.rolls import D20, hits
from tussle.engine.rulesets.d20.sizes import sizes_larger
from tussle.engine.rulesets.d20.third_edition.attacks import OPPORTUNITY, Nth, Provokes, attack_of_opportunity
from tussle.engine.rulesets.d20.third_edition.grab import Hold, partial_hold, refuse_hold_without_grab
from tussle.engine.rulesets.d20.third_edition.hold_damage import (
    hurt_in_hold,
)
from tussle.engine.rulesets.d20.third_edition.holds import (
    PINNING,
    end_hold,
    gets_no_hold,
    grip_of,
    refuse_if_futile,
    take_grip,
    those_against,
)
from tussle.engine.rulesets.d20.third_edition.modifiers import is_helpless, later_attack
from tussle.engine.rulesets.d20.third_edition.stats import Attack
from tussle.engine.rulesets.dnd35.modifiers import take_aim
from tussle.engine.rulesets.dnd35.opposed import OPPOSED, wins_against
from tussle.engine.rulesets.dnd35.positions import (
    ABLE_TO_ACT,
    GRAPPLING,
    GRAPPLING_TARGET,
    IN_A_GRAPPLE,
    is_grappling,
    others_in_the_grapple,
    refuse_if_pinning,
)
from tussle.engine.rulesets.dnd35.sheet import Fighter, Ruling


class Grapple(Aimed, tag="grapple", kw_only=True):
    """Start a grapple or join one: an attack of opportunity, a touch attack, and an opposed check."""

    provokes: Provokes = True
    hold: Hold = False
    nth: Nth = 1

    needs = (ABLE_TO_ACT, InPosition([FREE], "{of} not yet in a hold with {against}", against="target"))
    roll_names = (*OPPORTUNITY, "touch", *OPPOSED, "damage", "constrict")

    def play(self, ruling: Ruling) -> Outcome:
        actor, target = ruling[self.actor], ruling[self.target]
        refuse_if_futile(ruling, target)
        refuse_hold_without_grab(ruling, actor, target, hold=self.hold)
        refuse_if_pinning(ruling, actor, "start a grapple")
        if is_grappling(ruling, actor) and target not in others_in_the_grapple(ruling, actor):
            ruling.refuse(f"{actor} is grappling, and cannot reach {target}, who is outside that grapple")
        if crowded := self.crowded(ruling, actor, target):
            newcomer = target if crowded is actor else actor
            ruling.refuse(f"There is no room for {newcomer} among those who grapple {crowded}")
        later = later_attack(ruling, self.nth)
        if is_grappling(ruling, target):
            ruling.say(
                f"{target} is already grappling, so makes no attack of opportunity and is grabbed at once."
            )
        elif self._is_beaten_off(ruling, actor, target) or not _touches(ruling, actor, target, *later):
            return FAILURE
        ruling.depends_only_on()
        if not take_hold(ruling, actor, target, *later, partial=self.hold):
            return FAILURE
        unarmed = actor.stats.unarmed_strike
        hurt_in_hold(ruling, actor, target, unarmed, nonlethal=unarmed.nonlethal)
        return SUCCESS

    def crowded(self, ruling: Ruling, actor: Fighter, target: Fighter) -> Fighter | None:
        """Whichever of the two has no room for the other."""
        if not has_room(ruling, actor, target):
            return target
        return None if has_room(ruling, target, actor) else actor

    def _is_beaten_off(self, ruling: Ruling, actor: Fighter, target: Fighter) -> bool:
        if not self.provokes or actor.stats.improved_grapple or actor.stats.has_grab:
            return False
        at_stake = actor.stats.hp is not None and bool(ruling.opponents(actor))
        if not attack_of_opportunity(ruling, target, actor, take_aim, damage_decides=at_stake):
            return False
        ruling.say("The attack of opportunity dealt damage, which ends the attempt.")
        return True


class Release(InHold, tag="release", kw_only=True):
    """Let go of someone who is pinned, helpless or held with one part of the body, as a free action."""

    needs = (GRAPPLING_TARGET,)

    @classmethod
    def likely_targets(cls, ruling: Ruling, actor: Fighter) -> list[Fighter]:
        return those_against(ruling, actor, GRAPPLING, PINNING)

    def play(self, ruling: Ruling) -> Outcome:
        actor, target = ruling[self.actor], ruling[self.target]
        if not (
            actor.position_against(target) == PINNING or grip_of(actor, target).partial or is_helpless(target)
        ):
            ruling.refuse(
                f"{target} is grappling {actor} too. To get free, {actor} must escape, or pin them first"
            )
        end_hold(ruling, target, actor, "release")
        return SUCCESS


def take_hold(
    ruling: Ruling,
    actor: Fighter,
    target: Fighter,
    *modifiers: Figure,
    partial: bool,
    attack: str | None = None,
) -> bool:
    """Steps 3 and 4. An improved grab begins here."""
    if sizes_larger(target.stats.size, actor.stats.size) >= 2 and not attack:
        ruling.say(f"{actor} gets no hold.", Aside(f"{target} is two or more sizes larger.", actor, target))
        return False
    if not wins_against(ruling, actor, target, *modifiers, *partial_hold(ruling, partial=partial)):
        return False
    if gets_no_hold(ruling, actor, target):
        return False
    ruling.shift("grapple", target, actor)
    take_grip(ruling, actor, target, attack=attack, partial=partial)
    return True


def has_room(ruling: Ruling, newcomer: Fighter, target: Fighter) -> bool:
    """Four of the target's own size can grapple it. Smaller ones count half, larger double or quadruple."""
    grapplers = [newcomer, *those_against(ruling, target, *IN_A_GRAPPLE)]
    larger = (sizes_larger(each.stats.size, target.stats.size) for each in grapplers)
    places: float = sum(2 ** min(max(steps, -1), 2) for steps in larger)
    return len(grapplers) == 1 or places <= ruling.figure("grapple.most_grapplers")


def _touches(ruling: Ruling, actor: Fighter, target: Fighter, *modifiers: Figure) -> bool:
    hand = Attack(name="melee touch", bonus=actor.stats.touch_attack, touch=True)
    aim = take_aim(ruling, actor, target, hand)
    bonuses = [Figure(hand.name, hand.bonus), *aim.modifiers, *modifiers]
    return hits(ruling, actor, ruling.roll("touch", actor, D20, *bonuses, against=aim.against))

"""What a creature can do."""

from typing import Annotated

from tussle.engine import api
from tussle.engine.api import FAILURE, FREE, SUCCESS, Aimed, InHold, InPosition, Maneuver, Meta, Outcome
from tussle_pf2e.checks import CRITICAL, FUMBLED, SUCCEEDED, attempt, dc_of
from tussle_pf2e.holds import GRABBED, HELD, PRONE, end_turn, held_by, holders_of, take_hold
from tussle_pf2e.stats import SIZES, Fighter, Ruling

ABLE_TO_ATTACK = InPosition([FREE, GRABBED], "{of} able to attack")


def check_hand_and_size(ruling: Ruling, actor: Fighter, target: Fighter, *, regrip: bool = False) -> None:
    if not regrip and len(held_by(ruling, actor)) >= actor.stats.hands:
        ruling.refuse(f"{actor} has no hand free")
    if SIZES.index(target.stats.size) > SIZES.index(actor.stats.size) + 1:
        ruling.refuse(f"{target} is more than one size larger than {actor}")


class Grapple(Aimed, tag="grapple", kw_only=True):
    """Take hold of a creature, or keep hold of it, with Athletics against its Fortitude DC."""

    grabs_back: Annotated[bool, api.FOR_THE_OTHER, Meta(description="If this fails critically.")] = False

    needs = (ABLE_TO_ATTACK,)
    roll_names = ("check",)

    def play(self, ruling: Ruling) -> Outcome:
        actor, target = ruling[self.actor], ruling[self.target]
        check_hand_and_size(ruling, actor, target, regrip=target.position_against(actor) in HELD)
        degree = attempt(ruling, actor, "athletics", dc_of(target, "fortitude"))
        if degree >= SUCCEEDED:
            take_hold(ruling, "restrain" if degree == CRITICAL else "grab", actor, target)
            return SUCCESS
        ruling.shift("let_go", target, actor)
        if degree == FUMBLED and self.grabs_back:
            take_hold(ruling, "grab", target, actor)
        elif degree == FUMBLED:
            ruling.impose(actor, PRONE)
        return FAILURE


class Trip(Aimed, tag="trip", kw_only=True):
    """Knock a creature down, with Athletics against its Reflex DC."""

    needs = (ABLE_TO_ATTACK,)
    roll_names = ("check", "damage")

    def play(self, ruling: Ruling) -> Outcome:
        actor, target = ruling[self.actor], ruling[self.target]
        check_hand_and_size(ruling, actor, target)
        degree = attempt(ruling, actor, "athletics", dc_of(target, "reflex"))
        if degree == FUMBLED:
            ruling.impose(actor, PRONE)
        if degree >= SUCCEEDED:
            ruling.impose(target, PRONE)
        if degree == CRITICAL:
            ruling.hurt(target, ruling.roll("damage", actor, api.Dice.of(1, 6), decisive=False).result)
        return SUCCESS if degree >= SUCCEEDED else FAILURE


class Shove(Aimed, tag="shove", kw_only=True):
    """Push a creature away and out of its holds, with Athletics against its Fortitude DC."""

    needs = (ABLE_TO_ATTACK,)
    roll_names = ("check",)

    def play(self, ruling: Ruling) -> Outcome:
        actor, target = ruling[self.actor], ruling[self.target]
        check_hand_and_size(ruling, actor, target)
        resisting = [target, *(each for each in holders_of(ruling, target) if each is not actor)]
        sturdiest = max(resisting, key=lambda each: each.stats.fortitude)
        degree = attempt(ruling, actor, "athletics", dc_of(sturdiest, "fortitude"))
        if degree == FUMBLED:
            ruling.impose(actor, PRONE)
        if degree >= SUCCEEDED:
            ruling.move(target, 10 if degree == CRITICAL else 5, "is pushed")
            for opponent in ruling.opponents(target):
                ruling.part(target, opponent)
        return SUCCESS if degree >= SUCCEEDED else FAILURE


class Escape(InHold, tag="escape", kw_only=True):
    """Break one hold, with the best of Athletics, Acrobatics and the unarmed attack modifier."""

    needs = (InPosition(HELD, "{of} held by {against}", against="target"),)
    roll_names = ("check",)
    likely_targets = staticmethod(holders_of)

    def play(self, ruling: Ruling) -> Outcome:
        actor, holder = ruling[self.actor], ruling[self.target]
        if actor.sheet.escape_barred:
            ruling.refuse(f"{actor} failed critically, and cannot Escape again this turn")
        best = max(("athletics", "acrobatics", "unarmed"), key=lambda stat: getattr(actor.stats, stat))
        degree = attempt(ruling, actor, best, dc_of(holder, "athletics"))
        actor.sheet.escape_barred = degree == FUMBLED
        if degree >= SUCCEEDED:
            ruling.shift("let_go", actor, holder)
        if degree == CRITICAL:
            ruling.say(f"{actor} may Stride 5 feet.")
        return SUCCESS if degree >= SUCCEEDED else FAILURE


class Strike(Maneuver, tag="strike", kw_only=True):
    """Count any other attack, which the group rolls for itself, toward the multiple attack penalty."""

    needs = (ABLE_TO_ATTACK,)

    def play(self, ruling: Ruling) -> Outcome:
        ruling[self.actor].sheet.attacks_made += 1
        return SUCCESS


class Release(InHold, tag="release", kw_only=True):
    """Let go, as a holder who moves must."""

    needs = (InPosition(HELD, "{of} held by {against}", of="target", against="actor"),)
    out_of_turn = True
    likely_targets = staticmethod(held_by)

    def play(self, ruling: Ruling) -> Outcome:
        ruling.shift("let_go", ruling[self.target], ruling[self.actor])
        return SUCCESS


class Stand(Maneuver, tag="stand", kw_only=True):
    """Get up from Prone, which nobody who is held can do."""

    needs = (InPosition([FREE], "{of} free to move"),)

    def play(self, ruling: Ruling) -> Outcome:
        if PRONE not in (actor := ruling[self.actor]).conditions:
            ruling.refuse(f"{actor} is not Prone")
        ruling.lift(actor, PRONE)
        return SUCCESS


class NextTurn(api.NextTurn, tag="next_turn", kw_only=True):
    """End the present turn, and with it the multiple attack penalty and any hold that has run out."""

    def play(self, ruling: Ruling) -> Outcome:
        if ruling.scene.next:
            end_turn(ruling, ruling[ruling.scene.next])
        return super().play(ruling)

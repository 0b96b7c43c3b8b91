"""Tying a creature up, and how hard the ropes then are."""

from collections.abc import Iterable

from tussle.engine.api import SUCCESS, Aimed, Aside, Fields, Figure, Outcome
from tussle.engine.rulesets.d20.third_edition.holds import PINNED, end_hold, hampering_holds, those_against
from tussle.engine.rulesets.d20.third_edition.modifiers import is_helpless
from tussle.engine.rulesets.pathfinder1.positions import ABLE_TO_ACT, HELD, HOLDING
from tussle.engine.rulesets.pathfinder1.sheet import TIED_UP, Binder, Fighter, Ruling


class TieUp(Aimed, tag="tie_up", kw_only=True):
    """Tie up a target who is helpless, or pinned by someone else. It needs no check."""

    needs = (ABLE_TO_ACT,)

    @classmethod
    def choices(cls, ruling: Ruling, actor: Fighter) -> Iterable[Fields]:
        return [
            {"target": each.id} for each in ruling.fighters if each is not actor and _at_mercy(actor, each)
        ]

    def play(self, ruling: Ruling) -> Outcome:
        actor, target = ruling[self.actor], ruling[self.target]
        refuse_the_tied(ruling, target)
        if not _at_mercy(actor, target):
            ruling.refuse(
                f"{target} is not helpless. To tie up someone in your hold, maintain with action tie_up"
            )
        if any(each is not target for each in hampering_holds(ruling, actor)):
            ruling.refuse(f"{actor} is grappled, and ropes take both hands")
        tie(ruling, actor, target)
        return SUCCESS


def refuse_the_tied(ruling: Ruling, target: Fighter) -> None:
    if TIED_UP in target.conditions:
        ruling.refuse(f"{target} is already Tied Up")


def tie(ruling: Ruling, binder: Fighter, target: Fighter) -> None:
    """The ropes take the place of the binder's hold, and need no check each round."""
    if target.position_against(binder) in HELD:
        end_hold(ruling, target, binder, "tie_up")
    for held in those_against(ruling, target, *HOLDING):
        end_hold(ruling, held, target, "release")
    ruling.impose(target, TIED_UP)
    target.sheet.binder = Binder(binder.id, binder.hidden, binder.stats.cmb)
    base, dc = ruling.figure("tie_up.difficulty"), escape_dc(ruling, target).value
    ruling.say(
        f"The ropes hold {target}.", Aside(f"Their DC is {dc} ({base}, CMB {binder.stats.cmb:+}).", binder)
    )


def binder_of(ruling: Ruling, tied: Fighter) -> Binder:
    """Ropes that the GM put on by hand have a binder with no bonus."""
    binder = tied.sheet.binder or Binder()
    revealed = binder.hidden and any(each.id == binder.id and not each.hidden for each in ruling.fighters)
    return Binder(binder.id, False, binder.cmb) if revealed else binder


def escape_dc(ruling: Ruling, tied: Fighter) -> Figure:
    binder = binder_of(ruling, tied)
    return Figure("the ropes' DC", ruling.figure("tie_up.difficulty") + binder.cmb, of=binder)


def _at_mercy(actor: Fighter, target: Fighter) -> bool:
    return is_helpless(target) or (target.position == PINNED and target.position_against(actor) not in HELD)

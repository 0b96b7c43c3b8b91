"""What version 1, which was the plug-in tussle-dnd5e, did otherwise."""

from tussle.engine.api import Command, Figure
from tussle.engine.rulesets.dnd5e import grappling, moving, version_2
from tussle.engine.rulesets.dnd5e.checks import SAVES, best, check
from tussle.engine.rulesets.dnd5e.conditions import GRAPPLED, INCAPACITATED, PRONE
from tussle.engine.rulesets.dnd5e.holds import escape_dc_of, part, unarmed_dc
from tussle.engine.rulesets.dnd5e.stats import Fighter, Ruling


def _saves(strike: grappling.Strike, ruling: Ruling, actor: Fighter, target: Fighter) -> bool:
    """With the better bonus, whatever its conditions."""
    dc = Figure("DC", unarmed_dc(ruling, actor, strike.do), of=actor)
    return check(ruling, strike, "save", target, best(target, SAVES), dc).reached


class Grapple(version_2.Grapple, tag="grapple", kw_only=True):
    """Seize a creature at most one size larger, with a free hand."""

    saves = _saves

    def power_of(self, actor: Fighter) -> None:
        return None

    def take_hold(self, ruling: Ruling, actor: Fighter, target: Fighter) -> None:
        ruling.shift("seized", target, actor)


class Shove(version_2.Shove, tag="shove", kw_only=True):
    """Knock down a creature at most one size larger, or push it 5 feet and out of the actor's reach."""

    saves = _saves

    def push(self, ruling: Ruling, actor: Fighter, target: Fighter) -> None:
        ruling.move(target, ruling.figure("shove.feet"), "is pushed")
        if actor.id not in self.in_reach_of:
            part(ruling, actor, target)


class Escape(grappling.Escape, tag="escape", kw_only=True):
    """Break one grappler's hold, against the DC that its present stats give."""

    def escape_dc(self, ruling: Ruling, grappler: Fighter, held: Fighter) -> int | None:
        return escape_dc_of(ruling, grappler, printed=None)


class Drag(moving.Drag, tag="drag", kw_only=True):
    """Move, and bring along everyone that the actor holds. The extra costs add up in both editions."""

    def pay(self, ruling: Ruling, actor: Fighter, dragging: int, crawling: int) -> None:
        moving.spend_movement(ruling, actor, self.feet * (1 + dragging + crawling), "move that far")


class Version1(version_2.Version2):
    version = 1
    maneuvers = (Grapple, Shove, Escape, grappling.Release, Drag)
    conditions = (PRONE, *INCAPACITATED)
    automatic_conditions = {}
    out_of_the_fight = ()

    def permit(self, command: Command, ruling: Ruling) -> None:
        if isinstance(command, Grapple) and (command.escape_dc or command.restrains):
            ruling.refuse(
                "In version 1 a hold has no terms of its own. Move on with correct and rules_version 3"
            )
        super().permit(command, ruling)

    def derive(self, ruling: Ruling) -> None:
        for fighter in ruling.fighters_affected:
            fighter.sheet.speed = 0 if fighter.position == GRAPPLED else fighter.stats.speed

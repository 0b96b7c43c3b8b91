"""Casting a spell while held."""

from collections.abc import Iterable
from typing import Annotated

from tussle.engine.api import Aside, Fields, Figure, Meta, Outcome
from tussle.engine.rulesets.d20.third_edition import spells
from tussle.engine.rulesets.d20.third_edition.holds import hampering_holds
from tussle.engine.rulesets.d20.third_edition.modifiers import total
from tussle.engine.rulesets.pathfinder1.modifiers import cmb_changes, pinned_as
from tussle.engine.rulesets.pathfinder1.ropes import binder_of
from tussle.engine.rulesets.pathfinder1.sheet import TIED_UP, Fighter, Ruling


class Cast(spells.Cast, tag="cast", kw_only=True):
    """Keep a spell or spell-like ability while held: concentration against 10 + the grappler's CMB + its level."""

    material: Annotated[bool, Meta(description="It has a material component.")] = False

    @classmethod
    def choices(cls, ruling: Ruling, actor: Fighter) -> Iterable[Fields]:
        return [{"level": 1}] if actor.stats.may_cast and _grapplers(ruling, actor) else []

    def play(self, ruling: Ruling) -> Outcome:
        actor = ruling[self.actor]
        if pinned := pinned_as(actor):
            limit = f"{actor} is {pinned}, and can cast no spell with a somatic or material component"
            if self.somatic or self.material:
                ruling.refuse(limit)
            ruling.say(f"{limit}.")
        if not (grapplers := _grapplers(ruling, actor)):
            return self.unhindered(ruling)
        cmb, base = max(grapplers, key=lambda each: each.value), ruling.figure("cast.difficulty")
        dc = Figure("DC", base + cmb.value + self.level, of=cmb.of)
        terms = f"{base}, {cmb.reason} {cmb.value:+}, spell level {self.level:+}"
        owners = [each.of for each in grapplers if each.of]
        ruling.say(f"{actor} must concentrate.", Aside(f"The DC is {dc.value} ({terms}).", *owners))
        return self.concentrate(ruling, dc)


def _grapplers(ruling: Ruling, caster: Fighter) -> list[Figure]:
    """The CMB of each who hinders a spell."""
    found = [
        Figure(f"{each}'s CMB", each.stats.cmb + total(cmb_changes(ruling, each)), of=each)
        for each in hampering_holds(ruling, caster)
    ]
    if TIED_UP in caster.conditions:
        binder = binder_of(ruling, caster)
        found.append(Figure("the binder's CMB", binder.cmb, of=binder))
    return found

"""The two combat maneuver checks of a grapple: to get or keep a hold, and to get out of one."""

from typing import Literal

from tussle.engine.api import Figure
from tussle.engine.rulesets.d20.rolls import D20, hits
from tussle.engine.rulesets.d20.third_edition.modifiers import defense, is_helpless, prone_attack, total
from tussle.engine.rulesets.pathfinder1.aid import use_help
from tussle.engine.rulesets.pathfinder1.modifiers import (
    cmb_changes,
    defense_changes,
    grapple_defense_changes,
    lower_dexterity,
)
from tussle.engine.rulesets.pathfinder1.sheet import STUNNED, Fighter, Ruling
from tussle.engine.rulesets.pathfinder1.stats import FEAT_BONUS, GRAB_BONUS, Stats

Way = Literal["cmb", "escape_artist"]


def grapple_check(ruling: Ruling, actor: Fighter, target: Fighter, *modifiers: Figure) -> bool:
    if _cannot_resist(ruling, target):
        return True
    bonuses = [*_grapple_bonus(actor.stats), *_as_a_maneuver(ruling, actor, target), *modifiers]
    name = "CMD" if target.stats.cmd_grapple == target.stats.cmd or target.hidden else "CMD against grapples"
    cmd = defense(ruling, target, name, target.stats.cmd_grapple, grapple_defense_changes(ruling, target))
    helped = use_help(ruling, actor, target)
    return hits(ruling, actor, ruling.roll("check", actor, D20, *bonuses, *helped, against=cmd))


def break_hold(
    ruling: Ruling,
    actor: Fighter,
    holder: Fighter,
    using: Way | None,
    *modifiers: Figure,
    name: str = "check",
) -> bool:
    if _cannot_resist(ruling, holder):
        return True
    cmd = defense(ruling, holder, "CMD", holder.stats.cmd, defense_changes(ruling, holder))
    helped = use_help(ruling, actor, holder)
    way, bonuses = way_out(ruling, actor, holder, using)
    rolled = ruling.roll(name, actor, D20, *bonuses, *helped, *modifiers, against=cmd)
    return hits(ruling, actor, rolled) if way == "cmb" else rolled.reached


def way_out(
    ruling: Ruling, actor: Fighter, holder: Fighter | None, using: Way | None
) -> tuple[Way, list[Figure]]:
    """By default the better as they stand. A tie goes to CMB, which a natural 20 makes sure of."""
    stats = actor.stats
    cmb = Figure("CMB", stats.cmb)
    if ruling.options.escape_with == "cmb_grapple":
        cmb = Figure("CMB with the grapple feats", stats.cmb_grapple - GRAB_BONUS * stats.has_grab)
    ways: dict[Way, list[Figure]] = {
        "cmb": [cmb, *_as_a_maneuver(ruling, actor, holder)],
        "escape_artist": [Figure("Escape Artist", stats.escape_artist), *lower_dexterity(ruling, actor)],
    }
    way = using or max(ways, key=lambda each: total(ways[each]))
    return way, ways[way]


def _cannot_resist(ruling: Ruling, target: Fighter) -> bool:
    if helpless := is_helpless(target):
        ruling.say(f"{target} is helpless, so the check succeeds as if with a natural 20.")
    return helpless


def _as_a_maneuver(ruling: Ruling, actor: Fighter, target: Fighter | None) -> list[Figure]:
    """A combat maneuver check is an attack roll."""
    modifiers = cmb_changes(ruling, actor) + prone_attack(ruling, actor)
    if target and STUNNED in target.conditions:
        modifiers.append(Figure("stunned target", ruling.figure("grapple.stunned_target")))
    return modifiers


def _grapple_bonus(stats: Stats) -> list[Figure]:
    """In its parts, unless the stat block has put something more in it."""
    parts = [
        Figure("CMB", stats.cmb),
        Figure("Improved Grapple", FEAT_BONUS * stats.improved_grapple),
        Figure("Greater Grapple", FEAT_BONUS * stats.greater_grapple),
        Figure("grab", GRAB_BONUS * stats.has_grab),
    ]
    return parts if total(parts) == stats.cmb_grapple else [Figure("CMB to grapple", stats.cmb_grapple)]

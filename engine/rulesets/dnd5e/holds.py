"""Who holds whom and on what terms, and the Restrained condition that lasts as long as a hold."""

from tussle.engine.api import FREE, Aside, PositionTable, Shift, listed
from tussle.engine.rulesets.d20.abilities import modifier
from tussle.engine.rulesets.dnd5e.conditions import GRAPPLED, RESTRAINED, shrugs_off
from tussle.engine.rulesets.dnd5e.stats import Fighter, Hold, Ruling

POSITIONS = PositionTable(
    {GRAPPLED: "{combatant} is Grappled by {opponent}", FREE: "{combatant} is free of {opponent}"},
    [Shift("seized", FREE, GRAPPLED), Shift("freed", GRAPPLED, FREE)],
)


def held_by(ruling: Ruling, grappler: Fighter) -> list[Fighter]:
    return [each for each in ruling.opponents(grappler) if each.position_against(grappler) == GRAPPLED]


def grapplers_of(ruling: Ruling, held: Fighter) -> list[Fighter]:
    return [each for each in ruling.opponents(held) if held.position_against(each) == GRAPPLED]


def hold_of(grappler: Fighter, held: Fighter) -> Hold:
    return grappler.sheet.holds.get(held.id, Hold())


def restrainers_of(ruling: Ruling, held: Fighter) -> list[Fighter]:
    return [each for each in grapplers_of(ruling, held) if hold_of(each, held).restrains]


def unarmed_dc(ruling: Ruling, fighter: Fighter, maneuver: str = "grapple") -> int:
    return ruling.figure(f"{maneuver}.dc_base") + modifier(fighter.stats.strength) + fighter.stats.proficiency


def escape_dc_of(ruling: Ruling, grappler: Fighter, printed: int | None) -> int | None:
    """For a hold that is being taken. None if escaping it is a contest."""
    return printed or (unarmed_dc(ruling, grappler) if ruling.options.edition == 2024 else None)


def take_hold(ruling: Ruling, grappler: Fighter, held: Fighter, hold: Hold) -> None:
    if held.position_against(grappler) == GRAPPLED:
        hold = _joined(hold_of(grappler, held), hold)
    else:
        ruling.shift("seized", held, grappler)
    if hold.restrains and not shrugs_off(ruling, held, RESTRAINED):
        if not restrainers_of(ruling, held):
            held.sheet.restrained_otherwise = RESTRAINED in held.conditions
        ruling.impose(held, RESTRAINED)
    grappler.sheet.holds[held.id] = hold
    if hold.escape_dc is not None:
        ruling.say("Escaping takes a check.", Aside(f"The escape DC is {hold.escape_dc}.", grappler))


def end_hold(ruling: Ruling, grappler: Fighter, held: Fighter) -> None:
    ruling.shift("freed", held, grappler)
    _drop_terms(ruling, grappler, held)


def let_go_of_all(ruling: Ruling, grappler: Fighter) -> None:
    for held in held_by(ruling, grappler):
        end_hold(ruling, grappler, held)


def part(ruling: Ruling, one: Fighter, other: Fighter) -> None:
    """They are out of each other's reach, which ends their holds both ways."""
    ruling.part(one, other)
    _drop_terms(ruling, one, other)
    _drop_terms(ruling, other, one)


def keep_restrained(ruling: Ruling, held: Fighter, *, added: bool) -> None:
    """After the GM has set conditions by hand. That speaks of a net or a spell, and leaves a hold as it is."""
    if RESTRAINED in held.stats.immune or not (restrainers := restrainers_of(ruling, held)):
        return
    if added:
        held.sheet.restrained_otherwise = True
    elif RESTRAINED not in held.conditions:
        held.sheet.restrained_otherwise = False
        ruling.warn(f"{held} stays Restrained until free of {listed(restrainers)}.")
        ruling.impose(held, RESTRAINED)


def _drop_terms(ruling: Ruling, grappler: Fighter, held: Fighter) -> None:
    hold = grappler.sheet.holds.pop(held.id, None)
    if hold and hold.restrains and not restrainers_of(ruling, held):
        if not held.sheet.restrained_otherwise:
            ruling.lift(held, RESTRAINED)
        held.sheet.restrained_otherwise = False


def _joined(old: Hold, new: Hold) -> Hold:
    """Two creatures have one hold between them each way, which is as hard as the harder."""
    return Hold(
        escape_dc=max((each.escape_dc for each in (old, new) if each.escape_dc is not None), default=None),
        restrains=old.restrains or new.restrains,
        by_hand=old.by_hand,
        attacks=tuple(dict.fromkeys((*old.attacks, *new.attacks))),
    )

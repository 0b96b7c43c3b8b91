"""Who holds whom, and for how long."""

from tussle.engine.api import FREE, PositionTable, Shift
from tussle_pf2e.stats import Fighter, Ruling

RESTRAINED, GRABBED, PRONE = "restrained", "grabbed", "prone"
HELD, ANY = (RESTRAINED, GRABBED), (RESTRAINED, GRABBED, FREE)

POSITIONS = PositionTable(
    {
        RESTRAINED: "{combatant} is Restrained by {opponent}",
        GRABBED: "{combatant} is Grabbed by {opponent}",
        FREE: "{combatant} is free of {opponent}",
    },
    [Shift("grab", ANY, GRABBED), Shift("restrain", ANY, RESTRAINED), Shift("let_go", ANY, FREE)],
)


def held_by(ruling: Ruling, holder: Fighter) -> list[Fighter]:
    return [each for each in ruling.opponents(holder) if each.position_against(holder) in HELD]


def holders_of(ruling: Ruling, held: Fighter) -> list[Fighter]:
    return [each for each in ruling.opponents(held) if held.position_against(each) in HELD]


def take_hold(ruling: Ruling, how: str, holder: Fighter, held: Fighter) -> None:
    """It lasts to the end of the holder's next turn, which is in this round if they have not yet had one."""
    ruling.shift(how, held, holder)
    last = holder.sheet.holds_until[held.id] = ruling.round + holder.sheet.turn_begun
    ruling.say(f"The hold lasts until {holder}'s turn ends in round {last}.")


def end_turn(ruling: Ruling, fighter: Fighter) -> None:
    fighter.sheet.attacks_made, fighter.sheet.escape_barred, fighter.sheet.turn_begun = 0, False, True
    for held in held_by(ruling, fighter):
        if fighter.sheet.holds_until[held.id] <= ruling.round:
            ruling.shift("let_go", held, fighter)

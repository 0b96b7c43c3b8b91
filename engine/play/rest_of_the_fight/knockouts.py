"""Who is out of the fight, by their game's thresholds or the GM's word, and what that ends."""

from tussle.engine.rules.commands import Command, is_maneuver
from tussle.engine.rules.fighter import Fighter
from tussle.engine.rules.ruling import AnyRuling
from tussle.projections.wording import listed, titled


def refuse_those_who_are_out(command: Command, ruling: AnyRuling) -> None:
    if not ruling.rules.out_of_the_fight or not is_maneuver(command) or command.even_when_out is True:
        return
    if (actor := ruling[command.actor]).is_out:
        conditions = (each for each in actor.conditions if each in ruling.rules.out_of_the_fight)
        ruling.refuse(f"{actor} is {listed(map(titled, conditions))}, and cannot act")


def follow_thresholds(ruling: AnyRuling) -> None:
    """Only the crossing of a threshold counts, so that the GM's word holds until the next."""
    rules = ruling.rules
    if not rules.out_of_the_fight:
        return
    for fighter in ruling.fighters_involved:
        if not (are := rules.conditions_due(fighter)) and not fighter.conditions:
            continue  # There is nothing to impose, and nothing to lift.
        before = ruling.state_before.combatants.get(fighter.id)
        were = rules.conditions_due(Fighter(rules, fighter.id, before)) if before else ()
        for condition in rules.conditions:
            if condition in are and condition not in were:
                ruling.impose(fighter, condition)
            elif condition in were and condition not in are:
                ruling.lift(fighter, condition)
    for fighter in ruling.fighters_involved:
        if fighter.is_out:
            rules.let_go(ruling, fighter)

"""Which of the waiting moves a ninja is to answer or to land."""

from tussle.engine.api import InHold, Wait, Waits, titled
from tussle.engine.rulesets.naruto_world.stats import Fighter, Ruling, awake


def open_waits(ruling: Ruling, fighter: Fighter) -> list[Wait]:
    """Oldest first. A move whose Reversal is itself waiting has had its answer."""
    waits = Waits(ruling).involving(fighter)
    answered = [(each.target, each.maker) for each in waits if each.move.do == "reversal"]
    return [each for each in waits if each.delayed or (each.maker, each.target) not in answered]


def to_answer(ruling: Ruling, fighter: Fighter) -> dict[str, Wait]:
    """By maker."""
    waits = Waits(ruling).involving(fighter)
    return {each.maker.id: each for each in waits if each.waits_for is each.target is fighter}


def to_land(ruling: Ruling, fighter: Fighter) -> dict[str, Wait]:
    """By target."""
    waits = Waits(ruling).involving(fighter)
    return {each.target.id: each for each in waits if each.waits_for is each.maker is fighter}


def check_waiting(ruling: Ruling, command: InHold, *, as_maker: bool) -> None:
    """Refuse a command that would end a wait, if there is none for it to end."""
    actor = ruling[command.actor]
    waits = to_land(ruling, actor) if as_maker else to_answer(ruling, actor)
    if not waits or (command.target and command.target not in waits):
        move = f"of {actor}'s that waits for its Delay" if as_maker else f"that waits for {actor}'s answer"
        between = f" in a grapple with {ruling[command.target]}" if command.target else ""
        ruling.refuse(f"{titled(command.do)} needs a move {move}{between}")


def lapse_the_impossible(ruling: Ruling) -> None:
    """Others act while a move waits, and may take away what it needs."""
    for wait in Waits(ruling):
        if not awake(wait.maker) or wait.move.obstacle(ruling):
            wait.lapse()

"""The moves that wait for the other party's answer, or for their Delay."""

import msgspec

from tussle.engine.api import InHold, titled
from tussle.engine.rulesets.naruto_world.positions import AWAITING_ANSWER, DELAYED, WAIT
from tussle.engine.rulesets.naruto_world.stats import Fighter, Pending, Ruling, Waiting


def begin(ruling: Ruling, move: InHold, trigger: str) -> None:
    command = msgspec.to_builtins(move)
    waiting = Waiting(maker=move.actor, target=move.target, command=command, stage=_fire(trigger, WAIT.start))
    ruling.scene.waiting.append(waiting)
    ruling.say(in_words(ruling, waiting) + ".")


def finish(ruling: Ruling, waiting: Waiting, trigger: str) -> None:
    waiting.stage = _fire(trigger, waiting.stage)
    ruling.scene.waiting.remove(waiting)
    if waiting.command["secret"] and trigger != "lapse":
        ruling.secret = True  # Whoever answers it, its dice are the GM's.


def lapse(ruling: Ruling, waiting: Waiting) -> None:
    finish(ruling, waiting, "lapse")
    ruling.say(f"{named(ruling, waiting)} lapses.")
    ruling.settle(ruling[waiting.maker], _shown_as(waiting), "failure")


def involving(ruling: Ruling, fighter: Fighter) -> list[Waiting]:
    return [each for each in ruling.scene.waiting if fighter.id in (each.maker, each.target)]


def open_to(ruling: Ruling, fighter: Fighter, trigger: str) -> dict[str, Waiting]:
    """The moves that wait for a fighter and that a trigger can move on, by the other party."""
    return {
        each.target if each.maker == fighter.id else each.maker: each
        for each in ruling.scene.waiting
        if _waits_for(each) == fighter.id and WAIT.fire(trigger, each.stage)
    }


def holding_up(ruling: Ruling, fighter: Fighter, *stages: str) -> Waiting | None:
    """An unanswered move holds up both parties, and a Delay only its maker."""
    for each in involving(ruling, fighter):
        if each.stage in stages and (each.stage == AWAITING_ANSWER or each.maker == fighter.id):
            return each
    return None


def named(ruling: Ruling, waiting: Waiting) -> str:
    return f"{ruling[waiting.maker]}'s {titled(_shown_as(waiting))}"


def in_words(ruling: Ruling, waiting: Waiting) -> str:
    stage = WAIT.positions[waiting.stage].format(
        combatant=ruling[waiting.maker], opponent=ruling[waiting.target]
    )
    return f"{named(ruling, waiting)} {stage}"


def shown(ruling: Ruling, waiting: Waiting) -> Pending:
    return Pending(
        combatant=waiting.maker,
        do=_shown_as(waiting),
        target=waiting.target,
        waits_for=_waits_for(waiting),
        kind="delay" if waiting.stage == DELAYED else "interrupt",
        line=in_words(ruling, waiting) + ".",
    )


def _shown_as(waiting: Waiting) -> str:
    return "secret_move" if waiting.command["secret"] else str(waiting.command["do"])


def _waits_for(waiting: Waiting) -> str:
    return waiting.maker if waiting.stage == DELAYED else waiting.target


def _fire(trigger: str, stage: str) -> str:
    if (reached := WAIT.fire(trigger, stage)) is None:
        raise RuntimeError(f"a waiting move has no way by {trigger!r} from {stage!r}")
    return reached

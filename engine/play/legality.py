"""Asks the position machine whether a command may be tried, and words its no."""

from msgspec.structs import replace

from tussle.engine.play.gm_commands import Condition
from tussle.engine.play.rest_of_the_fight.knockouts import refuse_those_who_are_out
from tussle.engine.play.rest_of_the_fight.turns import refuse_out_of_turn
from tussle.engine.rules.commands import Command, Maneuver
from tussle.engine.rules.fighter import AnyFighter
from tussle.engine.rules.positions import Need
from tussle.engine.rules.ruling import AnyRuling
from tussle.engine.rules.secrecy import Aside
from tussle.engine.validation.names import as_key
from tussle.engine.validation.refusals import InvalidError
from tussle.projections.wording import listed, titled


def admitted(command: Command, ruling: AnyRuling) -> Command:
    """The command with its target filled in, if it is legal here."""
    ruling.refuse_if_banned(command.do)
    refuse_those_who_are_out(command, ruling)
    refuse_out_of_turn(command, ruling)
    ruling.rules.permit(command, ruling)
    if isinstance(command, Condition):
        for condition in filter(None, (command.add, command.remove)):
            if why_not := ruling.rules.automatic_conditions.get(as_key(condition)):
                ruling.refuse(why_not)
    if isinstance(command, Maneuver) and not command.named("target"):
        command = _aimed(command, ruling)
    for actor in set(command.named("actor")) & set(command.named("target")):
        ruling.refuse(f"{titled(command.do)} needs a target other than {ruling[actor]}")
    check_needs(ruling, command)
    return command


def check_needs(ruling: AnyRuling, command: Command) -> None:
    """Refuse a command unless the combatants that it names are in the positions that it needs."""
    table = ruling.rules.positions_with_needs
    for trigger, need in table.needs_of(command.do).items():
        opponents = [ruling[who] for who in command.named(need.against)] if need.against else [None]
        for fighter in (ruling[who] for who in command.named(need.of)):
            for opponent in opponents:
                position = fighter.position_against(opponent) if opponent else fighter.position
                if table.fire(trigger, position, command) is None:
                    _refuse(command.do, need, ruling, fighter, opponent, position)


def _refuse(
    maneuver: str,
    need: Need,
    ruling: AnyRuling,
    fighter: AnyFighter,
    opponent: AnyFighter | None,
    position: str,
) -> None:
    needs = f"{titled(maneuver)} needs {need.says.format(of=fighter, against=opponent)}"
    if opponent and (distance := ruling.rules.distance(ruling, fighter, opponent, need.positions[0])):
        ruling.refuse(needs, Aside(distance, fighter))
    against = f" against {opponent}" if opponent else ""
    phrase = ruling.rules.positions.phrases.get(position, titled(position))
    ruling.refuse(f"{needs}, but {fighter} is {phrase}{against}")


def _aimed(command: Maneuver, ruling: AnyRuling) -> Maneuver:
    actor = ruling[command.actor]
    opponents = command.likely_targets(ruling, actor)
    if opponents is None:
        return command
    if len(opponents) == 1:
        return replace(command, target=opponents[0].id)
    check_needs(ruling, command)
    if not opponents:
        ruling.refuse(f"{titled(command.do)} has nobody to be used on, as {actor} is not in such a hold")
    choices = listed((each.id for each in opponents), "or")
    raise InvalidError(f"target is missing, and it could be {choices}. Name one.", field="target")

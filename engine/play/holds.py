"""Each hold, and how far it is from the next position on its game's track."""

import msgspec

from tussle.engine.rules.fighter import AnyFighter
from tussle.engine.rules.ruleset import Ruleset
from tussle.engine.rules.ruling import AnyRuling, Ruling
from tussle.engine.rules.secrecy import audience_of
from tussle.events.roles import Role
from tussle.events.state import State
from tussle.projections.visibility import may_see
from tussle.projections.wording import titled


class Hold(msgspec.Struct, frozen=True, kw_only=True):
    combatant: str
    opponent: str
    position: str
    next: str | None = None
    distance: str | None = None
    """Such as `2 more Control`. Null if there is no next position, or if it would state a hidden stat."""


def holds(rules: Ruleset, state: State, role: Role) -> list[Hold]:
    """Of two mirrored positions, only the one further along the track is listed."""
    scene: AnyRuling = Ruling(rules, state)
    table, track = rules.positions, rules.positions.track
    found: dict[object, Hold] = {}
    for who, combatant in state.combatants.items():
        for opponent, position in combatant.positions.items():
            if track.index(position) >= track.index(table.mirrors.get(position, position)):
                pair = frozenset((who, opponent)) if table.mirrors else (who, opponent)
                found.setdefault(pair, _hold(scene, scene[who], scene[opponent], role))
    return list(found.values())


def _hold(scene: AnyRuling, fighter: AnyFighter, opponent: AnyFighter, role: Role) -> Hold:
    table, position = scene.rules.positions, fighter.position_against(opponent)
    hold = Hold(combatant=fighter.id, opponent=opponent.id, position=position)
    ahead = table.track[table.track.index(position) + 1 :]
    ways = [
        (dest, trigger) for source, trigger, dest in table.edges() if source == position and dest in ahead
    ]
    if not ways:
        return hold
    dest, trigger = min(ways, key=lambda way: ahead.index(way[0]))
    distance = scene.rules.distance(scene, fighter, opponent, dest)
    if distance == "":
        return hold
    audience = audience_of([fighter])
    if distance and audience and not may_see(role, audience):
        return msgspec.structs.replace(hold, next=dest)
    return msgspec.structs.replace(hold, next=dest, distance=distance or f"one {titled(trigger)}")

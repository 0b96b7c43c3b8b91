"""A made-up game with two versions, whose stats take every shape that a form must draw."""

from tussle.engine.api import (
    FREE,
    SUCCESS,
    Aimed,
    BaseStats,
    Count,
    Name,
    Number,
    PositionTable,
    Ruleset,
    Struct,
)


class Rope(Struct):
    name: Name
    length: Count


class Footing(Struct):
    left: Count
    right: Count


class StatsOfVersion1(BaseStats, kw_only=True):
    ropes: list[Rope] = []
    knacks: dict[str, Number] = {}
    footing: Footing | None = None


class Stats(StatsOfVersion1, kw_only=True):
    heft: Count = 0


class Sheet(Struct):
    pulls: int = 0


class Pull(Aimed, tag="pull"):
    """Pull them off their feet."""

    def play(self, ruling):
        ruling.impose(ruling[self.target], ruling.rules.fall)
        return SUCCESS


class Tug(Ruleset):
    name, title, credit, version = "tug", "Tug of War", "Traditional.", 2
    stats, sheet, maneuvers = Stats, Sheet, (Pull,)
    positions = PositionTable({FREE: "{combatant} is free"}, [])
    fall = "muddy"


class TugVersion1(Tug):
    version, stats, fall = 1, StatsOfVersion1, "dusty"


RULESET = Tug(earlier=[TugVersion1()])

"""What a creature is given, what is tracked for it, and the choice of edition."""

from typing import Annotated, Literal, get_args

from tussle.engine import api
from tussle.engine.api import BOOKKEEPING, DERIVED, BaseOptions, BaseStats, Follows, Meta, Number, Struct

Size = Literal["tiny", "small", "medium", "large", "huge", "gargantuan"]
Score = Annotated[int, Meta(ge=1, le=30, description="The score, not its modifier.")]
FROM_STRENGTH = Follows("the Strength modifier", lambda stats: (stats.strength - 10) // 2)
FROM_DEXTERITY = Follows("the Dexterity modifier", lambda stats: (stats.dexterity - 10) // 2)


class Stats(BaseStats, kw_only=True):
    strength: Score = 10
    dexterity: Score = 10
    proficiency: Annotated[int, Meta(ge=0, le=9, description="The Proficiency Bonus.")] = 2
    strength_save: Annotated[Number, FROM_STRENGTH] = 0
    dexterity_save: Annotated[Number, FROM_DEXTERITY] = 0
    athletics: Annotated[Number, FROM_STRENGTH] = 0
    acrobatics: Annotated[Number, FROM_DEXTERITY] = 0
    size: Size = "medium"
    speed: Annotated[int, Meta(ge=0, le=500, description="In feet.")] = 30
    hands: Annotated[int, Meta(ge=0, le=20, description="Hands, or tentacles, with no gear in them.")] = 2

    @property
    def bulk(self) -> int:
        return get_args(Size).index(self.size)

    @property
    def dc(self) -> int:
        return 8 + FROM_STRENGTH.rule(self) + self.proficiency


class Options(BaseOptions, kw_only=True):
    edition: Annotated[Literal[2024, 2014], Meta(description="2024 has saves, and 2014 contests.")] = 2024


class Sheet(Struct, kw_only=True):
    speed: Annotated[int, DERIVED] = 0
    movement_used: Annotated[int, BOOKKEEPING] = 0


Fighter = api.Fighter[Stats, Sheet]
Ruling = api.Ruling[Stats, Sheet, Options, api.NoScene]

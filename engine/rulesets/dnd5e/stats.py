"""What a creature is given, what is tracked for it, and the choice of edition."""

from typing import Annotated, Literal

from tussle.engine import api
from tussle.engine.api import (
    BOOKKEEPING,
    DERIVED,
    BaseStats,
    Carried,
    DamageSoFar,
    Meta,
    Number,
    Penalty,
    SavedAttack,
    SavedAttacks,
    Struct,
    TurnOrder,
    TurnRules,
    check_attack_names,
)
from tussle.engine.rulesets.d20.abilities import FROM_DEXTERITY, FROM_STRENGTH
from tussle.engine.rulesets.d20.formulas import Formula, check_formulas
from tussle.engine.rulesets.d20.hit_points import HitPoints
from tussle.engine.rulesets.d20.rolls import Bonus
from tussle.engine.rulesets.d20.weapon_names import SHOT_OR_CAST

Size = Literal["tiny", "small", "medium", "large", "huge", "gargantuan"]
Score = Annotated[
    int, Meta(ge=1, le=30, description="The score, not its modifier.", extra_json_schema={"x-foremost": True})
]
Difficulty = Annotated[int, Meta(ge=1, le=100)]
Condition = Literal[
    "blinded",
    "charmed",
    "deafened",
    "exhaustion",
    "frightened",
    "grappled",
    "incapacitated",
    "invisible",
    "paralyzed",
    "petrified",
    "poisoned",
    "prone",
    "restrained",
    "stunned",
    "unconscious",
]


class Grab(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """How an attack that hits takes hold."""

    escape_dc: Annotated[
        Difficulty | None, Meta(description="As printed. Without it, escaping is as from any grapple.")
    ] = None
    restrains: Annotated[bool, Meta(description="The target is Restrained while it is held.")] = False
    largest: Annotated[Size | None, Meta(description="The largest size that it can hold.")] = None
    at_most: Annotated[
        Annotated[int, Meta(ge=1, le=100)] | None, Meta(description="How many it can hold at once.")
    ] = None


class Power(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """A hold that is no attack, and that a saving throw avoids."""

    escape_dc: Annotated[Difficulty, Meta(description="As printed.")]
    restrains: Annotated[bool, Meta(description="The target is Restrained while it is held.")] = False
    largest: Annotated[Size | None, Meta(description="The largest size that it can hold.")] = None
    save_dc: Annotated[Difficulty | None, Meta(description="To avoid it, if that is not its escape DC.")] = (
        None
    )
    save_with: Annotated[
        Literal["strength", "dexterity"] | None, Meta(description="If it leaves no choice.")
    ] = None


class Attack(SavedAttack, frozen=True, kw_only=True):
    bonus: Annotated[Bonus, Meta(description="To hit.")]
    damage: Annotated[
        Formula | None, Meta(description="Such as 2d6+3.", extra_json_schema={"x-foremost": True})
    ] = None
    ranged: Annotated[
        bool | None, Meta(description="If not given, a longbow, a fire bolt or the like is.")
    ] = None
    grapples: Grab | None = None

    def __post_init__(self) -> None:
        check_formulas(damage=self.damage)

    @property
    def is_ranged(self) -> bool:
        return bool(SHOT_OR_CAST.search(self.name)) if self.ranged is None else self.ranged


class Stats(BaseStats, kw_only=True):
    strength: Score = 10
    dexterity: Score = 10
    proficiency: Annotated[
        int, Meta(ge=0, le=9, description="The Proficiency Bonus.", extra_json_schema={"x-foremost": True})
    ] = 2
    strength_save: Annotated[Number, FROM_STRENGTH] = 0
    dexterity_save: Annotated[Number, FROM_DEXTERITY] = 0
    athletics: Annotated[Number, FROM_STRENGTH, Meta(extra_json_schema={"x-foremost": True})] = 0
    acrobatics: Annotated[Number, FROM_DEXTERITY] = 0
    size: Size = "medium"
    speed: Annotated[int, Meta(ge=0, le=500, description="In feet.")] = 30
    hands: Annotated[int, Meta(ge=0, le=20, description="Hands, or tentacles, with no gear in them.")] = 2
    ac: Annotated[
        int, Meta(ge=0, le=100, description="Armor Class.", extra_json_schema={"x-foremost": True})
    ] = 10
    hp: HitPoints = None
    initiative: Annotated[Bonus, FROM_DEXTERITY] = 0
    attacks: SavedAttacks[Attack] = []
    immune: Annotated[
        list[Condition], Meta(max_length=30, description="Conditions that it cannot have.")
    ] = []
    power: Annotated[Power | None, Meta(description="What it grapples with in place of a hand.")] = None
    starting_damage: Annotated[DamageSoFar, Carried("damage", until="rest")] = 0

    def __post_init__(self) -> None:
        check_attack_names(self.attacks)


class Options(TurnRules, kw_only=True):
    edition: Annotated[Literal[2024, 2014], Meta(description="2024 has saves, and 2014 contests.")] = 2024


class Hold(Struct, frozen=True, kw_only=True):
    escape_dc: int | None = None
    """None if escaping is a contest."""
    restrains: bool = False
    by_hand: bool = True
    attacks: tuple[str, ...] = ()
    """The names of those that took hold."""


class Sheet(Struct, kw_only=True):
    speed: Annotated[int, DERIVED] = 0
    movement_used: Annotated[int, BOOKKEEPING] = 0
    hp_left: Annotated[int | None, DERIVED] = None
    penalties: Annotated[list[Penalty], DERIVED] = []
    holds: Annotated[dict[str, Hold], BOOKKEEPING] = {}
    """By the id of whoever is held."""
    restrained_otherwise: Annotated[bool, BOOKKEEPING] = False
    """While a hold restrains it, so does something else, such as a net."""


Fighter = api.Fighter[Stats, Sheet]
Ruling = api.Ruling[Stats, Sheet, Options, TurnOrder]

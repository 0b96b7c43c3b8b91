"""What every command has, and the kinds of maneuver that rulesets build on."""

from collections.abc import Iterable, Sequence
from typing import Any, ClassVar, Final, Literal, TypeGuard, overload

import msgspec

from tussle.engine.dice.typed import Typed, is_final
from tussle.engine.rules.positions import InPosition
from tussle.engine.validation.field_types import Number, Text, Who
from tussle.events.facts import Outcome
from tussle.events.state import Fields
from tussle.projections.wording import listed, titled

SUCCESS: Final = "success"
FAILURE: Final = "failure"
PENDING: Final = "pending"

DiceMode = Literal["service", "manual"]


class Command(msgspec.Struct, kw_only=True, forbid_unknown_fields=True, tag_field="do"):
    """A subclass's tag is its `do`, and its docstring is its help."""

    rolls: dict[str, Typed] = {}
    modifiers: dict[str, Number] = {}
    dice: DiceMode | None = None
    note: Text | None = None
    secret: bool = False

    needs: ClassVar[Sequence[InPosition] | None] = None
    """The positions that it can be tried from. None leaves that to the `Need` rows of the game's table."""
    roll_names: ClassVar[tuple[str, ...]] = ()
    rolls_by_combatant: ClassVar[bool] = False
    """It may also make a roll for each combatant, named by their id."""
    roll_prefixes: ClassVar[tuple[str, ...]] = ()
    """It may also make a roll named by each of these and a combatant's id, such as `tiebreak_mica`."""
    by_fiat: ClassVar[bool] = False
    """It is the GM's, though it names an actor."""
    sent_by_player_of: ClassVar[str | None] = None
    """For a command that is no maneuver, the parameter that names the combatant whose player may send it too."""
    out_of_turn: ClassVar[bool] = False
    """It can be done during anyone's turn, even where the order of turns is enforced."""
    even_when_out: ClassVar[bool] = False
    """It can be done by one who is out of the fight, as a save can."""
    has_odds: ClassVar[bool] = True
    """False if whatever follows from it is someone else's success or failure."""
    can_be_banned: ClassVar[bool] = True
    """False if play could not go on without it."""

    @property
    def do(self) -> str:
        return str(self.__struct_config__.tag)

    def named(self, parameter: str) -> tuple[str, ...]:
        """The combatants that a parameter names, or else its plural: `target`, or `targets`."""
        who = getattr(self, parameter, None)
        return (who,) if who else tuple(dict.fromkeys(getattr(self, f"{parameter}s", ())))

    def typed_result(self, roll: str) -> int | None:
        """The number that came with the command as a roll's final result. Typed faces are not one."""
        typed = self.rolls.get(roll)
        return int(typed) if isinstance(typed, int | str) and is_final(typed) else None

    def possible_rolls(self) -> Sequence[str]:
        """Those of `roll_names` that it may make with these parameters."""
        return self.roll_names

    def spoken_for_others(self, ruling: Any) -> Sequence[str]:
        """The parameters that count as FOR_THE_OTHER here, though they do not always."""
        return ()

    def inherited_dice(self, ruling: Any) -> DiceMode | None:
        """The `dice` of an earlier command that this one carries on. It may yet be refused."""
        return None

    def announce(self, ruling: Any) -> str:
        """The line that opens the ruling."""
        actor = "".join(f"{ruling[who]}: " for who in self.named("actor"))
        targets = listed(ruling[who] for who in self.named("target"))
        return f"{actor}{titled(self.do)}{f' against {targets}' if targets else ''}."

    def play(self, ruling: Any) -> Outcome:
        """Carry it out. Whatever can refuse it must come before the first roll."""
        raise NotImplementedError


def every_roll_name(kind: type[Command], combatants: Iterable[str]) -> list[str]:
    prefixes = [""] * kind.rolls_by_combatant + list(kind.roll_prefixes)
    return [*kind.roll_names, *(prefix + who for who in combatants for prefix in prefixes)]


def stated_needs(kind: type[Command]) -> Sequence[InPosition] | None:
    """None if it states none. A plug-in may have an attribute or a parameter of its own called `needs`."""
    needs: object = kind.needs
    if isinstance(needs, InPosition):  # A forgotten comma must not make it legal everywhere.
        return (needs,)
    if isinstance(needs, tuple | list) and all(isinstance(each, InPosition) for each in needs):
        return needs
    return None


class Maneuver(Command, kw_only=True):
    """Something that a combatant does."""

    actor: Who

    @classmethod
    def likely_targets(cls, ruling: Any, actor: Any) -> Sequence[Any] | None:
        """Override this if `target` may be left out when only one of these fighters is there to be it."""
        return None

    @classmethod
    def choices(cls, ruling: Any, actor: Any) -> Iterable[Fields]:
        """The parameters of each form of it that the list of options should try."""
        if (likely := cls.likely_targets(ruling, actor)) is not None:
            return [{"target": other.id} for other in likely] or [{}]
        if "target" in cls.__struct_fields__:
            return [{"target": other.id} for other in ruling.fighters if other is not actor]
        return [{}]

    def option_title(self, ruling: Any) -> str:
        """What this form of it is called in the list of options."""
        using = getattr(self, "using", None) if self.do == "attack" else None
        return str(using or titled(self.do))


@overload
def is_maneuver(command: Command) -> TypeGuard[Maneuver]: ...
@overload
def is_maneuver(command: type[Command]) -> TypeGuard[type[Maneuver]]: ...
def is_maneuver(command: Command | type[Command]) -> bool:
    """Whether a command, or a kind of command, is a combatant's own doing: a `Maneuver` that is not `by_fiat`."""
    kind = command if isinstance(command, type) else type(command)
    return issubclass(kind, Maneuver) and not command.by_fiat


class Aimed(Maneuver, kw_only=True):
    """A maneuver that names its target."""

    target: Who


class InHold(Maneuver, kw_only=True):
    """A maneuver whose target may be left out when the actor has one opponent."""

    target: Who = ""

    @classmethod
    def likely_targets(cls, ruling: Any, actor: Any) -> Sequence[Any]:
        opponents: Sequence[Any] = ruling.opponents(actor)
        return opponents

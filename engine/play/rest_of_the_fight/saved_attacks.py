"""A combatant's own attacks, spells and powers, which `attack` takes by name."""

from collections.abc import Iterable, Sequence
from typing import Annotated, TypeVar

import msgspec
from msgspec import Meta

from tussle.engine.rules.fighter import AnyFighter
from tussle.engine.rules.ruling import AnyRuling
from tussle.engine.rules.secrecy import Aside, audience_of
from tussle.engine.validation.field_types import Name
from tussle.engine.validation.names import folded
from tussle.engine.validation.refusals import Discreet, unknown
from tussle.events.state import Fields

Using = Annotated[
    Name | None, Meta(description="One of the actor's attacks.", extra_json_schema={"format": "attack"})
]


class SavedAttack(msgspec.Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """A game's subclass adds its figures."""

    name: Name

    def public_name(self, owner: AnyFighter) -> str:
        """A name is one of its owner's stats, and tells a reader of the books the rest."""
        return "Attack" if owner.hidden else self.name

    def tell_hidden_name(self, ruling: AnyRuling, owner: AnyFighter) -> None:
        """Where `public_name` holds it back, say it to those who may know."""
        if owner.hidden:
            ruling.say(f"{owner} uses an attack of their own.", Aside(f"It is {self.name}.", owner))


AttackT = TypeVar("AttackT", bound=SavedAttack)

SavedAttacks = Annotated[
    list[AttackT], Meta(max_length=30, description="Attacks, spells and powers, to be used by name.")
]


def check_attack_names(attacks: Iterable[SavedAttack]) -> None:
    """For the `__post_init__` of a game's stats."""
    names: set[str] = set()
    for attack in attacks:
        if not (name := folded(attack.name)) or name in names:
            raise ValueError(f"Each attack needs a name of its own, and {attack.name!r} is not one.")
        names.add(name)


def attack_named(using: str, attacks: Sequence[AttackT], owner: AnyFighter) -> AttackT:
    """In any case."""
    for attack in attacks:
        if folded(attack.name) == folded(using):
            return attack
    refusal = unknown(f"attack of {owner}'s:", using, (each.name for each in attacks), field="using")
    if audience := audience_of([owner]):
        refusal.discreet = Discreet(audience, f"{owner} has no such attack.")
    raise refusal


def with_each_attack(choices: Iterable[Fields], attacks: Sequence[SavedAttack]) -> list[Fields]:
    """A maneuver's `choices`, once for each saved attack."""
    aimed = list(choices)
    return [choice | {"using": attack.name} for attack in attacks for choice in aimed]

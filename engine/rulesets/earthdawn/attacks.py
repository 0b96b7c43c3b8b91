"""Strikes, spells and powers that do damage."""

from collections.abc import Iterable
from typing import Annotated

from tussle.engine.api import (
    FAILURE,
    OWN_STEP,
    SUCCESS,
    Count,
    Fields,
    Figure,
    Meta,
    Outcome,
    Positive,
    Using,
    Who,
    attack_named,
    with_each_attack,
)
from tussle.engine.rulesets.earthdawn.actions import for_extras
from tussle.engine.rulesets.earthdawn.combat_options import SpendsExtras
from tussle.engine.rulesets.earthdawn.control import in_a_hold
from tussle.engine.rulesets.earthdawn.damage import can_end_a_hold, hurt
from tussle.engine.rulesets.earthdawn.positions import ABLE_TO_ACT
from tussle.engine.rulesets.earthdawn.stats import Armor, Defense, Fighter, Ruling, SavedAttack
from tussle.engine.rulesets.earthdawn.steps import roll_step

_UNARMED = SavedAttack(name="Unarmed")


class Attack(SpendsExtras, tag="attack", kw_only=True):
    """Strike for damage: unarmed, or with a weapon, a spell or a power."""

    target: Who
    using: Using = None
    weapon_size: Annotated[Count, Meta(description="0 is unarmed.")] = 0
    damage_step: Annotated[Positive | None, OWN_STEP, Meta(description="In place of the Strength Step.")] = (
        None
    )
    against: Annotated[Defense | None, OWN_STEP, Meta(description="The defense that it must reach.")] = None
    armor: Annotated[Armor | None, OWN_STEP, Meta(description="The armor that lessens it.")] = None

    needs = ABLE_TO_ACT
    roll_names = ("attack", "damage", "escape", "avoid_blow")

    @classmethod
    def choices(cls, ruling: Ruling, actor: Fighter) -> Iterable[Fields]:
        unarmed = list(super().choices(ruling, actor))
        return [*with_each_attack(unarmed, actor.stats.attacks), *unarmed]

    def announce(self, ruling: Ruling) -> str:
        actor = ruling[self.actor]
        if not self.using or actor.hidden:
            return super().announce(ruling)
        return f"{actor}: Attack with {self.weapon(ruling).name} against {ruling[self.target]}."

    def weapon(self, ruling: Ruling) -> SavedAttack:
        """What the command gives comes before what is saved."""
        actor = ruling[self.actor]
        saved = attack_named(self.using, actor.stats.attacks, actor) if self.using else _UNARMED
        return SavedAttack(
            name=saved.name,
            step=self.step or saved.step,
            damage_step=self.damage_step or saved.damage_step,
            against=self.against or saved.against,
            armor=self.armor or saved.armor,
            weapon_size=self.weapon_size or saved.weapon_size,
            two_handed=self.two_handed or saved.two_handed,
        )

    def needs_movement(self, ruling: Ruling) -> bool:
        return not in_a_hold(ruling[self.actor], ruling[self.target])

    def hindrances(self, ruling: Ruling) -> list[str]:
        actor = ruling[self.actor]
        if not ruling.opponents(actor):
            return ["attack.one_handed"] * self.one_handed
        large = self.weapon(ruling).weapon_size > actor.stats.min_weapon_size
        return super().hindrances(ruling) + ["attack.large_weapon"] * large

    def play(self, ruling: Ruling) -> Outcome:
        actor, target, weapon = ruling[self.actor], ruling[self.target], self.weapon(ruling)
        mystic = weapon.against == "mystic"
        if self.drag and (weapon.weapon_size or weapon.two_handed or mystic):
            ruling.refuse("Only an unarmed attack can drag")
        if self.pry_loose and mystic:
            ruling.refuse("Only a physical attack can pry someone loose")
        self.check_extras(ruling, target)
        if self.using:
            weapon.tell_hidden_name(ruling, actor)
        blow = self.attack(ruling, [target])
        if not blow.hits:
            return FAILURE
        extra = self.spend_extras(ruling, target, blow.extra)
        if weapon.damage_step or not mystic:
            damage = roll_step(
                ruling,
                "damage",
                actor,
                Figure("Damage Step", weapon.damage_step or actor.stats.strength_step),
                for_extras(ruling, "attack", extra),
                karma="damage" in self.karma,
                decisive=can_end_a_hold(ruling, target),
            )
            hurt(ruling, target, damage.result, weapon.armor or weapon.against)
        return SUCCESS

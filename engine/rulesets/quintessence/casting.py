"""Getting a spell off in a grapple."""

from collections.abc import Iterable, Sequence
from typing import Annotated, get_args

from tussle.engine.api import (
    FAILURE,
    SUCCESS,
    Aside,
    Fields,
    InPosition,
    Meta,
    Outcome,
    Using,
    attack_named,
    check_needs,
    check_turn,
    with_each_attack,
)
from tussle.engine.rulesets.quintessence.checks import attack_bonus, check, deal_damage, defense, skill
from tussle.engine.rulesets.quintessence.positions import AGAINST_TARGET, FULL_CONTROL, NEUTRAL, STRONG, WEAK
from tussle.engine.rulesets.quintessence.pressing import Press
from tussle.engine.rulesets.quintessence.stats import Defense, Fighter, Ruling, SavedAttack, SpellAction

_TO_CAST = "{of} in Full Control for a greater spell, at least Neutral for a lesser, or Weak for a reflexive"
_NOT_AVOIDED = ("endurance", "resolve")


class Cast(Press, tag="cast", kw_only=True):
    """Get a spell off in a grapple. Unless it is a saved one, what it does is the GM's to say."""

    using: Using = None
    action: Annotated[
        SpellAction,
        Meta(description="What the spell takes. Greater needs Full Control; the Weak have only reflexive."),
    ] = "lesser"
    against: Annotated[
        Defense | None,
        Meta(description="The spell's defense. In Full Control, endurance or resolve needs a Magic check."),
    ] = None

    # A saved spell's action is known only once it has been looked up.
    needs = (
        InPosition((FULL_CONTROL,), _TO_CAST),
        InPosition(
            (STRONG, NEUTRAL), _TO_CAST, when=lambda cast: bool(cast.using) or cast.action != "greater"
        ),
        InPosition((WEAK,), _TO_CAST, when=lambda cast: bool(cast.using) or cast.action == "reflexive"),
        AGAINST_TARGET,
    )
    roll_names = ("check", "magic", "damage")
    out_of_turn = True

    def __post_init__(self) -> None:
        if self.using and (self.against or self.action != "lesser"):
            raise ValueError("using brings its own action and against, so leave those out.")

    @classmethod
    def choices(cls, ruling: Ruling, actor: Fighter) -> Iterable[Fields]:
        aims = list(super().choices(ruling, actor))
        unsaved = [aim | {"action": action} for aim in aims for action in get_args(SpellAction)]
        return [*unsaved, *with_each_attack(aims, [each for each in actor.stats.attacks if each.spell])]

    def possible_rolls(self) -> Sequence[str]:
        return self.roll_names if self.using else ("check", "magic")

    def play(self, ruling: Ruling) -> Outcome:
        actor = ruling[self.actor]
        if self.using:
            return self._cast_saved(ruling, attack_named(self.using, actor.stats.attacks, actor))
        if self.action != "reflexive":
            check_turn(ruling, actor)
        if actor.position == FULL_CONTROL and self.against and self.against in _NOT_AVOIDED:
            against = defense(ruling[self.target], self.against)
            if not check(ruling, actor, skill(actor, "magic"), against=against, name="magic").reached:
                return FAILURE
        return super().play(ruling)

    def take_effect(self, ruling: Ruling, actor: Fighter, target: Fighter) -> None:
        if self.using:
            spell = attack_named(self.using, actor.stats.attacks, actor)
            ruling.say(f"{actor} casts a spell.", Aside(f"It is {spell.name}.", actor))
        else:
            ruling.say(f"{actor} casts a spell, as a {self.action} action.")

    def _cast_saved(self, ruling: Ruling, spell: SavedAttack) -> Outcome:
        actor, target = ruling[self.actor], ruling[self.target]
        if not spell.spell:
            ruling.refuse(f"{actor} cannot cast that", Aside("it is not a spell", actor))
        check_needs(ruling, Cast(actor=self.actor, target=self.target, action=spell.action))
        if spell.action != "reflexive":
            check_turn(ruling, actor)
        if super().play(ruling) == FAILURE:
            return FAILURE
        if actor.position != FULL_CONTROL or spell.against in _NOT_AVOIDED:
            against = defense(target, spell.against)
            if not check(ruling, actor, attack_bonus(actor, spell), against=against, name="magic").reached:
                return FAILURE
        deal_damage(ruling, actor, target, spell)
        return SUCCESS

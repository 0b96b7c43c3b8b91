"""What a creature is given. Figures are as its stat block prints them, before any condition."""

from typing import Annotated

from tussle.engine.api import Meta
from tussle.engine.rulesets.d20.rolls import Bonus
from tussle.engine.rulesets.d20.third_edition import stats as shared
from tussle.engine.rulesets.d20.third_edition.stats import Attack


class Stats(shared.Stats, kw_only=True):
    grapple: Annotated[
        Bonus,
        Meta(description="Base attack + Strength + size, and Improved Grapple's +4: the 14 of “+5/+14”."),
    ]
    touch_attack: Annotated[
        Bonus,
        Meta(
            description="The melee attack bonus with bare hands, for the grab that starts a grapple.",
            extra_json_schema={"x-foremost": True},
        ),
    ] = 0
    monk: Annotated[
        bool, Meta(description="Their unarmed damage is lethal, or nonlethal if they choose, at no penalty.")
    ] = False

    usual_grab_reach = -1

    @property
    def unarmed_strike(self) -> Attack:
        return self.unarmed(self.touch_attack, nonlethal=not self.monk)

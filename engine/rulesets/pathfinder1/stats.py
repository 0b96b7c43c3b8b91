"""What a creature is given. Figures are as its stat block prints them, before any condition."""

from typing import Annotated

from tussle.engine.api import Follows, Meta
from tussle.engine.rulesets.d20.abilities import modifier
from tussle.engine.rulesets.d20.rolls import Bonus
from tussle.engine.rulesets.d20.sizes import SIZES, sizes_larger
from tussle.engine.rulesets.d20.third_edition import stats as shared
from tussle.engine.rulesets.d20.third_edition.stats import Attack, Defense

FEAT_BONUS, GRAB_BONUS = 2, 4
_SIZE_TO_AC = dict(zip(SIZES, (8, 4, 2, 1, 0, -1, -2, -4, -8), strict=True))

_CMB_GRAPPLE = Follows(
    "cmb, +2 for each grapple feat, and +4 with a grab",
    lambda stats: (
        stats.cmb
        + FEAT_BONUS * (stats.improved_grapple + stats.greater_grapple)
        + GRAB_BONUS * stats.has_grab
    ),
)
_CMD_GRAPPLE = Follows(
    "cmd, +2 with Improved Grapple", lambda stats: stats.cmd + FEAT_BONUS * stats.improved_grapple
)
_TOUCH_AC = Follows(
    "10 + Dexterity, dodge and size",
    lambda stats: min(10 + modifier(stats.dexterity) + stats.dodge + _SIZE_TO_AC[stats.size], stats.ac),
)


class Stats(shared.Stats, kw_only=True):
    cmb: Annotated[Bonus, Meta(description="Combat Maneuver Bonus: base attack + Strength + size.")]
    cmd: Annotated[Defense, Meta(description="Combat Maneuver Defense: 10 + CMB + Dexterity, as a rule.")]
    greater_grapple: Annotated[bool, Meta(description="The feat: two checks a round to maintain.")] = False
    cmb_grapple: Annotated[Bonus, _CMB_GRAPPLE, Meta(description="The 19 of “(+19 grapple)”.")] = 0
    cmd_grapple: Annotated[Defense, _CMD_GRAPPLE, Meta(description="The 24 of “(24 vs. grapple)”.")] = 0
    touch_ac: Annotated[Defense, _TOUCH_AC, Meta(description="Armor Class against a touch attack.")] = 10
    agile: Annotated[
        bool, Meta(description="CMB rests on Dexterity, by Agile Maneuvers. A Tiny creature's always does.")
    ] = False
    fast_swallow: Annotated[bool, Meta(description="It can swallow in the turn that it grabs.")] = False
    regeneration: Annotated[bool, Meta(description="Its nonlethal damage never turns lethal.")] = False

    @property
    def maneuvers_by_dexterity(self) -> bool:
        return self.agile or sizes_larger(self.size, "tiny") <= 0

    @property
    def most_nonlethal(self) -> int | None:
        return None if self.regeneration else self.hp

    @property
    def unarmed_strike(self) -> Attack:
        """Size counts toward an attack as much as it counts against CMB."""
        return self.unarmed(self.cmb + 2 * _SIZE_TO_AC[self.size])

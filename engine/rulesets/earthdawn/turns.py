"""Who acts when, and how often."""

from typing import Annotated

from tussle.engine import api
from tussle.engine.api import Figure, Meta, Outcome, Who
from tussle.engine.rulesets.earthdawn.karma import check_karma_points
from tussle.engine.rulesets.earthdawn.modifiers import figures
from tussle.engine.rulesets.earthdawn.stats import Fighter, Ruling
from tussle.engine.rulesets.earthdawn.steps import roll_step


class Initiative(api.Initiative, tag="initiative", kw_only=True):
    """Roll initiative for everyone. Each roll is named by the combatant's id."""

    karma: Annotated[list[Who], Meta(max_length=100, description="Who adds a karma die.")] = []

    def __post_init__(self) -> None:
        if self.order and self.karma:
            raise ValueError("karma goes only with a roll, and with order there is none.")

    def play(self, ruling: Ruling) -> Outcome:
        check_karma_points(ruling, dict.fromkeys(self.karma).keys())
        return super().play(ruling)

    def rank(self, ruling: Ruling, fighter: Fighter) -> tuple[int, ...]:
        if fighter.is_out:
            return (0,)
        step, karma = Figure("Initiative Step", fighter.stats.initiative_step), fighter.id in self.karma
        return (
            roll_step(ruling, fighter.id, fighter, step, *figures(fighter, "initiative"), karma=karma).result,
        )


def check_standard_action(ruling: Ruling, actor: Fighter) -> None:
    """Turns are not strict by default: play by post is out of order, and creatures have several attacks."""
    if ruling.options.strict_turns and actor.sheet.standard_actions:
        ruling.refuse(f"{actor} has already taken a Standard action this round, and turns are strict")

"""Who acts when, and how often."""

from typing import Annotated

from tussle.engine.api import SUCCESS, Command, Figure, Meta, Outcome, Who, listed
from tussle.engine.rulesets.earthdawn.actions import AttackAction
from tussle.engine.rulesets.earthdawn.modifiers import figures
from tussle.engine.rulesets.earthdawn.stats import Ruling
from tussle.engine.rulesets.earthdawn.steps import roll_step


class Initiative(Command, tag="initiative", kw_only=True):
    """Roll initiative for everyone. Each roll is named by the combatant's id."""

    karma: Annotated[list[Who], Meta(max_length=100, description="Who adds a karma die.")] = []

    rolls_by_combatant = True

    def play(self, ruling: Ruling) -> Outcome:
        results = {}
        for each in ruling.fighters:
            step = Figure("Initiative Step", each.stats.initiative_step)
            roll = roll_step(
                ruling, each.id, each, step, *figures(each, "initiative"), karma=each.id in self.karma
            )
            results[each.id] = roll.result
        ruling.scene.initiative = sorted(results, key=lambda who: -results[who])
        ruling.say(
            f"The order is {listed((ruling[who] for who in ruling.scene.initiative), 'then') or 'empty'}."
        )
        return SUCCESS


def permit(command: Command, ruling: Ruling) -> None:
    """Turns are not enforced by default: play by post is out of order, and creatures have several attacks."""
    if ruling.options.strict_turns and isinstance(command, AttackAction):
        actor = ruling[command.actor]
        if actor.sheet.standard_actions:
            ruling.refuse(f"{actor} has already taken a Standard action this round, and turns are strict")

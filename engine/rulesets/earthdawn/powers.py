"""What only some creatures and adepts can do."""

from collections.abc import Iterable

from tussle.engine.api import ANY_POSITION, SUCCESS, Aside, Fields, Outcome, Who, titled
from tussle.engine.rulesets.earthdawn.actions import Action
from tussle.engine.rulesets.earthdawn.control import change_control, end_every_hold
from tussle.engine.rulesets.earthdawn.positions import ABLE_TO_ACT
from tussle.engine.rulesets.earthdawn.stats import Fighter, Ruling


class Power(Action, kw_only=True):
    @classmethod
    def is_open_to(cls, actor: Fighter) -> bool:
        return actor.stats.powers is None or cls.__struct_config__.tag in actor.stats.powers

    @classmethod
    def choices(cls, ruling: Ruling, actor: Fighter) -> Iterable[Fields]:
        return super().choices(ruling, actor) if cls.is_open_to(actor) else []

    def check(self, ruling: Ruling) -> None:
        if not self.is_open_to(actor := ruling[self.actor]):
            ruling.refuse(
                f"{actor} cannot use {titled(self.do)}", Aside("it is not among their powers", actor)
            )


class GrabAndBite(Power, tag="grab_and_bite", kw_only=True):
    """A creature's special maneuver: one more Control, with no roll."""

    target: Who

    needs = ABLE_TO_ACT

    def play(self, ruling: Ruling) -> Outcome:
        self.check(ruling)
        change_control(
            ruling, ruling[self.actor], ruling[self.target], ruling.figure("grab_and_bite.control")
        )
        return SUCCESS


class Teleport(Power, tag="teleport", kw_only=True):
    """Vanish from every hold, at either end of it."""

    needs = ANY_POSITION

    def play(self, ruling: Ruling) -> Outcome:
        self.check(ruling)
        actor = ruling[self.actor]
        if not ruling.opponents(actor):
            ruling.refuse(f"Teleport needs {actor} in a hold")
        end_every_hold(ruling, actor)
        return SUCCESS

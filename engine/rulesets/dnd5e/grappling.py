"""Grapple and Shove, and the ways out of a hold."""

from typing import Annotated, Literal

from tussle.engine.api import (
    ANY_POSITION,
    FAILURE,
    FOR_THE_OTHER,
    FREE,
    OWN_STEP,
    SUCCESS,
    Aimed,
    Aside,
    Figure,
    InHold,
    InPosition,
    InvalidError,
    Meta,
    Outcome,
)
from tussle.engine.rulesets.d20.abilities import modifier
from tussle.engine.rulesets.d20.sizes import sizes_larger
from tussle.engine.rulesets.dnd5e import holds
from tussle.engine.rulesets.dnd5e.advantage import WithAdvantage, WithDisadvantage, warn_of_other_rolls
from tussle.engine.rulesets.dnd5e.checks import SAVES, SKILLS, best, check, makes_save, wins_contest
from tussle.engine.rulesets.dnd5e.conditions import (
    GRAPPLED,
    PRONE,
    fails_saves,
    is_incapacitated,
    refuse_if_immune,
    shrugs_off,
)
from tussle.engine.rulesets.dnd5e.moving import InReachOf, push
from tussle.engine.rulesets.dnd5e.stats import Difficulty, Fighter, Hold, Power, Ruling


class Strike(Aimed, kw_only=True):
    """Grapple and Shove are decided alike."""

    willing: Annotated[bool, FOR_THE_OTHER, Meta(description="The target chooses not to resist.")] = False
    advantage: WithAdvantage[Literal["save", "check", "opponent"]] = []
    disadvantage: WithDisadvantage[Literal["save", "check", "opponent"]] = []

    roll_names = ("save", "check", "opponent")

    def refuse_if_futile(self, ruling: Ruling, target: Fighter, condition: str) -> None:
        """That someone hidden is immune is found out only by trying."""
        if not target.hidden:
            refuse_if_immune(ruling, target, condition)

    def overpowers(self, ruling: Ruling, actor: Fighter, target: Fighter) -> bool:
        most = ruling.figure(f"{self.do}.sizes_larger")
        if sizes_larger(target.stats.size, actor.stats.size) > most:
            by = {0: "", 1: "more than one size "}.get(most, f"more than {most} sizes ")
            ruling.refuse(f"{target} is {by}larger than {actor}")
        if ruling.options.edition == 2024:
            return self.yields(ruling, target, fails_saves(target)) or not self.saves(ruling, actor, target)
        return self.yields(ruling, target, is_incapacitated(target)) or wins_contest(
            ruling, self, actor, best(actor, ["athletics"]), target, best(target, SKILLS)
        )

    def yields(self, ruling: Ruling, target: Fighter, helpless: bool) -> bool:
        if self.willing or helpless:
            ruling.say(f"{target} does not resist.")
        return self.willing or helpless

    def saves(self, ruling: Ruling, actor: Fighter, target: Fighter) -> bool:
        dc, stats = holds.unarmed_dc(ruling, actor, self.do), actor.stats
        terms = f"Strength {modifier(stats.strength):+}, Proficiency Bonus {stats.proficiency:+}"
        base = ruling.figure(f"{self.do}.dc_base")
        ruling.say(f"{target} must save.", Aside(f"The DC is {dc} ({base}, {terms}).", actor))
        return makes_save(ruling, self, target, Figure("DC", dc, of=actor))


class Grapple(Strike, tag="grapple", kw_only=True):
    """Seize a creature at most one size larger, with a free hand, or with a power that has its own DC."""

    escape_dc: Annotated[
        Difficulty | None, OWN_STEP, Meta(description="A power's printed DC. It then needs no hand.")
    ] = None
    restrains: Annotated[bool, OWN_STEP, Meta(description="The target is Restrained while it is held.")] = (
        False
    )
    save_dc: Annotated[
        Difficulty | None, OWN_STEP, Meta(description="To avoid the power, if that is not its escape DC.")
    ] = None
    save_with: Annotated[
        Literal["strength", "dexterity"] | None, OWN_STEP, Meta(description="If the power leaves no choice.")
    ] = None
    unarmed: Annotated[bool, Meta(description="With a hand, though the actor has a power.")] = False

    needs = (InPosition([FREE], "{of} not yet held by {against}", of="target", against="actor"),)

    def play(self, ruling: Ruling) -> Outcome:
        actor, target = ruling[self.actor], ruling[self.target]
        self.refuse_if_futile(ruling, target, GRAPPLED)
        power = self.power_of(actor)
        caught = self.by_power(ruling, actor, target, power) if power else self.by_hand(ruling, actor, target)
        if not caught or shrugs_off(ruling, target, GRAPPLED):
            return FAILURE
        self.take_hold(ruling, actor, target)
        return SUCCESS

    def power_of(self, actor: Fighter) -> Power | None:
        """The one that the command describes, or else the actor's own, under the terms that are given."""
        if self.unarmed and self.escape_dc:
            raise InvalidError("An unarmed grapple has no printed escape_dc. Leave one out.", field="unarmed")
        power = Power(escape_dc=self.escape_dc) if self.escape_dc else actor.stats.power
        if power is None or self.unarmed:
            return None
        return Power(
            escape_dc=power.escape_dc,
            restrains=self.restrains or power.restrains,
            largest=power.largest,
            save_dc=self.save_dc or power.save_dc,
            save_with=self.save_with or power.save_with,
        )

    def by_hand(self, ruling: Ruling, actor: Fighter, target: Fighter) -> bool:
        if self.save_dc or self.save_with:
            raise InvalidError(
                "escape_dc is missing: a power with its own save needs one.", field="escape_dc"
            )
        if (
            sum(holds.hold_of(actor, each).by_hand for each in holds.held_by(ruling, actor))
            >= actor.stats.hands
        ):
            ruling.refuse(f"{actor} has no hand free")
        return self.overpowers(ruling, actor, target)

    def by_power(self, ruling: Ruling, actor: Fighter, target: Fighter, power: Power) -> bool:
        if power.largest and sizes_larger(target.stats.size, power.largest) > 0:
            ruling.refuse(f"{target} is too large for the power of {actor}")
        saves = [f"{power.save_with}_save"] if power.save_with else SAVES
        return self.yields(ruling, target, fails_saves(target)) or not makes_save(
            ruling, self, target, Figure("DC", power.save_dc or power.escape_dc, of=actor), saves
        )

    def take_hold(self, ruling: Ruling, actor: Fighter, target: Fighter) -> None:
        if power := self.power_of(actor):
            hold = Hold(escape_dc=power.escape_dc, restrains=power.restrains, by_hand=False)
        else:
            hold = Hold(escape_dc=holds.escape_dc_of(ruling, actor, printed=None), restrains=self.restrains)
        holds.take_hold(ruling, actor, target, hold)


class Shove(Strike, tag="shove", kw_only=True):
    """Knock down a creature at most one size larger, or push it 5 feet and out of reach."""

    effect: Literal["prone", "push"] = "prone"
    in_reach_of: InReachOf = []

    needs = ANY_POSITION

    def play(self, ruling: Ruling) -> Outcome:
        actor, target = ruling[self.actor], ruling[self.target]
        if self.effect == "prone":
            self.refuse_if_futile(ruling, target, PRONE)
        if not self.overpowers(ruling, actor, target):
            return FAILURE
        if self.effect == "push":
            self.push(ruling, actor, target)
        elif shrugs_off(ruling, target, PRONE):
            return FAILURE
        else:
            ruling.impose(target, PRONE)
        return SUCCESS

    def push(self, ruling: Ruling, actor: Fighter, target: Fighter) -> None:
        push(ruling, target, ruling.figure("shove.feet"), self.in_reach_of)


class Escape(InHold, tag="escape", kw_only=True):
    """Break one grappler's hold, with Athletics or Acrobatics."""

    advantage: WithAdvantage[Literal["check", "opponent"]] = []
    disadvantage: WithDisadvantage[Literal["check", "opponent"]] = []

    needs = (
        InPosition([GRAPPLED], "{of} to be Grappled"),
        InPosition([GRAPPLED], "{of} held by {against}", against="target"),
    )
    roll_names = ("check", "opponent")

    @classmethod
    def likely_targets(cls, ruling: Ruling, actor: Fighter) -> list[Fighter]:
        return holds.grapplers_of(ruling, actor)

    def play(self, ruling: Ruling) -> Outcome:
        actor, grappler = ruling[self.actor], ruling[self.target]
        skill, dc = best(actor, SKILLS), self.escape_dc(ruling, grappler, actor)
        if dc is None:
            escapes = wins_contest(ruling, self, actor, skill, grappler, best(grappler, ["athletics"]))
        else:
            warn_of_other_rolls(ruling, self, "check")
            escapes = check(ruling, self, "check", actor, skill, Figure("escape DC", dc, of=grappler)).reached
        if escapes:
            holds.end_hold(ruling, grappler, actor)
        return SUCCESS if escapes else FAILURE

    def escape_dc(self, ruling: Ruling, grappler: Fighter, held: Fighter) -> int | None:
        return holds.hold_of(grappler, held).escape_dc


class Release(InHold, tag="release", kw_only=True):
    """Let go, which takes no action."""

    needs = (InPosition([GRAPPLED], "{of} held by {against}", of="target", against="actor"),)
    out_of_turn = True

    @classmethod
    def likely_targets(cls, ruling: Ruling, actor: Fighter) -> list[Fighter]:
        return holds.held_by(ruling, actor)

    def play(self, ruling: Ruling) -> Outcome:
        holds.end_hold(ruling, ruling[self.actor], ruling[self.target])
        return SUCCESS

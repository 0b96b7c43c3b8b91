"""What is tracked for a creature, and the options."""

from typing import Annotated, Literal

from tussle.engine import api
from tussle.engine.api import BOOKKEEPING, DERIVED, OPEN, Meta, Struct, TurnOrder
from tussle.engine.rulesets.d20.third_edition import sheet as shared
from tussle.engine.rulesets.pathfinder1.stats import Stats

TIED_UP, STUNNED, INVISIBLE = "tied_up", "stunned", "invisible"


class Help(Struct, frozen=True):
    """An Aid Another that has not been used yet."""

    helper: str
    against: str
    given_in: int


class Binder(Struct, frozen=True):
    """Whoever tied the ropes, as they were then. They may have left the fight since."""

    id: str = ""
    hidden: bool = False
    cmb: int = 0


class Sheet(shared.Sheet, kw_only=True):
    cmd: Annotated[int, DERIVED] = 0
    cmd_grapple: Annotated[int, DERIVED] = 0
    escape_dc: Annotated[int | None, DERIVED] = None
    """Of their ropes. Null too while the binder is hidden."""
    cut_open: Annotated[int | None, OPEN] = None
    """The damage that must be healed before it can swallow again."""
    helped: Annotated[list[Help], BOOKKEEPING] = []
    binder: Annotated[Binder | None, BOOKKEEPING] = None


class Options(shared.Options, kw_only=True):
    escape_with: Annotated[
        Literal["cmb", "cmb_grapple"],
        Meta(description="With cmb_grapple, the grapple feats help an escape. A grab's +4 never does."),
    ] = "cmb"


Fighter = api.Fighter[Stats, Sheet]
Ruling = api.Ruling[Stats, Sheet, Options, TurnOrder]

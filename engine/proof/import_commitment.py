"""The event with which an imported encounter goes on."""

from msgspec.structs import replace

from tussle.engine.dice.fair import FairDice
from tussle.events.sealing import Draft


def commitment_on_import(dice: FairDice) -> Draft:
    fact = dice.commitment().fact
    return Draft(replace(fact, line=f"The encounter was imported from a file. {fact.line}"))

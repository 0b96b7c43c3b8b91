"""What is tracked for a creature is all shared. These name it with this game's stats."""

from tussle.engine import api
from tussle.engine.rulesets.d20.third_edition.sheet import Options, Sheet
from tussle.engine.rulesets.dnd35.stats import Stats

Fighter = api.Fighter[Stats, Sheet]
Ruling = api.Ruling[Stats, Sheet, Options, api.TurnOrder]

"""HiBRiD, where a grapple is scored like tennis: deuce, advantage, game."""

from tussle.engine.rulesets.hibrid.game import Hibrid
from tussle.engine.rulesets.hibrid.version_1 import Version1

RULESET = Hibrid(earlier=[Version1()])

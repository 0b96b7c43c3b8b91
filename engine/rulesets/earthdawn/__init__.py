"""Earthdawn 4th edition, with grappling by Control successes."""

from tussle.engine.rulesets.earthdawn.game import Earthdawn
from tussle.engine.rulesets.earthdawn.version_1 import Version1

RULESET = Earthdawn(earlier=[Version1()])

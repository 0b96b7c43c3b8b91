"""Naruto World: an attacker, a defender and grapple jutsu, played by post."""

from tussle.engine.rulesets.naruto_world.game import NarutoWorld
from tussle.engine.rulesets.naruto_world.version_1 import Version1

RULESET = NarutoWorld(earlier=[Version1()])

"""Quintessence, where two teams push each other along a five-step track."""

from tussle.engine.rulesets.quintessence.game import Quintessence
from tussle.engine.rulesets.quintessence.version_1 import Version1

RULESET = Quintessence(earlier=[Version1()])

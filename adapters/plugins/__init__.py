"""The rulesets of other packages."""

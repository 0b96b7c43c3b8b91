"""`python tests/test_frozen.py` freezes the present version, when it is released."""

from pathlib import Path

from tussle_pf2e import RULESET

from tussle.adapters.conformance import check_frozen, freeze

FROZEN = Path(__file__).with_name("frozen")


def test_released_versions_rule_as_they_did():
    check_frozen(RULESET, FROZEN)


if __name__ == "__main__":
    freeze(RULESET, FROZEN)

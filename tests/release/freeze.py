"""`python -m tests.release.freeze GAME [SCENARIO...]` adds a game's present version to the corpus, for its release."""

import sys
from pathlib import Path

from tests.table import RULESETS
from tussle.adapters.conformance import freeze

CORPUS = Path(__file__).with_name("corpus")
FIGHTS = 20


def main(game="", *scenarios):
    if game not in RULESETS:
        sys.exit(f"Name the game to freeze: {', '.join(RULESETS)}.")
    try:
        print(freeze(RULESETS[game], CORPUS / game, scenarios=scenarios, fights=FIGHTS))
    except AssertionError as refusal:
        sys.exit(str(refusal))


if __name__ == "__main__":
    main(*sys.argv[1:])

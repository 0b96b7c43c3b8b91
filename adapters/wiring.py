"""The one place where the referee is given its rules, its clock and its randomness."""

import secrets
import sys
from datetime import UTC, datetime
from functools import cache

from tussle.adapters.plugins.loading import with_plugins
from tussle.engine.referee import Referee
from tussle.engine.rules.ruleset import Ruleset
from tussle.engine.rulesets import built_in
from tussle.events.store import Store


def installed_rulesets() -> dict[str, Ruleset]:
    """Tussle's own games and every working plug-in. A broken one is reported once, on standard error."""
    return dict(_loaded())


@cache
def _loaded() -> dict[str, Ruleset]:
    return with_plugins(built_in(), report=lambda line: print(line, file=sys.stderr))


def referee_on(store: Store) -> Referee:
    return Referee(
        store, rulesets=installed_rulesets(), clock=lambda: datetime.now(UTC), entropy=secrets.token_bytes
    )

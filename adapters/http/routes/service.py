"""What the service can say of itself."""

from typing import Literal

import msgspec

from tussle.adapters.http.metrics import MEDIA_TYPE
from tussle.adapters.http.problems import RequestError
from tussle.adapters.http.route import Answer, Call, Route, answer, document
from tussle.engine.catalog.description import RulesetInfo, describe
from tussle.engine.validation.refusals import unknown


class Health(msgspec.Struct, frozen=True):
    status: Literal["ok"]


class Rulesets(msgspec.Struct, frozen=True):
    items: list[RulesetInfo]


async def check_health(call: Call) -> Answer:
    """Whether the store answers."""
    await call.referee.store.ping()
    return answer(Health("ok"))


async def get_metrics(call: Call) -> Answer:
    """Figures for Prometheus, of all the workers together."""
    return document(call.site.metrics.report(), MEDIA_TYPE)


async def list_rulesets(call: Call) -> Answer:
    """Every game that this service referees."""
    return answer(Rulesets([describe(rules) for rules in call.referee.rulesets.values()]))


async def get_ruleset(call: Call) -> Answer:
    """A game's positions and maneuvers, with JSON Schemas of its stats, options and commands."""
    name, rulesets = call.request.path_params["name"], call.referee.rulesets
    if name not in rulesets:
        raise RequestError("not_found", unknown("ruleset", name, rulesets, field=None).message)
    return answer(describe(rulesets[name]))


ROUTES = (
    Route("GET", "/healthz", check_health, Health, access="anyone"),
    Route("GET", "/metrics", get_metrics, None, access="operator", documents=(MEDIA_TYPE,)),
    Route("GET", "/v1/rulesets", list_rulesets, Rulesets, access="any_token"),
    Route("GET", "/v1/rulesets/{name}", get_ruleset, RulesetInfo, access="any_token"),
)

"""The OpenAPI description, made from the routes and from the structs that the engine reads and writes."""

import re
from collections.abc import Mapping, Sequence
from http import HTTPStatus
from importlib.metadata import version
from inspect import getdoc
from typing import Any

import msgspec

from tussle.adapters.http.event_stream import EVENT_STREAM
from tussle.adapters.http.parameters import Parameter
from tussle.adapters.http.problems import PROBLEM_JSON, STATUS_OF, Problem
from tussle.adapters.http.route import ANY_COMMAND, Route
from tussle.engine.play.gm_commands import commands_of
from tussle.engine.revision.commands import REVISIONS
from tussle.engine.revision.disputes import DISPUTE_COMMANDS
from tussle.engine.rules.ruleset import Ruleset

Json = dict[str, Any]

_REF = "#/components/schemas/{name}"
_TEXT = {"schema": {"type": "string"}}
_ETAG = {"ETag": {"description": "The state's version, in quotes.", "schema": {"type": "string"}}}


def describe(routes: Sequence[Route], rulesets: Mapping[str, Ruleset]) -> Json:
    commands: list[type] = [kind for rules in rulesets.values() for kind in commands_of(rules).values()]
    commands = list(dict.fromkeys([*commands, *REVISIONS.values(), *DISPUTE_COMMANDS.values()]))
    bodies = [route.body.schema for route in routes if route.body and isinstance(route.body.schema, type)]
    types = [*(route.answers for route in routes), *commands, *bodies, Problem]
    references, schemas = msgspec.json.schema_components(types, ref_template=_REF)
    schema_of = dict(zip(types, references, strict=True))
    schema_of[ANY_COMMAND] = {"$ref": _REF.format(name=ANY_COMMAND)}
    schemas[ANY_COMMAND] = {"anyOf": [schema_of[kind] for kind in commands]}
    schemas["Scenario"]["properties"]["ruleset"]["enum"] = list(rulesets)
    schemas["Event"] = _flat(schemas["Event"])
    paths: dict[str, Json] = {}
    for route in routes:
        paths.setdefault(route.path, {})[route.method.lower()] = _operation(route, schema_of)
    return {
        "openapi": "3.1.0",
        "info": {
            "title": "Tussle",
            "summary": "A referee for tabletop grapples",
            "version": version("tussle"),
        },
        "paths": paths,
        "components": {
            "schemas": schemas,
            "securitySchemes": {"token": {"type": "http", "scheme": "bearer"}},
        },
    }


def _flat(event: Json) -> Json:
    """On the wire the fact's fields stand beside the envelope's."""
    fact: Json = event["properties"].pop("fact")
    event["required"].remove("fact")
    return event | fact


def _operation(route: Route, schema_of: Mapping[object, Json]) -> Json:
    success: Json = {
        "description": HTTPStatus(route.status).phrase,
        "content": {"application/json": {"schema": schema_of[route.answers]}} if route.answers else {},
    }
    success["content"] |= dict.fromkeys(route.documents, _TEXT)
    in_path = [
        {"name": name, "in": "path", "required": True, **_TEXT} for name in re.findall(r"{(\w+)}", route.path)
    ]
    if route.versioned:
        success["headers"] = _ETAG
    if route.streams:
        messages = "Each message's `id` is where to resume from, and its `data` is an Event as JSON."
        success["content"][EVENT_STREAM] = {"schema": {"type": "string", "description": messages}}
    operation: Json = {
        "operationId": route.handler.__name__,
        "description": getdoc(route.handler),
        "security": [] if route.access == "anyone" else [{"token": []}],
        "parameters": [*in_path, *map(_parameter, route.parameters)],
        "responses": {str(route.status): success, **_problems(route)},
    }
    if route.body:
        sent = route.body.schema
        content = {"application/json": {"schema": schema_of[sent]}} if route.body.is_json else {str(sent): {}}
        operation["requestBody"] = {"required": route.body.required, "content": content}
    return operation


def _parameter(parameter: Parameter) -> Json:
    schema = parameter.schema or {"type": "string", "pattern": f"^({parameter.pattern})$"}
    return {
        "name": parameter.name,
        "in": "header" if parameter.in_header else "query",
        "description": f"{parameter.description[0].upper()}{parameter.description[1:]}.",
        "required": parameter.required,
        "schema": {"type": "array", "items": schema} if parameter.repeats else schema,
    }


def _problems(route: Route) -> Json:
    codes = ["malformed", "too_slow", "invalid", "head_too_large", "internal", "unavailable"]
    if route.access != "anyone":
        codes += ["unauthorized", "forbidden", "rate_limited"]
    if route.access != "operator" and (route.streams or route.heavy):
        codes += ["too_many"]
    if route.access in ("encounter", "gm"):
        codes += ["damaged"]
    if route.streams:
        codes += ["trimmed" if route.access == "operator" else "diverged"]
    if "{" in route.path:
        codes += ["not_found"]
    if route.body:
        codes += ["illegal", "rolls_needed", "too_large", *(["stale"] if route.versioned else [])]
    return {
        str(status): {
            "description": " or ".join(f"`{code}`" for code in codes if STATUS_OF[code] == status),
            "content": {PROBLEM_JSON: {"schema": {"$ref": _REF.format(name="Problem")}}},
        }
        for status in sorted({STATUS_OF[code] for code in codes})
    }

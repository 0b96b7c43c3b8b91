"""What every method of an encounter is built on: its id, its link, and sending a command."""

import uuid
from collections.abc import Mapping
from typing import Any
from urllib.parse import quote

import msgspec

from tussle.adapters.client.link import Call, Direct, Link, Query, answer
from tussle.adapters.discovery.links import Links
from tussle.engine.encounter.tokens import Tokens
from tussle.engine.validation.checking import as_json
from tussle.projections.result import StepResult

ENCOUNTERS = "/v1/encounters"


class Created(msgspec.Struct):
    id: str
    tokens: Tokens
    links: Links | None = None


def whole_command(command: str | Mapping[str, Any], parameters: Mapping[str, Any]) -> dict[str, Any]:
    return as_json({**({"do": command} if isinstance(command, str) else command), **parameters}, "command")


class Handle:
    def __init__(
        self, link: Link, encounter_id: str, tokens: Tokens | None = None, links: Links | None = None
    ) -> None:
        self._link = link
        self.id = encounter_id
        self.tokens = tokens
        """Only on the handle that `create`, `fork` or `import_` returned: the service keeps just their hashes."""
        self.links = links
        """The table's address for each of those tokens, if there is a service."""

    async def do(
        self,
        command: str | Mapping[str, Any],
        /,
        *,
        idempotency_key: str | None = None,
        if_version: int | None = None,
        **parameters: Any,
    ) -> StepResult:
        """Have a command ruled on: a whole one, or its name and parameters. Raises RefusalError."""
        body = whole_command(command, parameters)
        key = quote(idempotency_key or uuid.uuid4().hex, errors="backslashreplace")
        headers = {"Idempotency-Key": key} | ({} if if_version is None else {"If-Match": f'"{if_version}"'})
        call = self._call(
            "/commands",
            lambda referee: referee.submit(self.id, body, key=key, expected_version=if_version),
            body=body,
            headers=headers,
        )
        return await answer(self._link, StepResult, call)

    def _call(self, route: str, direct: Direct, query: Query | None = None, **request: Any) -> Call:
        return Call(f"{ENCOUNTERS}/{self.id}{route}", direct, query or {}, encounter=self.id, **request)

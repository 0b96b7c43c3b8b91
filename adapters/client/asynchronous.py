"""The client. A method is written here once, and `synchronous` lists it."""

import asyncio
from collections.abc import AsyncGenerator, Iterable, Mapping
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self

from tussle.adapters.client.address import find_address
from tussle.adapters.client.encounter import AsyncEncounter
from tussle.adapters.client.errors import ClientError
from tussle.adapters.client.handle import ENCOUNTERS, Created
from tussle.adapters.client.link import Call, Heard, Items, Link, Query, answer, every_page, type_names
from tussle.adapters.formats.scenario import load_scenario
from tussle.engine.catalog.description import RulesetInfo, describe
from tussle.engine.encounter.aggregate import ENCOUNTER_ID
from tussle.engine.referee import Referee
from tussle.engine.referee.queries import Listing
from tussle.engine.validation.checking import as_json
from tussle.engine.validation.refusals import UnknownEncounterError, unknown
from tussle.projections.page import Page

if TYPE_CHECKING:
    from tussle.adapters.formats.roster import Roster

_LISTINGS_A_PAGE = 50


class AsyncClient:
    """With no arguments, it talks to TUSSLE_URL with TUSSLE_TOKEN, or else to the local service."""

    _link: Link
    _own_encounter: str | None = None

    def __init__(
        self, url: str | None = None, token: str | None = None, *, data: str | PathLike[str] | None = None
    ) -> None:
        from tussle.adapters.client.http_link import HttpLink

        address = find_address(url, token, None if data is None else Path(data))
        self._link = HttpLink(address)
        self._own_encounter = address.encounter

    @classmethod
    def in_process(cls, store: str = "sqlite://") -> Self:
        """A referee with no server. The default store is in memory."""
        from tussle.adapters.client.direct_link import DirectLink

        client = cls.__new__(cls)
        client._link = DirectLink(store)
        return client

    async def create(self, scenario: Mapping[str, Any] | str | PathLike[str]) -> AsyncEncounter:
        """Set up a scenario, or the one in a file, and play its steps."""
        given = load_scenario(scenario) if isinstance(scenario, str | PathLike) else dict(scenario)
        body = as_json(given, "scenario")
        opened = await answer(
            self._link, Created, Call(ENCOUNTERS, lambda referee: referee.open(body), body=body)
        )
        return AsyncEncounter(self._link, opened.id, opened.tokens, opened.links)

    async def import_(self, export: bytes) -> AsyncEncounter:
        """Take in an exported encounter, under its own id and with new tokens."""
        call = Call("/v1/imports", lambda referee: referee.encounters.import_(export), body=export, slow=True)
        opened = await answer(self._link, Created, call)
        return AsyncEncounter(self._link, opened.id, opened.tokens, opened.links)

    async def rulesets(self) -> list[RulesetInfo]:
        """Each game that the referee knows, with JSON Schemas of its stats, options and commands."""

        async def direct(referee: Referee) -> object:
            return Items([describe(rules) for rules in referee.rulesets.values()])

        return (await answer(self._link, Items[RulesetInfo], Call("/v1/rulesets", direct))).items

    async def encounters(self, *, limit: int | None = None) -> list[Listing]:
        """The most recently created first."""
        size = max(1, min(limit or _LISTINGS_A_PAGE, _LISTINGS_A_PAGE))

        def page(after: int) -> Call:
            query = {"after": after, "limit": size}
            return Call(ENCOUNTERS, lambda referee: referee.queries.encounters(**query), query)

        return await every_page(self._link, Page[Listing], page, limit=limit)

    async def encounter(self, encounter_id: str | None = None) -> AsyncEncounter:
        """By default the one that the token belongs to, or else the latest."""
        if encounter_id is None:
            encounter_id = self._own_encounter or await self._latest()
        if not ENCOUNTER_ID.fullmatch(encounter_id):
            raise UnknownEncounterError(encounter_id)
        return AsyncEncounter(self._link, encounter_id)

    async def delete(self, encounter_id: str) -> None:
        """Remove an encounter for good, with its tokens and webhooks. For the operator."""
        if not ENCOUNTER_ID.fullmatch(encounter_id):
            raise UnknownEncounterError(encounter_id)
        call = Call(
            f"{ENCOUNTERS}/{encounter_id}",
            lambda referee: referee.encounters.delete(encounter_id),
            encounter=encounter_id,
            slow=True,
            deletes=True,
        )
        await self._link.ask(call)

    def follow(self, *, after: str = "", types: Iterable[str] = ()) -> AsyncGenerator[Heard, None]:
        """Every encounter's events, each with a cursor: from now, after a cursor, or from the oldest with "0"."""
        return self._link.follow_all(str(after), type_names(types))

    async def roster(
        self,
        data: bytes,
        ruleset: str,
        *,
        filename: str | None = None,
        answers: Mapping[str, str] | None = None,
    ) -> "Roster":
        """The combatants in a spreadsheet or stat blocks, or the questions to answer first."""
        from tussle.adapters.formats.roster import Roster, read_roster

        async def direct(referee: Referee) -> object:
            if ruleset not in referee.rulesets:
                raise unknown("ruleset", ruleset, referee.rulesets, field="ruleset")
            rules = referee.rulesets[ruleset]
            return await asyncio.to_thread(read_roster, data, rules, filename=filename, answers=answers or {})

        given = [f"{question}:{choice}" for question, choice in (answers or {}).items()]
        query: Query = {"ruleset": ruleset, "filename": filename, "answer": given}
        return await answer(self._link, Roster, Call("/v1/rosters", direct, query, body=data))

    async def close(self) -> None:
        await self._link.close()

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.close()

    async def _latest(self) -> str:
        for listing in await self.encounters(limit=1):
            return listing.id
        raise ClientError("There is no encounter yet. Start one with `tussle new FILE`.")

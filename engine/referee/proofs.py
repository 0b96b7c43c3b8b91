"""Exporting and verifying what is stored. The work can be long, so it leaves the event loop."""

import asyncio
from collections.abc import Mapping
from typing import TYPE_CHECKING

from tussle.engine.encounter.aggregate import ENCOUNTER_ID
from tussle.engine.referee.cache import EncounterCache
from tussle.engine.rules.ruleset import Ruleset
from tussle.engine.validation.refusals import UnknownEncounterError
from tussle.events.record import Record
from tussle.events.roles import GM, Role
from tussle.events.store import Store
from tussle.projections.visibility import visible_record

if TYPE_CHECKING:
    from tussle.engine.proof import Report


class Proofs:
    def __init__(self, store: Store, cache: EncounterCache, rulesets: Mapping[str, Ruleset]) -> None:
        self._store = store
        self._cache = cache
        self._rulesets = rulesets

    async def export(self, encounter_id: str, *, role: Role = GM) -> bytes:
        from tussle.engine import proof

        async with self._cache.turn(encounter_id):
            await self._cache.current(encounter_id)  # A damaged encounter must not pass for a whole one.
        records = await self._records(encounter_id)
        return await asyncio.to_thread(lambda: b"".join(proof.export_lines(records, role)))

    async def verify(self, encounter_id: str, *, role: Role = GM, head: str | None = None) -> "Report":
        """Check what is stored, as far as a role can see it."""
        from tussle.engine import proof

        records = await self._records(encounter_id)
        return await asyncio.to_thread(
            lambda: proof.verify_records(
                [visible_record(each, role) for each in records], self._rulesets, head=head
            )
        )

    async def _records(self, encounter_id: str) -> list[Record]:
        stored = await self._store.read(encounter_id) if ENCOUNTER_ID.fullmatch(encounter_id) else []
        if not stored:
            raise UnknownEncounterError(encounter_id)
        return [Record.decode(each.record) for each in stored]

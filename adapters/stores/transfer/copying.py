"""Copies every encounter from one store to another. It never overwrites, so it can be run again."""

import asyncio
from collections.abc import Callable, Mapping, Sequence
from typing import Literal
from uuid import uuid4

import msgspec

from tussle.engine.encounter.aggregate import Encounter
from tussle.events.record import NO_HASH, DamagedRecordError, Record, Stored
from tussle.events.store import Commit, Store, VersionConflictError

_PAGE = 1000
_KEY_SECONDS = 300

Result = Literal["copied", "already_there", "failed"]


class Copied(msgspec.Struct, frozen=True):
    encounter: str
    result: Result
    events: int = 0
    """How many were added."""
    problem: str | None = None


Progress = Callable[[Copied, int, int], None]
"""Told of each encounter, how many are done, and how many there are."""


async def copy_all(
    source: Store, target: Store, progress: Progress, *, refresh_private: bool
) -> list[Copied]:
    """One damaged or conflicting encounter does not stop the rest.

    With `refresh_private`, the source's tokens and webhooks replace the target's. That is right for a migration,
    but an old backup must not bring back a token that has since been replaced.
    """
    ids, done = await _oldest_first(source), []
    for encounter_id in ids:
        try:
            done.append(await _copy(encounter_id, source, target, refresh_private))
        except (DamagedRecordError, VersionConflictError) as problem:
            done.append(Copied(encounter_id, "failed", problem=str(problem)))
        progress(done[-1], len(done), len(ids))
    return done


async def _oldest_first(store: Store) -> list[str]:
    """New encounters push the pages along meanwhile, which repeats an id but skips none."""
    found: dict[str, None] = {}
    offset = 0
    while page := await store.encounters(offset, _PAGE):
        found |= dict.fromkeys(page)
        offset += len(page)
    return list(reversed(found))


async def _copy(encounter_id: str, source: Store, target: Store, refresh_private: bool) -> Copied:
    stored = await source.read(encounter_id)
    if not stored:
        return Copied(encounter_id, "already_there")  # It was deleted meanwhile, so nothing is missing.
    # Read after the events, so that it has every secret that they commit to.
    private = await source.private(encounter_id)
    await asyncio.to_thread(Encounter(encounter_id).load, stored)
    there = await target.read(encounter_id)
    if there[: len(stored)] != stored[: len(there)]:
        raise VersionConflictError(f"The target has a different history of {encounter_id}, and keeps it.")
    if not refresh_private or len(there) > len(stored):
        known = await target.private(encounter_id)
        private = {name: value for name, value in private.items() if name not in known}
    if len(there) >= len(stored):
        if private:
            await target.set_private(encounter_id, private)
        return Copied(encounter_id, "already_there")
    await target.append(_commit(encounter_id, there, stored[len(there) :], private))
    if await target.read(encounter_id, len(there), len(stored) - len(there)) != stored[len(there) :]:
        raise DamagedRecordError(
            f"Encounter {encounter_id} did not read back from the target as it was written."
        )
    return Copied(encounter_id, "copied", len(stored) - len(there))


def _commit(
    encounter_id: str, there: Sequence[Stored], new: Sequence[Stored], private: Mapping[str, str]
) -> Commit:
    return Commit(
        encounter=encounter_id,
        after=len(there),
        after_hash=Record.decode(there[-1].record).hash if there else NO_HASH,
        records=[each.record for each in new],
        head_hash=Record.decode(new[-1].record).hash,
        key=uuid4().hex,
        key_seconds=_KEY_SECONDS,
        private=private,
    )

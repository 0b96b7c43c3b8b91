"""At most one Redis to a folder, whatever was killed and when. Unix only.

Redis inherits a locked file and so holds the lock for exactly as long as it lives. Unlike a pid file,
the lock cannot be stale, be written too late, or come to name a stranger.
"""

import asyncio
import os
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress
from pathlib import Path

import psutil

from tussle.adapters.stores.errors import DataFolderError

_GRACE_SECONDS = 5
_POLL = 0.02


@asynccontextmanager
async def sole_claim(folder: Path, before_stopping: Callable[[], None] = lambda: None) -> AsyncIterator[int]:
    """Stop any Redis of this folder, and yield the locked descriptor for the next one to inherit."""
    file = folder / "redis.lock"
    claim = os.open(file, os.O_RDWR | os.O_CREAT, 0o600)
    try:
        if not _try_lock(claim):
            before_stopping()
            await _evict(file, claim)
        yield claim
    finally:
        os.close(claim)  # Unlocking would unlock it for the heir too.


async def _evict(file: Path, claim: int) -> None:
    for stop in (psutil.Process.terminate, psutil.Process.kill):  # Every write is on disk, so both are safe.
        for holder in await asyncio.to_thread(_redis_processes_holding, file):
            with suppress(psutil.Error):
                stop(holder)
                holder.resume()
        for _ in range(round(_GRACE_SECONDS / _POLL)):
            if _try_lock(claim):
                return
            await asyncio.sleep(_POLL)
    raise DataFolderError(f"A process that Tussle cannot stop holds {file}. Stop it, and try again.")


def _try_lock(claim: int) -> bool:
    import fcntl  # Not on Windows, where this module is imported but never used.

    try:
        fcntl.flock(claim, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except BlockingIOError:
        return False
    return True


def _redis_processes_holding(file: Path) -> list[psutil.Process]:
    holders = []
    for pid in psutil.pids():
        with suppress(psutil.Error):
            process = psutil.Process(pid)
            if process.name().startswith(("redis", "valkey")) and any(
                Path(opened.path) == file.resolve() for opened in process.open_files()
            ):
                holders.append(process)
    return holders

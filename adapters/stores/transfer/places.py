"""A store, named by its URL or by the data folder that keeps it."""

import re
from collections.abc import AsyncIterator, Callable
from contextlib import AbstractAsyncContextManager, AsyncExitStack, asynccontextmanager
from pathlib import Path
from urllib.parse import unquote

from filelock import FileLock, Timeout

from tussle.adapters.discovery.local_service import find_local, folder_of
from tussle.adapters.stores import StoreSetupError, open_store
from tussle.adapters.stores.data_folder import URL_FILE, folder_store
from tussle.events.store import Store

Say = Callable[[str], None]
_LOCK_FILE = "service.lock"
_LIKE_A_URL = re.compile(r"^[\w+.-]{2,}:|:[^/\\]*@")
"""One letter before a colon is a drive."""


def local_folder() -> Path:
    """The data folder of the service that the other commands find, or else the usual one."""
    local = find_local()
    return folder_of(local)


def source_at(place: str, say: Say) -> AbstractAsyncContextManager[Store]:
    """Opening a mistyped place would create an empty store there, and report success."""
    _check_form(place)
    if (file := _sqlite_file(place)) is not None and not Path(file).is_file():
        raise StoreSetupError(f"There is no SQLite file at {file}.")
    if "://" not in place and not (_folder(place) / _LOCK_FILE).exists():
        _check_is_served_from(_folder(place))
        raise StoreSetupError(f"{place} is not a Tussle data folder. Name one, or a store's URL.")
    # A Redis that may evict is the very one to copy from.
    return _store_at(place, say, partitions=None, allow_eviction=True)


def target_at(
    place: str, say: Say, partitions: int | None, allow_eviction: bool
) -> AbstractAsyncContextManager[Store]:
    _check_form(place)
    if _sqlite_file(place) in ("", ":memory:", "/:memory:"):
        raise StoreSetupError("An SQLite store in memory would keep nothing. Name a file.")
    if "://" not in place and partitions not in (None, 1):
        raise StoreSetupError("--partitions is for a target that is a Redis URL.")
    return _store_at(place, say, partitions, allow_eviction)


@asynccontextmanager
async def _store_at(
    place: str, say: Say, partitions: int | None, allow_eviction: bool
) -> AsyncIterator[Store]:
    """A folder's store is shared with its service if that is running, and otherwise run for the while."""
    async with AsyncExitStack() as stack:
        if url := place if "://" in place else _shared_url(_folder(place)):
            store = await open_store(url, partitions=partitions, allow_eviction=allow_eviction, warn=say)
            stack.push_async_callback(store.close)
        else:
            _check_is_served_from(_folder(place))
            store = await stack.enter_async_context(folder_store(_folder(place), say))
        yield store


def _shared_url(folder: Path) -> str | None:
    """A killed service leaves its URL behind, so that counts only while the folder is held."""
    try:
        url = (folder / URL_FILE).read_text("utf-8").strip()
        with FileLock(folder / _LOCK_FILE, mode=0o600, timeout=0):
            return None
    except Timeout:
        return url
    except OSError:
        return None


def _check_is_served_from(folder: Path) -> None:
    """For a folder whose own store is not running. Whatever that holds, it is not what is being played."""
    if find_local(folder):
        raise StoreSetupError(
            f"The service on {folder} was started with --redis, so its encounters are not in that folder. "
            "Give the same URL: with --redis or TUSSLE_REDIS, or to `migrate` in place of the folder."
        )


def _check_form(place: str) -> None:
    """A mistyped URL must neither become a folder nor be quoted back with its password."""
    if "://" not in place and (
        not place.strip() or (_LIKE_A_URL.search(place) and not _folder(place).is_dir())
    ):
        raise StoreSetupError("A place is a data folder, or a URL such as redis://localhost:6379/0.")


def _sqlite_file(place: str) -> str | None:
    found = re.fullmatch(r"\s*sqlite://(?:/(?=[a-z]:[/\\]))?(.*?)\s*", place, re.IGNORECASE | re.DOTALL)
    return unquote(found[1], errors="surrogateescape") if found else None


def _folder(place: str) -> Path:
    try:
        return Path(place).expanduser()
    except RuntimeError:
        raise StoreSetupError(f"{place} names a home folder that does not exist.") from None

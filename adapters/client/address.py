"""Which service to talk to, and with which token."""

import os
import re
from pathlib import Path
from typing import NamedTuple

from tussle.adapters.client.errors import UnauthorizedError, UnavailableError

# The operator's token is free text, so a dot alone does not make an encounter's.
_ENCOUNTER_TOKEN = re.compile(r"([a-z0-9]{16})\.[\w-]{32,}")


class Address(NamedTuple):
    url: str
    token: str

    @property
    def encounter(self) -> str | None:
        """The one that the token belongs to, unless it is the operator's."""
        named = _ENCOUNTER_TOKEN.fullmatch(self.token)
        return named[1] if named else None


def find_address(url: str | None, token: str | None, data: Path | None) -> Address:
    """What is given, else the environment's, else the local service's."""
    url = (url or os.environ.get("TUSSLE_URL", "")).strip().rstrip("/")
    token = (token or os.environ.get("TUSSLE_TOKEN", "")).strip()
    if url and "://" not in url:
        url = f"http://{url}"
    if url and token:
        return Address(url, token)

    from tussle.adapters.discovery.local_service import find_local

    local = find_local(data)
    # The local token opens every local encounter, so it goes nowhere else.
    if local and url in ("", local.url.rstrip("/")):
        return Address(local.url.rstrip("/"), token or local.token)
    if url:
        raise UnauthorizedError(f"{url} needs a token. Give one, or set TUSSLE_TOKEN.")
    raise UnavailableError("No service is running here. Start one with `tussle serve`, or set TUSSLE_URL.")

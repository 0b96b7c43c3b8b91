"""The operator's token: given in the environment, or made once and kept in the data folder."""

import os
import re
import secrets
from pathlib import Path

from filelock import FileLock

from tussle.adapters.discovery.local_service import write_for_owner

TOKEN_FILE = "operator-token"


class TokenError(Exception):
    pass


def token_from_environment() -> str | None:
    token = os.environ.get("TUSSLE_ADMIN_TOKEN", "").strip()
    return _checked(token, "TUSSLE_ADMIN_TOKEN") if token else None


def token_kept_in(data: Path) -> str:
    file = data / TOKEN_FILE
    try:
        data.mkdir(mode=0o700, parents=True, exist_ok=True)
        # Services on one Redis may share a folder, and start together.
        with FileLock(data / "operator-token.lock", mode=0o600, timeout=10):
            token = file.read_bytes().decode("utf-8-sig", "replace").strip() if file.exists() else ""
            if not token:
                token = secrets.token_hex(24)
                write_for_owner(file, f"{token}\n".encode())
    except OSError as error:
        raise TokenError(f"Cannot keep the operator's token in {data}: {error}") from error
    return _checked(token, str(file))


def _checked(token: str, source: str) -> str:
    if not re.fullmatch(r"[!-~]{1,1000}", token):
        raise TokenError(
            f"The token in {source} cannot be sent in a header. "
            "Use up to 1,000 ASCII letters, digits and marks, with no spaces."
        )
    return token

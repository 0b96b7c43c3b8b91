"""Links that open the table signed in. The token is in the part that a browser never sends."""

from urllib.parse import quote

import msgspec


class Links(msgspec.Struct, frozen=True):
    """The table's address for each role."""

    gm: str
    spectator: str
    players: dict[str, str]


class NewToken(msgspec.Struct, frozen=True):
    role: str
    token: str
    link: str


def table_link(base_url: str, token: str, encounter: str | None = None) -> str:
    """Only the operator's token needs to be told which encounter."""
    return f"{base_url}/#token={quote(token, safe='')}" + (f"&encounter={encounter}" if encounter else "")

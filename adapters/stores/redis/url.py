"""What a Redis URL names: one server, a Sentinel service or a Cluster."""

from typing import Any, NamedTuple
from urllib.parse import unquote, urlsplit

from redis.asyncio import ConnectionPool
from redis.asyncio.connection import parse_url
from redis.asyncio.retry import Retry
from redis.backoff import NoBackoff
from redis.exceptions import RedisError

from tussle.adapters.stores.errors import StoreSetupError

Address = tuple[str, int]

_SCHEMES = {
    "unix",
    *(f"{base}{kind}" for base in ("redis", "rediss") for kind in ("", "+sentinel", "+cluster")),
}
_EXAMPLES = {
    "": "redis://:password@host:6379/0 or unix:///path",
    "sentinel": "redis+sentinel://:password@host:26379,host:26379/service/0",
    "cluster": "redis+cluster://:password@host:6379,host:6379 (a Cluster has only database 0)",
}


class RedisUrl(NamedTuple):
    kind: str
    """Empty for a plain URL, or else `sentinel` or `cluster`."""
    addresses: list[Address]
    """None for a socket."""
    options: dict[str, Any]
    """For redis-py's connections."""
    service: str
    sentinel_password: str | None

    @property
    def place(self) -> str:
        """Safe to print."""
        hosts = ",".join(f"{host}:{port}" for host, port in self.addresses) or self.options["path"]
        return f"{hosts}/{self.service}" if self.service else hosts


def is_redis_url(url: str) -> bool:
    scheme, separator, _ = url.strip().partition("://")
    return bool(separator) and scheme.lower() in _SCHEMES


def read_url(url: str) -> RedisUrl:
    scheme, _, rest = url.strip().partition("://")
    base, _, kind = scheme.lower().partition("+")
    try:
        return _read(base, kind, rest)
    except (ValueError, TypeError, RedisError):
        raise StoreSetupError(
            f"The Redis URL cannot be read. It should look like {_EXAMPLES[kind]}, "
            "with any / ? # or @ in the password percent-encoded, and only options that redis-py knows."
        ) from None  # The cause can quote a piece of the password.


def _read(base: str, kind: str, rest: str) -> RedisUrl:
    if base == "unix":
        options = _options(f"unix://{rest}")
        if "path" not in options or urlsplit(f"//{rest}").hostname:
            raise ValueError
        return RedisUrl("", [], options, "", None)

    location, _, query = rest.partition("?")
    authority, _, path = location.partition("/")
    user, at, hosts = authority.rpartition("@")
    service, _, database = path.strip("/").partition("/") if kind == "sentinel" else ("", "", path.strip("/"))
    if (database and not database.isdecimal()) or "#" in rest or ("@" in rest and not at):
        raise ValueError
    options = _options(
        f"{base}://{user}{at}host/{database}?{query}", also="sentinel_password" if service else ""
    )
    if (kind == "sentinel" and not service) or (kind == "cluster" and options.get("db")) or "@" in path:
        raise ValueError
    if "," in hosts and not kind:
        raise ValueError
    addresses = [_address(host, 26379 if service else 6379) for host in hosts.split(",")]
    return RedisUrl(kind, addresses, options, unquote(service), options.pop("sentinel_password", None))


def _address(text: str, usual_port: int) -> Address:
    parts = urlsplit(f"//{text.strip()}")
    return unquote(parts.hostname or "localhost"), parts.port or usual_port


def _options(url: str, also: str = "") -> dict[str, Any]:
    options: dict[str, Any] = dict(parse_url(url))
    # Whatever the URL says, replies have one shape, and time-outs and retries are the link's.
    options.pop("timeout", None)
    options.pop("legacy_responses", None)
    options |= {
        "protocol": 2,
        "decode_responses": False,
        "encoding": "utf-8",
        "socket_timeout": None,
        "socket_connect_timeout": None,
        "retry": Retry(NoBackoff(), 0),
    }
    pool = ConnectionPool(**{name: value for name, value in options.items() if name != also})
    pool.connection_class(**pool.connection_kwargs)  # Refuses unknown options, and connects to nothing.
    return options

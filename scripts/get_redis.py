"""Make sure that there is a Redis program: the one on the PATH, or else one installed now."""

import sys
from pathlib import Path

from scripts.installing import ensure, from_conda_forge, from_homebrew, from_system
from tussle.adapters.stores.redis.program import find_redis_program

NO_REDIS = """\
Could not get Redis. Install Redis 7 or newer (or Valkey) so that redis-server is on the PATH,
or install micromamba, and run this again. To play without Redis, on SQLite: .venv/bin/tussle serve"""


def main() -> None:
    prefix = Path(sys.prefix, "redis")
    link = ["ln", "-sf", str(prefix / "bin/redis-server"), str(Path(sys.prefix, "bin"))]
    ways = [
        *from_homebrew("redis"),
        *from_system("redis", {"apt-get": "redis-server", "pacman": "valkey"}),
        *from_conda_forge("redis-server", prefix, link),
    ]
    ensure("Redis 7 or newer", find_redis_program, ways, NO_REDIS)


if __name__ == "__main__":
    main()

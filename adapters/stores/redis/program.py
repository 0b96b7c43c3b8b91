"""Find a Redis that Tussle can run."""

import re
import shutil
import subprocess
import sysconfig

OLDEST_MAJOR_VERSION = 7


def find_redis_program() -> str | None:
    """A recent enough redis-server or valkey-server, on the PATH or in this Python's environment."""
    for place in (None, sysconfig.get_path("scripts")):
        for name in ("redis-server", "valkey-server"):
            program = shutil.which(name, path=place)
            if program and _major_version(program) >= OLDEST_MAJOR_VERSION:
                return program
    return None


def _major_version(program: str) -> int:
    try:
        answer = subprocess.run([program, "--version"], capture_output=True, check=True, timeout=10)
    except (OSError, subprocess.SubprocessError):
        return 0
    found = re.search(rb"v=(\d+)", answer.stdout)
    return int(found[1]) if found else 0

"""Mends an append-only file that ends in the middle of a ruling.

Redis drops such a ruling from memory, but can leave its first commands in the file, in an open transaction.
Later writes then close that transaction, and the start after next plays half a ruling.
"""

import mmap
import os
from pathlib import Path

# Nothing that Tussle stores has a bare line break, so these can only be commands.
_BEGIN = b"*1\r\n$5\r\nMULTI\r\n"
_END = b"*1\r\n$4\r\nEXEC\r\n"


def cut_torn_tail(folder: Path) -> bool:
    """Whether there was one. No Redis may be running on the folder."""
    files = sorted(folder.glob("appendonlydir/*.incr.aof"), key=_number)
    if not files or not files[-1].stat().st_size:
        return False
    with files[-1].open("r+b") as file:
        with mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ) as content:
            begin = content.rfind(_BEGIN)
            if begin < 0 or content.find(_END, begin) >= 0:
                return False
        file.truncate(begin)
        os.fsync(file.fileno())
    return True


def _number(file: Path) -> int:
    digits = file.name.split(".")[-3]
    return int(digits) if digits.isdecimal() else -1

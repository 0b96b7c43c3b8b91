"""The service's log: a line for each entry, as text or JSON, on standard error."""

import json
import logging
import os
import re
import threading
import time
import traceback
from collections import deque
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from typing import Literal, NamedTuple

from tussle.adapters.plain_text import inert

LogFormat = Literal["text", "json"]
LEVELS = ("debug", "info", "warning", "error")
MOST_WAITING_LINES = 10_000
_PAUSE_SECONDS = 0.05
_WHOLE_WRITE = 4096
"""A pipe keeps a write of this size in one piece, so workers' lines do not mix."""
_BARE = re.compile(r"[\w./:{}-]+", re.ASCII)


class _Entry(NamedTuple):
    at: float
    level: str
    logger: str
    message: str
    fields: Mapping[str, object]
    trace: list[str]


class Log(logging.Handler):
    """A thread does the writing, so that a slow or unread standard error never holds up a ruling."""

    def __init__(self, log_format: LogFormat) -> None:
        super().__init__()
        self._line = _as_json if log_format == "json" else _as_text
        self._waiting: deque[_Entry] = deque()
        self._dropped = 0
        self._closing = threading.Event()
        self._writer = threading.Thread(target=self._write_until_closed, name="log", daemon=True)
        self._writer.start()

    def emit(self, record: logging.LogRecord) -> None:
        message = record.getMessage()
        if record.name == "asyncio":
            message = message.partition("\n")[0]  # The rest quotes the values at hand.
        error = record.exc_info[1] if record.exc_info else None
        fields = getattr(record, "fields", {})
        self._add(
            _Entry(record.created, record.levelname.lower(), record.name, message, fields, _trace(error))
        )

    def close(self) -> None:
        self._closing.set()
        self._writer.join(timeout=1)
        super().close()

    def _add(self, entry: _Entry) -> None:
        if len(self._waiting) < MOST_WAITING_LINES:
            self._waiting.append(entry)
        else:
            self._dropped += 1

    def _write_until_closed(self) -> None:
        while not self._closing.wait(_PAUSE_SECONDS):
            self._write_waiting()
        self._write_waiting()

    def _write_waiting(self) -> None:
        entries = [self._waiting.popleft() for _ in range(len(self._waiting))]
        if dropped := self._dropped:
            self._dropped -= dropped
            message = f"{dropped} lines were dropped, since standard error was not being read"
            entries.append(_Entry(time.time(), "warning", __name__, message, {}, []))
        piece = b""
        for entry in entries:
            line = f"{self._line(entry)}\n".encode()
            if len(piece) + len(line) > _WHOLE_WRITE:
                _write(piece)
                piece = b""
            piece += line
        _write(piece)


@contextmanager
def logging_as(log_format: LogFormat, level: str) -> Iterator[None]:
    """Libraries are heard only from warnings up: below that they tell the URLs that they call."""
    log, root, ours = Log(log_format), logging.getLogger(), logging.getLogger("tussle")
    before = root.level, ours.level
    ours.setLevel(level.upper())
    root.setLevel(max(ours.level, logging.WARNING))
    root.addHandler(log)
    try:
        yield
    finally:
        root.removeHandler(log)
        root.setLevel(before[0])
        ours.setLevel(before[1])
        log.close()


def _write(piece: bytes) -> None:
    # Past sys.stderr's buffer, whose lock a blocked thread would still hold at exit.
    with suppress(OSError):
        while piece:
            piece = piece[os.write(2, piece) :]


def _trace(error: BaseException | None, depth: int = 0) -> list[str]:
    """Without the exceptions' own messages, which can quote a hidden stat or a secret."""
    if error is None or depth > 5:
        return []
    inner = error.exceptions[0] if isinstance(error, BaseExceptionGroup) else error.__cause__
    frames = "".join(traceback.format_tb(error.__traceback__)).splitlines()
    return [*_trace(inner, depth + 1), "Traceback (most recent call last):", *frames, type(error).__name__]


def _time(entry: _Entry) -> str:
    return f"{time.strftime('%Y-%m-%dT%H:%M:%S', time.gmtime(entry.at))}.{int(entry.at % 1 * 1000):03}Z"


def _as_json(entry: _Entry) -> str:
    line = {"time": _time(entry), "level": entry.level, "logger": entry.logger, "pid": os.getpid()}
    trace = {"traceback": "\n".join(entry.trace)} if entry.trace else {}
    return json.dumps({**line, "message": entry.message, **entry.fields, **trace})


def _as_text(entry: _Entry) -> str:
    fields = "".join(f" {name}={_word(value)}" for name, value in entry.fields.items())
    trace = "".join(f"\n  | {inert(line)}" for line in entry.trace)
    return f"{_time(entry)} {entry.level} {inert(entry.message)}{fields}{trace}"


def _word(value: object) -> str:
    text = str(value)
    return text if _BARE.fullmatch(text) else inert(json.dumps(text, ensure_ascii=False))

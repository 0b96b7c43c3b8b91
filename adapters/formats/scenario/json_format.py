"""JSON, in which a repeated key is a mistake."""

import json
import re
from collections.abc import Iterator
from typing import Any

from tussle.adapters.formats.scenario.document import (
    MOST_DEPTH,
    TOO_DEEP,
    TOO_LARGE,
    KeyPath,
    Place,
    ReadingError,
    plain,
    repeated,
)

_TOKEN = re.compile(r'(?P<key>"(?:[^"\\]|\\.)*+")(?=\s*+:)|"(?:[^"\\]|\\.)*+"|[\[\]{},\n]|[^\s\[\]{},:"]+')


class _RepeatedKeyError(Exception):
    pass


def parse(text: str) -> Any:
    try:
        return plain(json.loads(text, object_pairs_hook=_map))
    except _RepeatedKeyError:
        raise _first_repeat(text) from None
    except json.JSONDecodeError as error:
        raise ReadingError(f"This is not JSON: {error.msg} (column {error.colno}).", error.lineno) from None
    except RecursionError:
        raise ReadingError(TOO_DEEP) from None
    except ReadingError:
        raise
    except ValueError:
        raise ReadingError(TOO_LARGE) from None


def places(text: str) -> Iterator[Place]:
    path: list[str | int] = []
    line = 1
    for match in _TOKEN.finditer(text):
        token = match[0]
        if token == "\n":
            line += 1
        elif match["key"]:
            path[-1] = json.loads(token)
            yield tuple(path), line
        elif token in "]}":
            path.pop()
        elif token == ",":
            path[-1] = path[-1] + 1 if isinstance(path[-1], int) else ""
        else:
            if path and isinstance(path[-1], int):
                yield tuple(path), line
            if token in "[{":
                path.append(0 if token == "[" else "")


def _map(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    found = dict(pairs)
    if len(found) < len(pairs):
        raise _RepeatedKeyError
    return found


def _first_repeat(text: str) -> ReadingError:
    seen: set[KeyPath] = set()
    for path, line in places(text):
        if len(path) > MOST_DEPTH:
            return ReadingError(TOO_DEEP, line)
        if path in seen:
            return repeated(path[-1], line)
        seen.add(path)
    return ReadingError("A key is repeated.")

"""TOML, whose parser knows lines only for its own errors."""

import re
import tomllib
from collections import Counter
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
)

# tomllib takes quadratic time over one long dotted key.
_LONG_KEY = re.compile(
    rf"""(?:\.[ \t]*+(?:[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')[ \t]*+){{{MOST_DEPTH}}}"""
)
_FAULT = re.compile(r"(.*) \(at (?:line (\d+), column \d+|end of document)\)", re.DOTALL)
_REPEAT = re.compile(r"Cannot overwrite|Cannot declare|Duplicate")
_STATEMENT = re.compile(r"\s*+(?:(?P<brackets>\[\[?)\s*+(?P<table>[\w.-]++)\s*+\]|(?P<key>[\w.-]++)\s*+=)")


def parse(text: str) -> Any:
    if long_key := _LONG_KEY.search(text):
        raise ReadingError(TOO_DEEP, text.count("\n", 0, long_key.start()) + 1)
    try:
        document = tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        fault = _FAULT.fullmatch(str(error))
        problem, line = fault.groups() if fault else (str(error), None)
        what = "A key is repeated" if _REPEAT.match(problem) else "This is not TOML"
        raise ReadingError(f"{what}: {problem}.", int(line or text.rstrip().count("\n") + 1)) from None
    except RecursionError:
        raise ReadingError(TOO_DEEP) from None
    except ValueError:
        raise ReadingError(TOO_LARGE) from None
    return plain(document)


def places(text: str) -> Iterator[Place]:
    """Those of table headers and bare keys. What is inside a value takes the line of its key."""
    entries: Counter[KeyPath] = Counter()
    table: KeyPath = ()
    for line, words in enumerate(text.split("\n"), 1):
        if not (statement := _STATEMENT.match(words)):
            continue
        if statement["key"]:
            yield (*table, *statement["key"].split(".")), line
            continue
        *outer, name = statement["table"].split(".")
        table = ()
        for part in outer:
            table = (*table, part)
            table += (entries[table] - 1,) if table in entries else ()
        table = (*table, name)
        if statement["brackets"] == "[[":
            entries[table] += 1
            table += (entries[table] - 1,)
        yield table, line

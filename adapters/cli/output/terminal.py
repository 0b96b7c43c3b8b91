"""All output passes through here, so that users' text stays text."""

import json
import sys
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, TextIO

from tussle.adapters.plain_text import inert

if TYPE_CHECKING:
    from rich.console import Console

Cell = str | Sequence[str]
"""One line, or several."""


def say(text: str = "", *, indent: int = 0, style: str = "", stream: TextIO | None = None) -> None:
    """One line. It is wrapped only for a terminal, so that a pipe gets it whole."""
    stream = stream or sys.stdout
    words = inert(text).lstrip(" ")
    indent += len(inert(text)) - len(words)
    if not (words and stream and stream.isatty()):
        print(" " * indent + words, file=stream, flush=True)
        return

    from rich.text import Text

    console = _console(stream)
    hanging = indent + 2 if indent else 0
    for row, line in enumerate(Text(words, style).wrap(console, max(console.width - hanging, 20))):
        line.rstrip()
        console.print(Text(" " * (hanging if row else indent)) + line, soft_wrap=True)


def unbroken(text: str) -> None:
    """One line that is never wrapped, so that a link or a token can be copied from it."""
    print(inert(text), flush=True)


def complain(text: str, *, indent: int = 0) -> None:
    say(text, indent=indent, style="red", stream=sys.stderr)


def passage(heading: str, lines: Iterable[str], *, style: str = "") -> None:
    say(heading, style=f"bold {style}")
    for line in lines:
        say(line, indent=2, style=style)


def emit(value: object) -> None:
    """One line of JSON, in ASCII, which is the same in every encoding and inert in a terminal."""
    import msgspec

    print(json.dumps(msgspec.to_builtins(value), separators=(",", ":")), flush=True)


def table(headings: Sequence[str], *sections: Iterable[Sequence[Cell]], whole: Sequence[str] = ()) -> None:
    """Columns named in `whole` are never wrapped."""
    from rich import box
    from rich.table import Table
    from rich.text import Text

    drawn = Table(box=box.HORIZONTALS, show_edge=False, pad_edge=False, collapse_padding=True)
    for heading in headings:
        drawn.add_column(Text(inert(heading)), overflow="fold", no_wrap=heading in whole)
    for rows in sections:
        for row in rows:
            cells = ([cell] if isinstance(cell, str) else cell for cell in row)
            drawn.add_row(*(Text("\n".join(map(inert, lines))) for lines in cells))
        drawn.add_section()
    console = _console(sys.stdout)
    with console.capture() as captured:
        console.print(drawn)
    print("\n".join(line.rstrip() for line in captured.get().splitlines()), flush=True)


def verbatim(document: bytes) -> None:
    """The same bytes on every system, whatever its encoding and line ends."""
    sys.stdout.flush()
    sys.stdout.buffer.write(document)
    sys.stdout.buffer.flush()


def is_attended() -> bool:
    return bool(sys.stdin and sys.stdin.isatty())


def agrees(question: str) -> bool:
    return (ask(f"{question} [y/N]") or "").lower() in ("y", "yes")


def ask(question: str) -> str | None:
    """None if nobody is there to answer, or they don't."""
    if not is_attended():
        return None
    print(inert(question), end=" ", file=sys.stderr, flush=True)
    return sys.stdin.readline().strip() or None


def _console(stream: TextIO) -> "Console":
    from rich.console import Console

    return Console(file=stream, markup=False, emoji=False, highlight=False)

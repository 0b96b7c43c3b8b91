"""Users' text stays text, wherever it is pasted."""

import re

from tussle.adapters.plain_text import inert

_GAP = "\u200b"
"""A space with no width. Chats and forums find links, mentions and smileys even after escapes, but not across it."""

_WOULD_JOIN = re.compile(
    r"""
      (?<=[@#<:;])(?=\S)              # @everyone, #channel, <b>, https://, :smile:
    | (?<=\w\.)(?=[^\W\d_]{2})        # example.com
    | (?<=\b[ur]/)(?=\w)              # u/name
    | (?<=&)(?=[#\w]+;)               # &lt;
    """,
    re.VERBOSE,
)
_MARKDOWN = re.compile(r"[\\`*_\[\]<>~|#$^]|^[-+=]")
_LIST_NUMBER = re.compile(r"^(\d+)([.)])")
# Where a cell begins depends on the reader: in much of Europe, Excel also splits at semicolons and line ends.
_FORMULA = re.compile(r"""(^|[;\n])(?=[ "\u00a0\u3000]*[-+=@－＋＝＠])""")


def in_markdown(text: str) -> str:
    return _LIST_NUMBER.sub(r"\1\\\2", _MARKDOWN.sub(r"\\\g<0>", _unlinked(text)))


def in_bbcode(text: str) -> str:
    """No tag for literal text works on every forum, and any of them can be closed from inside."""
    return _unlinked(text).replace("[", f"[{_GAP}").replace(" 8)", f" 8{_GAP})")


def in_cell(*lines: str) -> str:
    return _FORMULA.sub(r"\1'", "\n".join(map(inert, lines)))


def _unlinked(text: str) -> str:
    return _WOULD_JOIN.sub(_GAP, inert(text).strip())

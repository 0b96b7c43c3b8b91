"""The audit for reading: as plain text, for a chat or a wiki, and for a forum."""

from collections.abc import Sequence

from tussle.adapters.formats.audit.escaping import in_bbcode, in_markdown
from tussle.adapters.formats.audit.wording import NOTHING, account, afterwards, has_fallen, heading, when
from tussle.adapters.plain_text import inert
from tussle.projections.audit import AuditEntry


def as_text(title: str, trail: Sequence[AuditEntry]) -> str:
    passages = [
        [
            f"{heading(entry)} by {inert(entry.by_name)}: {when(entry)}",
            *(f"  {inert(line)}" for line in (*account(entry), *afterwards(entry))),
        ]
        for entry in trail
    ]
    return _document(inert(_titled(title)), passages)


def as_markdown(title: str, trail: Sequence[AuditEntry]) -> str:
    passages = []
    for entry in trail:
        strike = "~~" * has_fallen(entry)
        passages.append(
            [
                f"**{heading(entry)}** by {in_markdown(entry.by_name)}: {when(entry)}",
                "",
                *(
                    f"{'  ' * _is_nested(line)}- {strike}{in_markdown(line)}{strike}"
                    for line in account(entry)
                ),
                *(f"- *{in_markdown(line)}*" for line in afterwards(entry)),
            ]
        )
    return _document(f"## {in_markdown(_titled(title))}", passages)


def as_bbcode(title: str, trail: Sequence[AuditEntry]) -> str:
    passages = []
    for entry in trail:
        item = "[*]{}[s]{}[/s]" if has_fallen(entry) else "[*]{}{}"
        passages.append(
            [
                f"[b]{heading(entry)}[/b] by {in_bbcode(entry.by_name)}: {when(entry)}",
                "[list]",
                *(item.format("– " * _is_nested(line), in_bbcode(line)) for line in account(entry)),
                *(f"[*][i]{in_bbcode(line)}[/i]" for line in afterwards(entry)),
                "[/list]",
            ]
        )
    return _document(f"[b][u]{in_bbcode(_titled(title))}[/u][/b]", passages)


def _titled(title: str) -> str:
    return f"Audit: {title}" if title.strip() else "Audit"


def _is_nested(line: str) -> bool:
    return line.startswith("  ")


def _document(title: str, passages: list[list[str]]) -> str:
    return "\n\n".join([title, *map("\n".join, passages or [[NOTHING]])]) + "\n"

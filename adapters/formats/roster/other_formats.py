"""Formats that are not read, each named in its refusal."""

import re

from tussle.engine.validation.refusals import InvalidError

_SAVE_AS = "Save it as .xlsx or CSV."
_COPY = "Copy the text out of it, and paste that."
_FILES = {
    rb"\xd0\xcf\x11\xe0": f"This is an old .xls or .doc file, or a workbook with a password. {_SAVE_AS}",
    rb"%PDF": f"This is a PDF. {_COPY}",
    rb"\{\\rtf": "This is rich text. Save it as plain text.",
    rb"PK\x03\x04.*word/document\.xml": f"This is a Word document. {_COPY}",
    rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|RIFF....WEBP": "This is a picture. Type or paste its text.",
    rb"\x1f\x8b|7z\xbc\xaf|Rar!\x1a": "This is a compressed archive. Unpack it, and give the file inside.",
    rb"SQLite format 3\x00": "This is a database. Export the combatants as CSV or JSON.",
}
_TEXTS = {
    r"\s*+(?://|/\*|#).*+\s*+[\[{]": "This is JSON with a comment above it. Delete the comment.",
    r"\s*+<(?:!doctype html|html|table|div)\b": f"This is a web page's HTML. Open it in a browser. {_COPY}",
    r"\s*+<(?:\?xml|\w++[ >])": "This is XML, which is not read. Export the combatants as CSV or JSON.",
}


def refuse_file(data: bytes) -> None:
    for signature, message in _FILES.items():
        if re.match(signature, data, re.DOTALL):
            raise InvalidError(message)


def refuse_text(text: str) -> None:
    """For text in which nothing was found."""
    for opening, message in _TEXTS.items():
        if re.match(opening, text, re.IGNORECASE):
            raise InvalidError(message)

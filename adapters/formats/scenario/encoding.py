"""A file's bytes as text, whichever editor saved them."""

import json
import re

from tussle.adapters.formats.scenario.document import ReadingError

_CONTROL = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f]")
_INDENT_AND_KEY = re.compile(r'^[ \t\xa0{-]*+(?:[\w".]++[ \xa0]*+[:=][ \xa0]*+)?', re.MULTILINE)
_PDF_GAP = re.compile(r"\t\n{1,2} \xa0")
"""Some PDFs, such as the 5e SRD 5.1, have all of this between two words."""
_INSIDE_A_WORD = re.compile(r"(?<=[A-Za-z]) (?=[a-z])|(?<=\d) (?=\d)")
_CODE_FENCE = re.compile(r"(\s*+)```\w*+ *+(\n.*\n)```\s*+", re.DOTALL)


def decoded(contents: bytes) -> str:
    text = _unicode(contents).lstrip("\ufeff").removesuffix("\x1a").replace("\r\n", "\n").replace("\r", "\n")
    if control := _CONTROL.search(text):
        line = text.count("\n", 0, control.start()) + 1
        raise ReadingError(
            f"There is a control character, U+{ord(control[0]):04X}. Is this a text file?", line
        )
    return _unpasted(_with_plain_gaps(text))


def _with_plain_gaps(text: str) -> str:
    """In a line with a PDF's gaps, a bare space inside a word or a figure is one that copying put there."""
    if not _PDF_GAP.search(text):
        return text
    lines = _PDF_GAP.sub("\0", text).split("\n")
    return "\n".join(_INSIDE_A_WORD.sub("", line) if "\0" in line else line for line in lines).replace(
        "\0", " "
    )


def _unpasted(text: str) -> str:
    """Without a chat message's code fence or a web page's no-break spaces. Lines keep their numbers."""
    if fenced := _CODE_FENCE.fullmatch(text):
        text = fenced[1] + fenced[2]
    return _INDENT_AND_KEY.sub(lambda start: start[0].replace("\xa0", " "), text) if "\xa0" in text else text


def _unicode(contents: bytes) -> str:
    encoding = json.detect_encoding(contents)
    try:
        return contents.decode(encoding)
    except UnicodeDecodeError as error:
        line = contents.count(b"\n", 0, error.start) + 1
    # A file that is partly UTF-8 would read as Windows-1252 too, but with its names garbled.
    if encoding == "utf-8" and contents.decode(errors="ignore").isascii():
        try:
            return contents.decode("cp1252")
        except UnicodeDecodeError:
            pass
    raise ReadingError("The text is damaged, or in an encoding that is not known. Save it as UTF-8.", line)

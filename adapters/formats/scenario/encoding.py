"""A file's bytes as text, whichever editor saved them."""

import json
import re

from tussle.adapters.formats.scenario.document import ReadingError

_CONTROL = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f]")
_INDENT_AND_KEY = re.compile(r'^[ \t\xa0{-]*+(?:[\w".]++[ \xa0]*+[:=][ \xa0]*+)?', re.MULTILINE)
_CODE_FENCE = re.compile(r"(\s*+)```\w*+ *+(\n.*\n)```\s*+", re.DOTALL)


def decoded(contents: bytes) -> str:
    text = _unicode(contents).lstrip("\ufeff").removesuffix("\x1a").replace("\r\n", "\n").replace("\r", "\n")
    if control := _CONTROL.search(text):
        line = text.count("\n", 0, control.start()) + 1
        raise ReadingError(
            f"There is a control character, U+{ord(control[0]):04X}. Is this a text file?", line
        )
    return _unpasted(text)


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

"""Numbers, yes and no, and names from a fixed list, as people write them."""

import re
import unicodedata
from collections.abc import Iterable

_WHOLE = re.compile(r"([-+]?) ?(\d{1,18})(?:\.00?)?")
_SIGNS = str.maketrans("−–‑", "---")
_YES_OR_NO = dict.fromkeys(("true", "yes", "y", "on", "1"), True) | dict.fromkeys(
    ("false", "no", "n", "off", "0"), False
)


def whole_number(text: str) -> int | None:
    """Not `1.000`, which is one in some countries and a thousand in others."""
    written = _WHOLE.fullmatch(text.translate(_SIGNS).strip())
    return int(written[1] + written[2]) if written else None


def yes_or_no(text: str) -> bool | None:
    return _YES_OR_NO.get(text.strip().lower())


def squashed(text: str) -> str:
    """The same for `Left Arm`, `left-arm` and `leftArm`."""
    return re.sub(r"[\s_-]+", "", unicodedata.normalize("NFKC", text)).casefold()


def one_of(text: str, known: Iterable[str]) -> str:
    """In the known spelling, or as it was if there is not exactly one."""
    wanted = squashed(text)
    found = {name for name in known if squashed(name) == wanted}
    return found.pop() if len(found) == 1 else text

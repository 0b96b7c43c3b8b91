"""An error that no command expects, as one line."""

import re
from traceback import walk_tb

_LONGEST_CAUSE = 400
_CREDENTIALS = re.compile(r"(?<=:/)\S*@|(?<=password=)[^\s&]*", re.IGNORECASE)


def described(error: Exception) -> str:
    cause = " ".join(without_passwords(f"{type(error).__name__}: {error}").split()).removesuffix(":")
    place = "".join(f"{note}: " for note in getattr(error, "__notes__", ()))
    culprit = _plugin_behind(error) or "Tussle"
    return f"{place}{culprit} failed with {cause[:_LONGEST_CAUSE].rstrip('.')}. TUSSLE_DEBUG=1 shows the traceback."


def without_passwords(text: str) -> str:
    return _CREDENTIALS.sub(lambda found: "/***@" if found[0].endswith("@") else "***", text)


def _plugin_behind(error: Exception) -> str | None:
    from tussle.engine.rulesets import offered, package_of

    try:
        plugins = {entry.module.partition(".")[0]: entry for entry in offered()}
    except (OSError, TypeError, ValueError):
        return None
    for frame, line in reversed(list(walk_tb(error.__traceback__))):
        module = frame.f_globals.get("__name__", "")
        if entry := plugins.get(module.partition(".")[0]):
            return f"The ruleset {entry.name!r} of the package {package_of(entry)} ({module}, line {line})"
    return None

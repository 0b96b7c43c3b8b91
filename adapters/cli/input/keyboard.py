"""One key, with no need of Enter."""

import os
import sys

_MEANINGS = {"": "q", "\x03": "q", "\x04": "q", "\x1b": "q", "\x1b[d": "b", "\x1b[a": "b"}
"""The end of input, Ctrl-C, Ctrl-D and Escape stop. The left and up arrows go back."""


def pressed(prompt: str) -> str:
    try:
        key = _read(prompt).lower()
    finally:
        print(f"\r{' ' * len(prompt)}\r", end="", file=sys.stderr, flush=True)
    return _MEANINGS.get(key, key)


if sys.platform == "win32":

    def _read(prompt: str) -> str:
        import msvcrt

        print(prompt, end="", file=sys.stderr, flush=True)
        key = msvcrt.getwch()
        if key in "\x00\xe0":  # An arrow comes as two codes.
            return "b" if msvcrt.getwch() in "KH" else " "
        return key

else:

    def _read(prompt: str) -> str:
        import termios
        import tty

        keyboard = sys.stdin.fileno()
        settings = termios.tcgetattr(keyboard)
        try:
            tty.setcbreak(keyboard, termios.TCSANOW)
            print(prompt, end="", file=sys.stderr, flush=True)
            key = os.read(keyboard, 8).decode(errors="replace")
        finally:
            termios.tcsetattr(keyboard, termios.TCSANOW, settings)
        return key

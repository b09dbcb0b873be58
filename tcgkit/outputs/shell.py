"""Commands for people to copy into a shell."""

import re
import shlex
import sys
from collections.abc import Iterable

_PLAIN = re.compile(r"[\w+=:,./-]+")
_SPECIAL_IN_QUOTES = re.compile(r'["$`\\!]')


def command_line(words: Iterable[str], setting: str = "") -> str:
    """Words as a command, after a `NAME=VALUE` for its environment if there is one.

    Where it can, it works in Unix shells, cmd.exe and PowerShell alike, since reports are passed around.
    Otherwise it is for this machine's: a Unix shell, or cmd.exe.
    """
    first = f'set "{setting}" &&' if sys.platform == "win32" else setting
    return " ".join([first] * bool(setting) + [*map(_quoted, words)])


def _quoted(word: str) -> str:
    if _PLAIN.fullmatch(word):
        return word
    if sys.platform != "win32":
        return shlex.quote(word) if _SPECIAL_IN_QUOTES.search(word) else f'"{word}"'
    # cmd.exe expands %NAME% even in quotes. Backslashes escape only where a quote follows them.
    parts = (re.sub(r'(\\*)("|\Z)', r"\1\1\2\2", part) for part in re.split(r"%(?=\w+%)", word))
    return "^%".join(part and f'"{part}"' for part in parts) or '""'

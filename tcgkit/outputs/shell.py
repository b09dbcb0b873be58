"""Commands for people to copy into a shell."""

import re
import shlex
import sys
from collections.abc import Iterable

_PLAIN = re.compile(r"[\w+=:,./-]+")
_SAME_IN_ALL_SHELLS = re.compile(r'[^"$`\\!%\n]+')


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
    if sys.platform != "win32" and not _SAME_IN_ALL_SHELLS.fullmatch(word):
        return shlex.quote(word)
    # cmd.exe expands %NAME% even in quotes. Backslashes escape only where a quote follows them.
    parts = (re.sub(r'(\\*)("|\Z)', r"\1\1\2\2", part) for part in word.split("%"))
    return "^%".join(part and f'"{part}"' for part in parts) or '""'

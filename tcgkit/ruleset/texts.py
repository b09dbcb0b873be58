"""Files as text, and their names as people can read them."""

import re
import unicodedata
from pathlib import Path

import chardet
from attrs import frozen

from tcgkit.ruleset.limits import MEGABYTE
from tcgkit.ruleset.problems import Place, mistake
from tcgkit.ruleset.spelling import shorten

GUESS = "a guess"

# What spreadsheets and editors save. A few card names are little to go by, so rarer ones must be named.
_ENCODINGS = (
    *("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"),
    *(
        "cp949",
        "cp932",
        "gb18030",
        "big5hkscs",
        "cp1250",
        "cp1251",
        "cp1252",
        "cp1253",
        "cp1254",
        "mac_roman",
    ),
)


@frozen
class Decoded:
    """A file's text in NFC, with plain line ends, and the encoding that it was read in."""

    text: str
    encoding: str
    guessed: bool

    def how(self) -> str:
        """The encoding. A guessed code page comes with a word to judge it by."""
        word = re.search(r"\w{0,20}[^\x00-\x7f]\w{0,20}", self.text) if self.guessed else None
        if not word or self.encoding.startswith("utf"):
            return self.encoding
        advice = "save the file as UTF-8, or give its `encoding:`"
        return f"{self.encoding} ({GUESS}: if '{shorten(word[0])}' is garbled, {advice})"


def legible(name: str) -> str:
    """A file's name, with `%B5` for each byte that isn't text on this machine, as after unpacking a zip."""
    return re.sub("[\ud800-\udfff]", lambda found: f"%{ord(found[0]) & 0xFF:02X}", name)


def shown(path: Path) -> str:
    """A path that the user can open: relative if it is under the working folder."""
    whole = path.resolve()
    here = Path.cwd()
    return legible(str(whole.relative_to(here) if whole.is_relative_to(here) else whole))


def read_bytes(path: Path, limit: int) -> bytes:
    """The contents of an ordinary file of at most `limit` bytes."""
    place = Place(shown(path))
    try:
        if not path.is_file():
            raise mistake("this is not a file" if path.exists() else "there is no such file", place)
        with path.open("rb") as stream:
            data = stream.read(min(limit, path.stat().st_size) + 1)
    except OSError as error:
        raise mistake(f"can't read the file: {error.strerror}", place) from None
    if len(data) > limit:
        raise mistake(f"the file is larger than the limit of {limit // MEGABYTE} MB", place)
    return data


def read_text(path: Path, limit: int) -> str:
    """A file's text in NFC, with plain line ends."""
    return decode(read_bytes(path, limit), shown(path)).text


def decode(data: bytes, file: str, encoding: str = "") -> Decoded:
    """Bytes as text, in `encoding` or else in the one that chardet finds."""
    used = (
        encoding
        or chardet.detect(data, max_bytes=len(data) + 1, include_encodings=_ENCODINGS, compat_names=False)[
            "encoding"
        ]
    )
    if not used:
        raise mistake("this is not a text file", Place(file))
    try:
        text = data.decode(used)
        text.encode()  # some codecs let lone surrogates through, which nothing could print or store
    except UnicodeError as error:
        line = data.count(b"\n", 0, getattr(error, "start", 0)) + 1
        advice = "correct or delete its `encoding:`" if encoding else "save the file as UTF-8"
        raise mistake(f"this is not {used} text; {advice}", Place(file, line)) from None
    except (LookupError, ValueError):
        raise mistake(f"unknown encoding '{used}'; try utf-8, cp949, cp932 or cp1252", Place(file)) from None
    text = re.sub(r"\r\r?\n|\r", "\n", text.lstrip("\ufeff").rstrip("\x1a"))
    for char, cause in (
        ("\0", "this is not a text file"),
        ("\ufffd", "a character was lost (�) when the file was saved"),
    ):
        if char in text:
            raise mistake(cause, Place(file, text.count("\n", 0, text.index(char)) + 1))
    return Decoded(unicodedata.normalize("NFC", text), used, guessed=not encoding)

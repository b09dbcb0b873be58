"""Files to text, whatever they were saved as. An encoding is guessed only when one reading is plausible."""

import codecs
import re
import unicodedata
from pathlib import Path

from tcgkit.ruleset.limits import MEGABYTE
from tcgkit.ruleset.problems import Place, mistake

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF8, "utf-8-sig"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_SAMPLE = 100_000
_PLAUSIBLE = 0.9
_FOREIGN_RUN = re.compile(r"[^\x00-\x7f]+")
_WESTERN_MARKS = frozenset("‘’“”„–—…•·×÷°±«»¡¿€£¥©®™§½¼¾\u00a0")
# First bytes of the rows of each national standard that everyday text uses: signs, kana or Hangul, common
# kanji.
_EVERYDAY_ROWS = {
    "cp949": frozenset([*range(0xA1, 0xA5), 0xA8, *range(0xB0, 0xC9)]),
    "cp932": frozenset([*range(0x81, 0x84), *range(0x87, 0x99)]),
}
_FIRST_STANDARD_TRAIL = {"cp949": 0xA1, "cp932": 0x40}


def shown(path: Path) -> str:
    """A path that the user can open: relative if it is under the working folder."""
    whole = path.resolve()
    here = Path.cwd()
    return str(whole.relative_to(here) if whole.is_relative_to(here) else whole)


def read_bytes(path: Path, limit: int) -> bytes:
    """The contents of an ordinary file of at most `limit` bytes."""
    place = Place(shown(path))
    try:
        if not path.is_file():
            raise mistake("this is not a file" if path.exists() else "there is no such file", place)
        with path.open("rb") as stream:
            data = stream.read(limit + 1)
    except OSError as error:
        raise mistake(f"can't read the file: {error.strerror}", place) from None
    if len(data) > limit:
        raise mistake(f"the file is larger than the limit of {limit // MEGABYTE} MB", place)
    return data


def read_text(path: Path, limit: int, encoding: str = "") -> str:
    """A file's text in NFC, with plain line ends."""
    return decode(read_bytes(path, limit), shown(path), encoding)


def decode(data: bytes, file: str, encoding: str = "") -> str:
    """Bytes as text in NFC, with plain line ends. A byte-order mark outranks `encoding`."""
    encoding = next((name for mark, name in _MARKS if data.startswith(mark)), encoding) or _guess(data, file)
    try:
        text = data.decode(encoding)
        text.encode()  # some codecs let lone surrogates through, which nothing could print or store
    except UnicodeError as error:
        line = data.count(b"\n", 0, getattr(error, "start", 0)) + 1
        raise mistake(f"this is not {encoding} text; save the file as UTF-8", Place(file, line)) from None
    except (LookupError, ValueError):
        raise mistake(
            f"unknown encoding '{encoding}'; try utf-8, cp949, cp932 or cp1252", Place(file)
        ) from None
    text = (
        text.lstrip("\ufeff").rstrip("\x1a").replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
    )
    for char, cause in (
        ("\0", "this is not a text file"),
        ("\ufffd", "a character was lost (�) when the file was saved"),
    ):
        if char in text:
            raise mistake(cause, Place(file, text.count("\n", 0, text.index(char)) + 1))
    return unicodedata.normalize("NFC", text)


def _guess(data: bytes, file: str) -> str:
    even, odd = data[0::2].count(0), data[1::2].count(0)
    if even + odd > len(data) // 16:
        return "utf-16-le" if odd > even else "utf-16-be"
    try:
        data.decode()
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
    else:
        return "utf-8"
    fits = [encoding for encoding in ("cp949", "cp932", "cp1252") if _plausible(data, encoding)]
    if len(fits) != 1:
        raise mistake(
            "the file is not UTF-8 and its encoding is in doubt; save it as UTF-8, or give the sheet "
            "or deck an `encoding:` (cp949 for Korean, cp932 for Japanese, cp1252 for Western European)",
            Place(file, line),
        )
    return fits[0]


def _plausible(data: bytes, encoding: str) -> bool:
    # General detectors need more text than a few card names give, and they always answer.
    try:
        text = data.decode(encoding)
    except UnicodeDecodeError:
        return False
    good = total = 0
    for run in _FOREIGN_RUN.finditer(text):
        before, after = text[run.start() - 1 : run.start()], text[run.end() : run.end() + 1]
        total += len(run[0])
        if encoding == "cp1252":
            if not _western(before, run[0], after):
                return False
            good += len(run[0])
        elif len(run[0]) > 1 or not (before.isalpha() or after.isalpha()):
            good += sum(_everyday(char, encoding) for char in run[0])
        if total > _SAMPLE:
            break
    return good >= _PLAUSIBLE * total


def _everyday(char: str, encoding: str) -> bool:
    code = char.encode(encoding, "replace")
    return (
        len(code) == 2 and code[0] in _EVERYDAY_ROWS[encoding] and code[1] >= _FIRST_STANDARD_TRAIL[encoding]
    )


def _western(before: str, run: str, after: str) -> bool:
    """Whether these are a few accented letters in a word, or ordinary signs."""
    letters = [char for char in run if char not in _WESTERN_MARKS]
    if len(letters) > 3 or not all(
        char.isalpha() and ("À" <= char <= "ÿ" or char in "œŒ") for char in letters
    ):
        return False
    if before.islower() and run[0].isupper():
        return False
    return not letters or len(run) == 1 or before.isalpha() or after.isalpha()

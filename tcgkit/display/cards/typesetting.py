"""Text measured, broken into lines and made to fit, alike on every machine.

Widths are those of DejaVu, which comes with matplotlib. Any other script is taken as a square a letter.
"""

import functools
import re
import threading
import unicodedata
from collections.abc import Iterator, Sequence
from itertools import groupby
from pathlib import Path

import matplotlib
from attrs import evolve, frozen
from matplotlib.ft2font import FT2Font

from tcgkit.display.cards.marks import BLACK, Box, Lettering, Writing

LEADING = 1.24
_CAPITALS = 0.73  # their height, as a share of the size
_SHRINK = 0.95
_SNUG = 0.999  # of its room, since a word that fills all of it may be a rounding too wide
_FILES: dict[Lettering, str] = {
    "plain": "DejaVuSans",
    "bold": "DejaVuSans-Bold",
    "italic": "DejaVuSans-Oblique",
    "code": "DejaVuSansMono",
}
# Japanese and Chinese break between any two letters, but not before a closing mark or after an opening one.
_UNSPACED = "\u3040-\u30ff\u3400-\u9fff"
_WORD = re.compile(rf"[「『（]?[{_UNSPACED}][、。」』）！？ー]*\s*|[^\s{_UNSPACED}]+\s*|\s+")
_measuring = threading.Lock()  # A font's object holds the glyph that it loaded last.


@frozen
class Phrase:
    """Some text in one lettering."""

    text: str
    lettering: Lettering = "plain"
    fill: str = BLACK


Paragraph = tuple[Phrase, ...]


def printable(text: str) -> str:
    """Text without what no font draws. Line breaks stay."""
    lines = unicodedata.normalize("NFC", text).expandtabs(2).splitlines()
    spaced = re.sub(r"[^\S\n]", " ", "\n".join(lines))
    return "".join(x for x in spaced if x == "\n" or (x.isprintable() and not "\ufe00" <= x <= "\ufe0f"))


@functools.cache
def _font(lettering: Lettering) -> FT2Font:
    return FT2Font(str(Path(matplotlib.get_data_path(), "fonts", "ttf", f"{_FILES[lettering]}.ttf")))


def is_built_in(letter: str, lettering: Lettering) -> bool:
    return bool(_font(lettering).get_char_index(ord(letter)))


@functools.cache
def _width(letter: str, lettering: Lettering) -> float:
    if not is_built_in(letter, lettering):
        return 1.0
    with _measuring:
        _font(lettering).set_size(100, 72)
        return _font(lettering).load_char(ord(letter)).linearHoriAdvance / 65536 / 100


def measure(text: str, lettering: Lettering) -> float:
    """The width of a text of size 1."""
    return sum(_width(letter, lettering) for letter in text)


def line(phrase: Phrase, box: Box, size: float, align: float = 0.5) -> Writing:
    """One line in the middle of a box's height, shrunk to its width. `align` is 0 for the left."""
    text = " ".join(printable(phrase.text).split())
    width = measure(text, phrase.lettering)
    size = min(size, box.width / (width or 1))
    x, y = box.x + (box.width - width * size) * align, box.y + (box.height + _CAPITALS * size) / 2
    return Writing(x, y, text, size, width * size, phrase.fill, phrase.lettering)


@frozen
class Passage:
    """Paragraphs in lines of one size. Each line has its baseline, in sizes from the top."""

    lines: tuple[tuple[float, Paragraph], ...]
    size: float
    is_cut: bool = False

    @property
    def height(self) -> float:
        return (self.lines[-1][0] + LEADING - 1) * self.size if self.lines else 0

    def marks(self, box: Box, align: float = 0, sink: float = 0) -> Iterator[Writing]:
        """`align` and `sink` are the shares of the spare room that go to the left and above."""
        top = box.y + (box.height - self.height) * sink
        for baseline, phrases in self.lines:
            widths = [measure(each.text, each.lettering) * self.size for each in phrases]
            x, y = box.x + (box.width - sum(widths)) * align, top + baseline * self.size
            for each, width in zip(phrases, widths, strict=True):
                if text := each.text.strip():
                    indent = measure(each.text[: each.text.index(text)], each.lettering) * self.size
                    inked = measure(text, each.lettering) * self.size
                    yield Writing(x + indent, y, text, self.size, inked, each.fill, each.lettering)
                x += width


def passage(paragraphs: Sequence[Paragraph], width: float, size: float) -> Passage:
    lines: list[tuple[float, Paragraph]] = []
    baseline = 0.95 - LEADING
    for paragraph in paragraphs:
        for words in _broken(paragraph, width / size):
            baseline += LEADING
            runs = groupby(words, lambda word: evolve(word, text=""))
            phrases = [evolve(look, text="".join(word.text for word in run)) for look, run in runs]
            phrases[-1:] = [evolve(last, text=last.text.rstrip()) for last in phrases[-1:]]
            lines.append((baseline, tuple(phrases)))
        baseline += 0.35
    return Passage(tuple(lines), size)


def fitted(paragraphs: Sequence[Paragraph], box: Box, largest: float, smallest: float) -> Passage:
    """The largest setting that fits a box. What is too long even at the smallest ends in dots."""
    size = largest
    while (found := passage(paragraphs, box.width, size)).height > box.height and size > smallest:
        size = max(smallest, size * min(_SHRINK, (box.height / found.height) ** 0.4))
    if found.height <= box.height:
        return found
    kept = [each for each in found.lines if (each[0] + LEADING - 1) * size <= box.height]
    baseline, phrases = kept.pop()
    last = phrases[0] if phrases else Phrase("")
    return Passage((*kept, (baseline, (evolve(last, text=last.text[:-3] + "…"),))), size, is_cut=True)


def heading(phrase: Phrase, box: Box, largest: float, smallest: float = 1.2) -> Passage:
    """Like `fitted`, but it shrinks some way rather than break a word."""
    widest = max((measure(x, phrase.lettering) for x in _WORD.findall(printable(phrase.text))), default=1)
    whole = _SNUG * box.width / (widest or 1)
    return fitted([(phrase,)], box, max(largest / 2, min(largest, whole)), smallest)


def _broken(paragraph: Paragraph, room: float) -> Iterator[list[Phrase]]:
    words: list[Phrase] = []
    used = 0.0
    for phrase in paragraph:
        for number, text in enumerate(printable(phrase.text).split("\n")):
            if number:
                yield words
                words, used = [], 0
            for word in _WORD.findall(text):
                for piece in [word] if measure(word.rstrip(), phrase.lettering) <= room else word:
                    if words and used + measure(piece.rstrip(), phrase.lettering) > room and piece.strip():
                        yield words
                        words, used = [], 0
                    words.append(Phrase(piece, phrase.lettering, phrase.fill))
                    used += measure(piece, phrase.lettering)
    yield words

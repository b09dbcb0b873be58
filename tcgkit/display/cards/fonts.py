"""The installed fonts that draw what DejaVu can't, such as Hangul and kana."""

import contextlib
import unicodedata
from collections.abc import Iterable, Iterator

from matplotlib import font_manager
from matplotlib.ft2font import FT2Font

from tcgkit.display.cards.layout import Drawing
from tcgkit.display.cards.marks import Writing
from tcgkit.display.cards.typesetting import is_built_in
from tcgkit.display.style import CJK_FONTS
from tcgkit.ruleset.problems import InputError, Place, Problem

# By the first word of a letter's name in Unicode.
_ADVICE = {
    "HANGUL": "Noto Sans CJK KR",
    **dict.fromkeys(("HIRAGANA", "KATAKANA", "KATAKANA-HIRAGANA", "CJK", "IDEOGRAPHIC"), "Noto Sans CJK JP"),
    **dict.fromkeys(("FULLWIDTH", "HALFWIDTH"), "Noto Sans CJK JP"),
}


def fallback_fonts(sides: Iterable[tuple[str, Drawing, Place]]) -> list[str]:
    """The families that these sides of cards need, or an error that names a font for what none can draw."""
    needed: dict[str, tuple[str, Place]] = {}
    for name, drawing, place in sides:
        for mark in drawing.marks:
            if isinstance(mark, Writing):
                for letter in mark.text:
                    if not is_built_in(letter, mark.lettering):
                        needed.setdefault(letter, (name, place))
    families = []
    for entry in _installed() if needed else ():
        with contextlib.suppress(OSError, RuntimeError):
            font = FT2Font(entry.fname)
            if drawn := [letter for letter in needed if font.get_char_index(ord(letter))]:
                families.append(entry.name)
                needed = {letter: side for letter, side in needed.items() if letter not in drawn}
        if not needed:
            break
    problems = {}
    for letter, (name, place) in reversed(needed.items()):
        script = unicodedata.name(letter, "").partition(" ")[0]
        general = f"Noto Sans {script.title()}" if letter.isalpha() else "Noto Emoji or Noto Sans Symbols 2"
        font_name = _ADVICE.get(script, general)
        cause = f"no installed font has '{letter}' (U+{ord(letter):04X}), which is on {name}"
        problems[font_name] = Problem(place, f"{cause}; install the font {font_name}")
    if problems:
        raise InputError(*problems.values())
    return families


def _installed() -> Iterator[font_manager.FontEntry]:
    """The best first, and last those that were installed since matplotlib made its list."""
    manager = font_manager.fontManager
    order = {name: place for place, name in enumerate(("DejaVu Sans", *CJK_FONTS))}

    def ranked(entries: list[font_manager.FontEntry]) -> list[font_manager.FontEntry]:
        # A font of last resort has a box for every letter.
        usable = (
            each for each in entries if not each.name.replace(" ", "").lstrip(".").startswith("LastResort")
        )
        return sorted(usable, key=lambda x: (order.get(x.name, len(order)), x.name, x.style != "normal"))

    yield from ranked(manager.ttflist)
    listed = len(manager.ttflist)
    for path in set(font_manager.findSystemFonts()) - {each.fname for each in manager.ttflist}:
        with contextlib.suppress(OSError, RuntimeError, ValueError):  # such as a font of bitmaps
            manager.addfont(path)
    yield from ranked(manager.ttflist[listed:])

"""Names, numbers and flags as people type them."""

import keyword
import re
import unicodedata
from collections.abc import Iterable
from decimal import Decimal
from functools import lru_cache

from tcgkit.ruleset.effects import STRAIGHT_QUOTES
from tcgkit.ruleset.limits import MAX_CARDS, MAX_NAME, MAX_NUMBER
from tcgkit.ruleset.problems import mistake, unknown

BLANKS = frozenset({"", "-", "~", "–", "—", "−", "－", "～", "ー", "n/a", "N/A"})
YES = frozenset({"true", "yes", "y", "on", "1", "1.0", "o", "○", "✓", "✔", "wahr", "vrai", "verdadero"})
NO = frozenset({"false", "no", "n", "off", "0", "0.0", "falsch", "faux", "falso"})

_INVISIBLE = dict.fromkeys(map(ord, "\u200b\u200e\u200f\u2060\ufeff\u00ad"))
_DASHES = str.maketrans("‐‑–—−", "-----")
# Three zeros after the mark could be a thousand, so `1.000` is not read as 1.
_WHOLE = re.compile(r"([+-]?[0-9]{1,30})(?:[.,](?!000$)0+)?")
# What is left of a whole number after a formula's rounding errors, as in 7.000000000000001.
_NEARLY_WHOLE = re.compile(r"[+-]?[0-9]{1,10}[.,](0{9}|9{9})[0-9]{1,20}")
_SPACED = re.compile(r"[+-]?[1-9][0-9]{0,2}([ '][0-9]{3})+")
_MINUS = re.compile(r"(?<![\w-])-(?=[0-9])|(?<=\w)-$")
_SCIENTIFIC = re.compile(r"[+-]?[0-9](\.[0-9]{1,15})?e\+[0-9]{1,2}")


def tidy(text: str) -> str:
    """A name on one line, without stray or invisible spaces."""
    return " ".join(unicodedata.normalize("NFC", text).translate(_INVISIBLE).split())


@lru_cache(maxsize=2 * MAX_CARDS)
def fold(text: str) -> str:
    """What is left of a card's name when case, width, and the style of quotes and dashes are set aside."""
    return unicodedata.normalize("NFKC", tidy(text)).casefold().translate(STRAIGHT_QUOTES).translate(_DASHES)


def word(text: str) -> str:
    """What is left of a declared name when spaces and hyphens also count as underscores."""
    return re.sub(r"[ _-]+", "_", fold(text))


def slug(name: str) -> str:
    """A card's name as it is typed on a command line: `Old King's Guard+` is `old-kings-guard-plus`."""
    text = _MINUS.sub(" minus ", fold(name).replace("'", ""))
    return "-".join("".join(map(_spelt_out, text)).split()) or fold(name)


def _spelt_out(char: str) -> str:
    """Punctuation only parts words, but a sign may be all that tells two cards apart."""
    kind = unicodedata.category(char)[0]
    if kind == "S" or char == "*":
        return f" {unicodedata.name(char, '').casefold().removesuffix(' sign')} "
    return char if kind in "LNM" and char != "\ufe0f" else " "


def match(what: str, text: str, known: Iterable[str]) -> str:
    """The declared name that `text` spells, in any case and with spaces or hyphens for underscores."""
    names = list(known)
    if text in names:
        return text
    wanted = word(text)
    for name in names:
        if word(name) == wanted:
            return name
    raise mistake(unknown(what, shorten(text), names))


def shorten(text: str) -> str:
    """Someone's text, cut to fit in a message."""
    shown = "".join(char if char.isprintable() else " " for char in text[:80])
    return shown + "..." * (len(text) > 80)


def whole_number(text: str) -> int:
    """The integer in `3`, `3.0`, ` 3 ` or `３`."""
    plain = fold(text)
    if _SCIENTIFIC.fullmatch(plain):
        plain = format(Decimal(plain).normalize(), "f")
    elif _NEARLY_WHOLE.fullmatch(plain):
        plain = str(round(Decimal(plain.replace(",", "."))))
    elif _SPACED.fullmatch(plain):
        plain = re.sub("[ ']", "", plain)
    found = _WHOLE.fullmatch(plain)
    if not found:
        grouped = re.fullmatch(r"[+-]?[0-9]{1,3}([., '][0-9]{3})+", plain)
        hint = "; write it without a thousands separator" if grouped else ""
        raise mistake(f"'{shorten(text)}' is not a whole number{hint}")
    if abs(int(found[1])) > MAX_NUMBER:
        raise mistake(f"{found[1]} is too large; the limit is {MAX_NUMBER:,}")
    return int(found[1])


def flag(text: str) -> bool:
    """The truth in `true`, `No`, `1` and the like.

    `x` is refused: it is a tick to some and a no to others.
    """
    if fold(text) not in YES | NO:
        raise mistake(f"'{shorten(text)}' is neither true nor false")
    return fold(text) in YES


def name_fault(name: str) -> str | None:
    """Why expressions could not use this name, if they couldn't."""
    if keyword.iskeyword(name):
        return f"'{name}' is a reserved word and can't be a name; try '{name.lower()}_'"
    if len(name) > MAX_NAME:
        return f"the name '{shorten(name)}' is longer than {MAX_NAME} characters"
    if name.isidentifier() and unicodedata.is_normalized("NFKC", name):
        return None
    better = slug(name).replace("-", "_")
    hint = f"; try '{better}'" if better.isidentifier() else ""
    return f"'{shorten(name)}' can't be a name: use a letter, then letters, digits or underscores{hint}"

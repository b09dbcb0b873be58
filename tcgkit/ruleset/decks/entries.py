"""One line of a decklist as a card and a count."""

import re
from collections.abc import Iterable, Iterator
from itertools import islice

from attrs import evolve

from tcgkit.ruleset.cards import CardIndex
from tcgkit.ruleset.limits import MAX_COPIES, MAX_NAME
from tcgkit.ruleset.model import Entry
from tcgkit.ruleset.problems import Log, Place, mistake
from tcgkit.ruleset.spelling import shorten, tidy

Line = tuple[str, Place]

COMMENT = re.compile(r"(?:#+|//+) ?(.*)")

_COUNT = r"(?P<count>\d{1,9})"
_COUNTER = "[장매枚张張]"
_COUNTED = tuple(
    re.compile(pattern, re.IGNORECASE)
    for pattern in (
        rf"{_COUNT}[,;]? (?P<name>.+)",
        rf"{_COUNT} ?(?:[x×*]|{_COUNTER}) (?P<name>.+)",
        rf"[x×] ?{_COUNT} (?P<name>.+)",
        rf"(?P<name>.+?)(?: [x*]| ?[×,;:]) ?{_COUNT}",
        rf"(?P<name>.+?) ?(?<!\d){_COUNT} ?{_COUNTER}",
        rf"(?P<name>.+) {_COUNT}[x×]",
        rf"(?P<name>.+) \([x×]?{_COUNT}\)",
        rf"{_COUNT}[x×,;](?P<name>.+)",
    )
)
_NUMBER = r"(?=\S*\d)[\w★†-]{1,12}"
_CODE = r"(?P<code>(?=\d*[A-Z])[A-Z\d_]{2,6})"
_FINISH = r"(?: \*[A-Z]{1,4}\*){0,3}"
# A printing, which no game cares about: `(M21) 12 *F*`, `[M21:12]`, `[M21]` in front, or `*F*` alone.
_PRINTED = tuple(
    re.compile(pattern)
    for pattern in (
        rf"(?P<name>.+) \((?P<code>\w{{2,6}})\) {_NUMBER}{_FINISH}",
        rf"(?P<name>.+) \[{_CODE}:{_NUMBER}\]{_FINISH}",
        rf"\[{_CODE}(?::{_NUMBER})?\] (?P<name>.+)",
        r"(?P<name>.+?)(?P<code>)(?: \*[A-Z]{1,4}\*){1,3}",
    )
)
# `(M21)`, `[M21]` and `SVI 12` could as well end a name, as in `Hawk (V2)` and `Golem MK 2`.
_PERHAPS_PRINTED = tuple(
    re.compile(pattern)
    for pattern in (rf"(?P<name>.+) [(\[]{_CODE}[)\]]{_FINISH}", rf"(?P<name>.+) {_CODE} \d{{1,4}}")
)
_TRAILING_COMMENT = re.compile(r" (?:#|//)")
_SPLIT = re.compile(r"^[^#/]+/")  # as in `Fire // Ice` and `Fire/Ice`
_BULLET = re.compile(r"[-*•·–] ")
_LAST_CELL = re.compile(r"(?<=\S) ?\t\s*(?=\d+\s*$)")
_MOST_CUTS = 3
_LONGEST = 2 * MAX_NAME


def tidy_line(line: str) -> str:
    """A line with single spaces. A count that follows a tab, as pasted from a sheet, stays a count."""
    return tidy(_LAST_CELL.sub(" x", line) if "\t" in line else line)


class EntryReader:
    """Reads the lines of one list. What may be a printing is taken for one only if most lines have one."""

    def __init__(self, index: CardIndex, lines: Iterable[str] = ()) -> None:
        self.index = index
        names = [name for line in lines if line[:1].isdigit() for name, _ in islice(_counted(_cut(line)), 1)]
        every = _PRINTED + _PERHAPS_PRINTED
        printed = sum(any(form.fullmatch(name) for form in every) for name in names)
        self.forms = every if printed > max(1, len(names) / 2) else _PRINTED

    def exact(self, line: str) -> Entry | None:
        """The entry of a line that spells a card's name, in any case and with any number of slashes."""
        for name, count in self.readings(line):
            if card := self.index.exact(name) or (_SPLIT.search(name) and self.index.alike(name)):
                return Entry(card=card, count=count)
        return None

    def entry(self, line: str) -> Entry:
        """The entry of a line that may leave out a name's punctuation, or an error with the nearest name."""
        if entry := self.exact(line):
            return entry
        for name, count in self.readings(line):
            if card := self.index.alike(name):
                return Entry(card=card, count=count)
        if re.match(r"-\d", line):
            raise mistake(f"a count can't be negative: '{shorten(line)}'")
        name = min((name for name, _ in _counted(_cut(line))), key=len, default=_cut(line))
        raise self.index.unknown(next(self.unprinted(name), name))

    def readings(self, line: str) -> Iterator[tuple[str, int]]:
        """Each way to take a line as a name and a count, the most literal first: a name is any text."""
        line = line[:_LONGEST]
        cuts = [found.start() for found in _TRAILING_COMMENT.finditer(line)][:_MOST_CUTS]
        texts = [line, *(line[:cut] for cut in reversed(cuts))]
        for text in (*texts, *(text[2:] for text in texts if _BULLET.match(text))):
            yield text, 1
            counted = list(_counted(text))
            yield from counted
            for name, count in counted:
                yield from ((bare, count) for bare in self.unprinted(name))

    def unprinted(self, name: str) -> Iterator[str]:
        """In a game with a `Golem MK 2`, the `MK 3` of a line is part of a name, and no set."""
        for form in self.forms:
            if (found := form.fullmatch(name)) and found["code"] not in self.index.words:
                yield found["name"]


def add(entries: dict[str, Entry], entry: Entry, place: Place) -> None:
    """Add a line's copies to those of the lines before it."""
    earlier = entries.get(entry.card, evolve(entry, count=0, place=place))
    if earlier.count + entry.count > MAX_COPIES:
        raise mistake(f"more than the limit of {MAX_COPIES:,} copies of '{entry.card}'", place)
    if entry.count:
        entries[entry.card] = evolve(earlier, count=earlier.count + entry.count)


def read_entries(lines: Iterable[Line], index: CardIndex, log: Log) -> tuple[Entry, ...]:
    """Lines that have no sections, such as a zone's `start`."""
    entries: dict[str, Entry] = {}
    reader = EntryReader(index)
    for written, place in lines:
        line = tidy_line(written)
        if line and (index.exact(line) or not COMMENT.match(line)):
            with log.catching(place):
                add(entries, reader.entry(line), place)
    return tuple(entries.values())


def _cut(line: str) -> str:
    return _TRAILING_COMMENT.split(line[:_LONGEST], 1)[0]


def _counted(text: str) -> Iterator[tuple[str, int]]:
    return ((found["name"], int(found["count"])) for form in _COUNTED if (found := form.fullmatch(text)))

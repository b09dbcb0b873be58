"""One line of a decklist as a card and a count."""

import re
from collections.abc import Iterable, Iterator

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
# A printing, which no game cares about: `(M21) 12 *F*`, `(M21)`, `[M21:12]`, `SVI 12`, or `[M21]` in front.
_PRINTED = tuple(
    re.compile(pattern)
    for pattern in (
        rf"(?P<name>.+) \((?P<code>\w{{2,6}})\) {_NUMBER}{_FINISH}",
        rf"(?P<name>.+) \({_CODE}\){_FINISH}",
        rf"(?P<name>.+) \[{_CODE}(?::{_NUMBER})?\]{_FINISH}",
        rf"(?P<name>.+) {_CODE} \d{{1,4}}",
        rf"\[{_CODE}(?::{_NUMBER})?\] (?P<name>.+)",
        r"(?P<name>.+?)(?P<code>)(?: \*[A-Z]{1,4}\*){1,3}",
    )
)
_TRAILING_COMMENT = re.compile(r" (?:#|//)")
_BULLET = re.compile(r"[-*•·–] ")
_LAST_CELL = re.compile(r"(?<=\S) ?\t\s*(?=\d+\s*$)")
_MOST_CUTS = 3


def tidy_line(line: str) -> str:
    """A line with single spaces. A count that follows a tab, as pasted from a sheet, stays a count."""
    return tidy(_LAST_CELL.sub(" x", line) if "\t" in line else line)


def exact_entry(line: str, index: CardIndex) -> Entry | None:
    """The entry of a line that spells a card's name, in any case."""
    found = ((index.exact(name), count) for name, count in _readings(line, index))
    return next((Entry(card=card, count=count) for card, count in found if card), None)


def loose_entry(line: str, index: CardIndex) -> Entry:
    """The entry of a line that leaves out a name's punctuation, or an error with the nearest name."""
    for name, count in _readings(line, index):
        if card := index.alike(name):
            return Entry(card=card, count=count)
    text = _TRAILING_COMMENT.split(line, 1)[0][: 2 * MAX_NAME]
    if re.match(r"-\d", text):
        raise mistake(f"a count can't be negative: '{shorten(line)}'")
    name = min((name for name, _ in _counted(text)), key=len, default=text)
    raise index.unknown(next(_unprinted(name, index), name))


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
    for written, place in lines:
        line = tidy_line(written)
        if line and (index.exact(line) or not COMMENT.match(line)):
            with log.catching(place):
                add(entries, exact_entry(line, index) or loose_entry(line, index), place)
    return tuple(entries.values())


def _readings(line: str, index: CardIndex) -> Iterator[tuple[str, int]]:
    """Each way to take a line as a name and a count, the most literal first: a name is any text."""
    line = line[: 2 * MAX_NAME]
    cuts = [found.start() for found in _TRAILING_COMMENT.finditer(line)][:_MOST_CUTS]
    texts = [line, *(line[:cut] for cut in reversed(cuts))]
    for text in (*texts, *(text[2:] for text in texts if _BULLET.match(text))):
        yield text, 1
        counted = list(_counted(text))
        yield from counted
        for name, count in counted:
            yield from ((bare, count) for bare in _unprinted(name, index))


def _counted(text: str) -> Iterator[tuple[str, int]]:
    return ((found["name"], int(found["count"])) for form in _COUNTED if (found := form.fullmatch(text)))


def _unprinted(name: str, index: CardIndex) -> Iterator[str]:
    """In a game with a `Golem MK 2`, the `MK 3` of a line is part of a name, and no set."""
    for form in _PRINTED:
        if (found := form.fullmatch(name)) and found["code"] not in index.words:
            yield found["name"]

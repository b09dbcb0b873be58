"""A decklist's lines as a deck: which section each card is in."""

import re
from collections import Counter
from contextlib import suppress
from pathlib import Path

from attrs import Factory, define, frozen

from tcgkit.ruleset.cards import CardIndex
from tcgkit.ruleset.decks import headings
from tcgkit.ruleset.decks.entries import COMMENT, EntryReader, Line, add, tidy_line
from tcgkit.ruleset.decks.exports import file_lines
from tcgkit.ruleset.decks.headings import COMMANDER, COMPANION, MAIN, SIDEBOARD, Headings
from tcgkit.ruleset.expressions import number
from tcgkit.ruleset.model import Deck, Entry, Model
from tcgkit.ruleset.problems import InputError, Log, Place, counted, mistake, unknown
from tcgkit.ruleset.spelling import match, shorten, word
from tcgkit.ruleset.texts import shown

_FORMAT = re.compile(r"format ?: ?(\S+)", re.IGNORECASE)
_SIDEBOARD_MARK = re.compile(r"SB: ?(?=\S)", re.IGNORECASE)


def read_deck_file(
    path: Path, ruleset: Model, index: CardIndex, log: Log, format: str = "", encoding: str = ""
) -> Deck:
    """The deck in a file of any kind that is read."""
    note = log.reading(path)
    lines, how = file_lines(path, encoding, log)
    deck = read_deck(lines, Place(shown(path), 1), ruleset, index, log, format)
    sizes = (f"{sum(entry.count for entry in entries)} in {zone}" for zone, entries in deck.cards.items())
    note += [" and ".join(sizes) or "no cards", how]
    return deck


def read_deck(
    lines: list[Line], place: Place, ruleset: Model, index: CardIndex, log: Log, format: str = ""
) -> Deck:
    """A deck in `format`, else in the one that a `# format:` line names, else the first with sections."""
    lines = [(tidy_line(line), at) for line, at in lines]
    named = ((found[1], at) for line, at in lines if (found := _FORMAT.fullmatch(line.lstrip("#/ "))))
    format = format or built_format(ruleset, *next(named, ("", place)))
    zones = list(ruleset.formats[format].sections)
    texts = [line for line, _ in lines]
    reader = _DeckReader(ruleset, format, EntryReader(index, texts), log, Headings(ruleset, zones), zones[0])
    for (line, at), run in zip(lines, reader.headings.runs(texts), strict=True):
        with log.catching(at):
            reader.read(line, at, run)
    reader.place_last_block()
    return Deck(format=format, cards=reader.sections(), about=" ".join(reader.about).strip(), place=place)


def decklist_text(deck: Deck) -> str:
    """A deck as a decklist file, which reads back as the same deck."""
    lines = [f"# {line}" for line in deck.about.splitlines()] + [f"# format: {deck.format}"]
    for zone, entries in deck.cards.items():
        lines += ["", f"[{zone}]", *(f"{entry.count} {entry.card}" for entry in entries)]
    return "\n".join(lines) + "\n"


def built_format(ruleset: Model, name: str, place: Place) -> str:
    """The format with sections that a name spells, or without a name the first."""
    built = [key for key, each in ruleset.formats.items() if each.sections]
    if not built:
        raise mistake("a decklist needs a format with `sections:` under `formats:`, and there is none", place)
    try:
        return match("format with sections", name, built) if name else built[0]
    except InputError as error:
        raise mistake(str(error), place) from None


@frozen
class _Listed:
    """A line's cards. The section is a zone, or the role of one that the format lacks."""

    section: str
    entry: Entry
    place: Place


@define
class _DeckReader:
    ruleset: Model
    format: str
    entries: EntryReader
    log: Log
    headings: Headings
    section: str
    heading: str = ""  # the last that opened a section
    previous: str = ""  # what the line before was: card, gap (after a card), about, or other
    grouped: bool = False  # the list has headings or comments that sort its cards
    about: list[str] = Factory(list)
    listed: list[_Listed] = Factory(list)
    gaps: list[int] = Factory(list)  # which of `listed` follow an empty line, with no heading
    totals: list[tuple[int, Place]] = Factory(list)

    def read(self, line: str, place: Place, run: tuple[int, int]) -> None:
        previous, self.previous = self.previous, "other"
        comment = COMMENT.fullmatch(line)
        text = comment[1] if comment else line
        if not line:
            self.previous = "gap" if previous in ("card", "gap") else previous
        elif entry := self.entries.exact(line):
            self.card(entry, place, previous)
        elif mark := _SIDEBOARD_MARK.match(line):
            side = self.headings.zone(SIDEBOARD) or SIDEBOARD
            self.listed.append(_Listed(side, self.entry(line[mark.end() :], side), place))
        elif _FORMAT.fullmatch(text):
            self.previous = previous
        elif section := self.headings.section(text, in_comment=bool(comment)):
            self.section, self.heading = section, word(text)
        elif comment:
            self.about += [text] * (not self.listed and not self.heading)
            self.grouped |= bool(self.listed)
        elif word(line) == "about" and not self.listed:
            self.previous = "about"
        elif previous == "about" and line.startswith("Name "):
            self.about.append(line.removeprefix("Name "))
        elif (total := headings.stated_total(line)) is not None:
            self.totals.append((total, place))
        elif self.headings.is_group(line, run):
            self.grouped = True
        elif line.endswith(":") or line.startswith(("[", "!")) or headings.role(line):
            raise mistake(unknown("section", shorten(line.strip("[]!: ")), self.headings.zones))
        else:
            self.card(self.entry(line, self.section), place, previous)

    def entry(self, line: str, section: str) -> Entry:
        """Cards that play no part need not exist."""
        if section in self.headings.zones:
            return self.entries.entry(line)
        count = re.match(r"\d{1,9}", line)
        return Entry(card="", count=int(count[0]) if count else 1)

    def card(self, entry: Entry, place: Place, previous: str) -> None:
        self.previous = "card"
        if previous == "gap":
            main = self.headings.zones[0]
            # Arena lists these first, and doesn't always head the deck that follows.
            if self.heading in (COMMANDER, COMPANION) and not any(x.section == main for x in self.listed):
                self.section, self.heading = main, ""
            else:
                self.gaps.append(len(self.listed))
        self.listed.append(_Listed(self.section, entry, place))

    def size(self, zone: str) -> range:
        with suppress(InputError):  # reported with the format
            least, most = self.ruleset.formats[self.format].sections[zone].size
            return range(number(self.ruleset, least), number(self.ruleset, most) + 1)
        return range(0)

    def place_last_block(self) -> None:
        """MTGO and Cockatrice mark a sideboard by one empty line alone, and Moxfield a commander too."""
        if len(self.gaps) != 1 or self.grouped:
            return
        head, tail = self.listed[: self.gaps[0]], self.listed[self.gaps[0] :]
        sizes, size = _sizes(head), sum(each.entry.count for each in tail)
        main, section = self.headings.zone(MAIN) or "", tail[0].section
        follows_deck = section == main and not self.heading and sizes[main] in self.size(main)
        if any(each.section != section for each in tail) or not (
            follows_deck or headings.role(section) == SIDEBOARD
        ):
            return
        block = f"the {counted(size, 'card')} after the empty line"
        for wanted in (SIDEBOARD, COMMANDER):
            zone = self.headings.zone(wanted)
            if (
                zone
                and not sizes[zone]
                and size in self.size(zone)
                and (wanted == SIDEBOARD or 0 not in self.size(zone))
            ):
                self.listed = head + [_Listed(zone, each.entry, each.place) for each in tail]
                self.log.warn(
                    tail[0].place, f"{block} went to {zone}; head them `[{zone}]` or `[{section}]` to be sure"
                )
                return
        if follows_deck:
            self.log.warn(
                tail[0].place, f"{block} stayed in {main}; head them `[sideboard]` or `[{main}]` to be sure"
            )

    def sections(self) -> dict[str, tuple[Entry, ...]]:
        found: dict[str, dict[str, Entry]] = {zone: {} for zone in self.headings.zones}
        sizes, unplayed = _sizes(self.listed), dict[str, Place]()
        for each in self.listed:
            if each.section in found:
                with self.log.catching():
                    add(found[each.section], each.entry, each.place)
            else:
                unplayed.setdefault(each.section, each.place)
        for section, place in unplayed.items():
            cause = f"{self.format} has no such section"
            self.log.warn(
                place, f"left out: {counted(sizes[section], 'card')} of the {section}, since {cause}"
            )
        for total, place in self.totals:
            if total not in (sizes.total(), *sizes.values()):
                self.log.warn(
                    place, f"this line says {total}, but the list has {counted(sizes.total(), 'card')}"
                )
        return {zone: tuple(entries.values()) for zone, entries in found.items() if entries}


def _sizes(listed: list[_Listed]) -> Counter[str]:
    sizes: Counter[str] = Counter()
    for each in listed:
        sizes[each.section] += each.entry.count
    return sizes

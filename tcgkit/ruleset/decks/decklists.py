"""Decklists, as people and other tools write them."""

import re
from collections.abc import Iterable
from pathlib import Path

from attrs import evolve

from tcgkit.ruleset.cards import CardIndex
from tcgkit.ruleset.limits import MAX_COPIES, MAX_DECKLIST_BYTES
from tcgkit.ruleset.model import Deck, Entry, Model
from tcgkit.ruleset.problems import Log, Place, mistake, unknown
from tcgkit.ruleset.spelling import match, shorten, tidy, word
from tcgkit.ruleset.texts import read_text, shown
from tcgkit.ruleset.yaml import nodes
from tcgkit.ruleset.yaml.nodes import Node

Line = tuple[str, Place]

_COUNT = r"(?P<count>\d{1,9})"
_COUNTED = tuple(
    re.compile(pattern, re.IGNORECASE)
    for pattern in (
        rf"{_COUNT}[,;]? (?P<name>.+)",
        rf"{_COUNT} ?[x×*장枚] (?P<name>.+)",
        rf"[x×]{_COUNT} (?P<name>.+)",
        rf"(?P<name>.+?)(?: [x*]| ?×) ?{_COUNT}",
        rf"(?P<name>.+) \([x×]?{_COUNT}\)",
        rf"{_COUNT}[x×,;](?P<name>.+)",
    )
)
_COMMENT = re.compile(r"(?:#+|//+) ?(.*)")
_TRAILING_COMMENT = re.compile(r" (?:#|//)")
_FORMAT = re.compile(r"format ?: ?(\S+)", re.IGNORECASE)
_HEADING = re.compile(
    r"[\[!=*\- ]*(?P<title>.*?)[\]:=*\- ]*(?:\(?\d+(?: cards)?\)?)?[\]:=*\- ]*", re.IGNORECASE
)
_LONGEST_HEADING = 80
_FIRST_SECTION = ("main", "deck", "mainboard", "maindeck", "메인", "덱", "メイン", "デッキ")


def file_lines(path: Path, encoding: str = "") -> list[Line]:
    """The lines of a decklist file."""
    file = shown(path)
    lines = read_text(path, MAX_DECKLIST_BYTES, encoding).split("\n")
    return [(line, Place(file, number)) for number, line in enumerate(lines, 1) if line.strip()]


def yaml_lines(node: Node) -> list[Line]:
    """The lines of a decklist in YAML: a list, a block of text, counts by name, or such lists by zone."""
    if isinstance(node.value, list):
        return [line for item in node.value for line in yaml_lines(item)]
    if not isinstance(node.value, dict):
        return [(line, node.start.below(i)) for i, line in enumerate(nodes.text(node).split("\n"))]
    lines: list[Line] = []
    for key, item in node.value.items():
        if type(item.value) is int:
            lines.append((f"{item.value} {key}", item.place))
        else:
            lines += [(f"[{key}]", item.place), *yaml_lines(item)]
    return lines


def read_entries(lines: Iterable[Line], index: CardIndex, log: Log) -> tuple[Entry, ...]:
    """Lines that have no sections, such as a zone's `start`."""
    entries: dict[str, Entry] = {}
    for written, place in lines:
        line = tidy(written)
        if line and (index.exact(line) or not _COMMENT.match(line)):
            with log.catching(place):
                _add(entries, _entry(line, index) or _loose_entry(line, index), place)
    return tuple(entries.values())


def read_deck(
    lines: list[Line], place: Place, ruleset: Model, index: CardIndex, log: Log, format: str = ""
) -> Deck:
    """A deck in `format`, else in the one that a `# format:` line names, else the first with sections."""
    lines = [(tidy(line), at) for line, at in lines if tidy(line)]
    format = _format(lines, place, ruleset, format)
    zones = list(ruleset.formats[format].sections)
    sections: dict[str, dict[str, Entry]] = {zone: {} for zone in zones}
    zone, about, leading = zones[0], [], True
    for line, at in lines:
        comment = _COMMENT.fullmatch(line)
        with log.catching(at):
            if entry := _entry(line, index):
                _add(sections[zone], entry, at)
            elif _FORMAT.fullmatch(comment[1] if comment else line):
                continue
            elif heading := _heading(comment[1] if comment else line, zones):
                zone = heading
            elif comment:
                about += [comment[1]] * leading
                continue
            elif line.endswith(":") or line.startswith(("[", "!")):
                raise mistake(unknown("section", shorten(line.strip("[]!: ")), zones))
            else:
                _add(sections[zone], _loose_entry(line, index), at)
        leading = False
    cards = {zone: tuple(entries.values()) for zone, entries in sections.items() if entries}
    return Deck(format=format, cards=cards, about=" ".join(about).strip(), place=place)


def _format(lines: list[Line], place: Place, ruleset: Model, format: str) -> str:
    built = [name for name, each in ruleset.formats.items() if each.sections]
    if not built:
        raise mistake("a decklist needs a format with `sections:` under `formats:`, and there is none", place)
    for line, at in lines:
        if not format and (named := _FORMAT.fullmatch(line.lstrip("#/ "))):
            format, place = named[1], at
    log = Log()
    with log.catching(place):
        format = match("format with sections", format, built) if format else built[0]
    log.finish()
    return format


def _heading(line: str, zones: list[str]) -> str | None:
    found = _HEADING.fullmatch(line) if len(line) <= _LONGEST_HEADING else None
    if not found:
        return None

    def core(title: str) -> str:
        return re.sub(r"(?<=.)_?(deck|덱|デッキ)$", "", word(title)).rstrip("_")

    for same in (word, core):
        for zone in zones:
            if same(zone) == same(found["title"]):
                return zone
    return zones[0] if core(found["title"]) in _FIRST_SECTION else None


def _readings(line: str) -> list[tuple[str, int]]:
    """Each way to take a line as a name and a count, the whole line first: a name may begin with a number."""
    cuts = [found.start() for found in _TRAILING_COMMENT.finditer(line)]
    readings = []
    for text in (line, *(line[:cut] for cut in cuts[:3])):
        readings.append((text, 1))
        readings += [
            (found["name"], int(found["count"])) for form in _COUNTED if (found := form.fullmatch(text))
        ]
    return readings


def _entry(line: str, index: CardIndex) -> Entry | None:
    for written, count in _readings(line):
        if name := index.exact(written):
            return Entry(card=name, count=count)
    return None


def _loose_entry(line: str, index: CardIndex) -> Entry:
    readings = _readings(_TRAILING_COMMENT.split(line)[0])
    written, count = readings[1] if len(readings) > 1 else readings[0]
    if re.match(r"-\d", written):
        raise mistake(f"a count can't be negative: '{shorten(line)}'")
    return Entry(card=index.find(re.sub(r"^[xX×] ", "", written)), count=count)


def _add(entries: dict[str, Entry], entry: Entry, place: Place) -> None:
    earlier = entries.get(entry.card, evolve(entry, count=0, place=place))
    if earlier.count + entry.count > MAX_COPIES:
        raise mistake(f"more than the limit of {MAX_COPIES:,} copies of '{entry.card}'")
    if entry.count:
        entries[entry.card] = evolve(earlier, count=earlier.count + entry.count)


def decklist_text(deck: Deck) -> str:
    """A deck as a decklist file, which reads back as the same deck."""
    lines = [f"# {line}" for line in deck.about.splitlines()] + [f"# format: {deck.format}"]
    for zone, entries in deck.cards.items():
        lines += ["", f"[{zone}]", *(f"{entry.count} {entry.card}" for entry in entries)]
    return "\n".join(lines) + "\n"

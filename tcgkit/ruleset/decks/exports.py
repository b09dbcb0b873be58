"""Decks from text, YAML, XML and spreadsheets, all as the lines of a decklist."""

import re
from pathlib import Path
from xml.parsers import expat

from tcgkit.ruleset.decks.entries import Line
from tcgkit.ruleset.limits import MAX_DECKLIST_BYTES
from tcgkit.ruleset.problems import Log, Place, mistake
from tcgkit.ruleset.sheets.files import read_worksheets
from tcgkit.ruleset.sheets.headers import OTHER_TITLES, bare
from tcgkit.ruleset.sheets.worksheets import Worksheet
from tcgkit.ruleset.spelling import YES, fold, whole_number
from tcgkit.ruleset.texts import decode, read_bytes, shown
from tcgkit.ruleset.yaml import nodes
from tcgkit.ruleset.yaml.nodes import Node

_TEXT_TABLES, _WORKBOOKS = (".csv", ".tsv"), (".xlsx", ".ods")
# In order of preference, where two files have one name.
DECK_SUFFIXES = (".txt", ".dec", ".dek", ".cod", ".mwdeck", *_TEXT_TABLES, *_WORKBOOKS)

_XML_START = re.compile(r"\s*<(\?xml|!--|!DOCTYPE|cockatrice_deck\b|deck\b)", re.IGNORECASE)
_TITLES = {
    "name": f"name {OTHER_TITLES['name']}",
    "count": "count quantity qty copies amount 수량 매수 장수 枚数 数量 anzahl quantité cantidad",
    "section": "section zone board",
    "sideboard": "sideboard sideboarded",
}
_COLUMNS = {title: field for field, titles in _TITLES.items() for title in titles.split()}


def file_lines(path: Path, encoding: str, log: Log) -> tuple[list[Line], str]:
    """The lines of a deck's file, empty ones included, and how it was read."""
    file, suffix = shown(path), path.suffix.casefold()
    data = read_bytes(path, MAX_DECKLIST_BYTES)
    if suffix in (*_TEXT_TABLES, *_WORKBOOKS):
        tables = [table for table in read_worksheets(path, encoding, _score) if not table.hidden]
        headed = [table for table in tables if table.header(_score)[0]]
        if len(headed) > 1 or (not headed and suffix in _WORKBOOKS):
            raise mistake("a deck's workbook needs one tab with the columns 'count' and 'name'", Place(file))
        if headed:
            return _table_lines(headed[0], log), headed[0].how
    decoded = decode(data, file, encoding)
    if _XML_START.match(decoded.text):
        return _xml_lines(decoded.text.lstrip(), file), f"{decoded.how()}, XML"
    return [(line, Place(file, n)) for n, line in enumerate(decoded.text.split("\n"), 1)], decoded.how()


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


def _xml_lines(text: str, file: str) -> list[Line]:
    """Cockatrice's .cod and MTGO's .dek."""
    parser, roots = expat.ParserCreate(), list[str]()
    lines: list[Line] = []

    def here() -> Place:
        return Place(file, parser.CurrentLineNumber)

    def card(count: str, name: str) -> None:
        if not count.strip().isdecimal() or not name.strip():
            raise mistake("this card needs a name and a whole number of copies", here())
        lines.append((f"{count}x {name}", here()))

    def element(tag: str, attributes: dict[str, str]) -> None:
        if not roots and tag not in ("cockatrice_deck", "Deck"):
            raise mistake("this XML is not a deck from Cockatrice or MTGO; export the deck as text", here())
        roots.append(tag)
        if tag == "zone":
            lines.append((f"[{attributes.get('name', 'main')}]", here()))
        elif tag == "card":
            card(attributes.get("number", "1"), attributes.get("name", ""))
        elif tag == "Cards":
            lines.append(
                ("[sideboard]" if fold(attributes.get("Sideboard", "")) in YES else "[main]", here())
            )
            card(attributes.get("Quantity", ""), attributes.get("Name", ""))

    def doctype(*_: object) -> None:
        raise mistake("a deck's XML can't have a DOCTYPE", here())  # its entities could be any size

    parser.StartElementHandler, parser.StartDoctypeDeclHandler = element, doctype
    try:
        parser.Parse(text, True)
    except expat.ExpatError as error:
        cause = f"this is not valid XML: {expat.ErrorString(error.code)}"
        raise mistake(cause, Place(file, error.lineno)) from None
    return lines


def _columns(row: list[str]) -> dict[str, int]:
    return {_COLUMNS[bare(cell)]: at for at, cell in reversed(list(enumerate(row))) if bare(cell) in _COLUMNS}


def _score(row: list[str]) -> int:
    columns = _columns(row)
    return len(columns) if columns.keys() >= {"name", "count"} else 0


def _table_lines(table: Worksheet, log: Log) -> list[Line]:
    _, top = table.header(_score)
    columns = _columns(table.rows[top])
    lines: list[Line] = []
    for row in range(top + 1, len(table.rows)):
        cells = {field: table.cell(row, column) for field, column in columns.items()}
        place = table.place(row, columns["name"])
        if cells["name"] and _columns(table.rows[row]) != columns:
            side = "sideboard" if fold(cells.get("sideboard", "")) in YES else "main"
            with log.catching(table.place(row, columns["count"])):
                card = f"{whole_number(cells['count'])}x {cells['name']}"
                lines += [(f"[{cells.get('section') or side}]", place), (card, place)]
    return lines

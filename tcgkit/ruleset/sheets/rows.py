"""A sheet's cards: which tab holds them, and what each row under the header is."""

import re
import unicodedata
from pathlib import Path

from attrs import evolve

from tcgkit.ruleset.cards import is_blank
from tcgkit.ruleset.model import FaceCell, Model
from tcgkit.ruleset.problems import Log, Place, Problem, counted, listed, mistake, unknown
from tcgkit.ruleset.sheets.files import read_worksheets
from tcgkit.ruleset.sheets.headers import Columns, Headers
from tcgkit.ruleset.sheets.prose import is_prose
from tcgkit.ruleset.sheets.totals import split_totals
from tcgkit.ruleset.sheets.worksheets import NO_VALUE, Worksheet
from tcgkit.ruleset.spelling import BLANKS, fold, match, shorten, tidy, word
from tcgkit.ruleset.written_cards import WrittenCard
from tcgkit.ruleset.yaml.nodes import Node
from tcgkit.ruleset.yaml.shapes import Sheet

# #REF! and #NAME? in any language, #N/A and its translations, LibreOffice's codes, and a column too narrow.
_ERROR = re.compile(r"#[¡¿]?[^\W\da-z_][^\sa-z]*[!?]|#(N/[ADB]|NV|Н/Д|GETTING_DATA)|(Err|Fehler):\d{3}|#{3,}")
_GROUPED = re.compile(r"-?[1-9][0-9]{0,2}([.,])[0-9]{3}(\1[0-9]{3})*")
_LARGE = re.compile(r"-?[1-9]([0-9]{2,}|[0-9]{0,2}([.,])[0-9]{3}(\2[0-9]{3})+)")
# Ticked-off boxes and formulas filled down leave these in rows that hold no card.
_LEFTOVERS = frozenset({*BLANKS, "false", "0", NO_VALUE.casefold()})


def read_sheet(path: Path, sheet: Sheet, ruleset: Model, log: Log) -> list[WrittenCard]:
    """The cards of one sheet, as written."""
    headers = Headers(sheet, ruleset)
    table = _choose(read_worksheets(path, sheet.encoding, headers.score), sheet, headers)
    note = log.reading(path, table.tab, table.how)
    columns = _columns(table, headers, ruleset, log)
    kind = sheet.type and match("card type", sheet.type, ruleset.card_types)
    rows = [_row(table, columns, index, sheet) for index in range(columns.top + 1, len(table.rows))]
    if rows and rows[0] and _is_legend(rows[0]):
        log.warn(rows[0].place, "this row has no name and no number, so it is taken as part of the header")
        rows[0] = None
    for stat in columns.fields.keys() & ruleset.stats:
        if ruleset.stats[stat].type == "number":
            _ungroup_thousands([row.given for row in rows if row and stat in row.given], stat)
    cards, totals = split_totals(_without_skipped(rows, sheet, log), ruleset, log)
    if not cards:
        cause = "there are no cards under this header; add a row for each, or delete the sheet"
        raise mistake(cause, table.place(columns.top, columns.fields["name"]))
    for card in cards if kind else ():
        card.given.setdefault("type", Node(kind, sheet.place, kind))
    if prose := [card for card in cards if _take_prose(card, ruleset)]:
        title = shorten(table.cell(columns.top, columns.fields["effect"]))
        cause = (
            f"the column '{title}' holds prose for {counted(len(prose), 'card')}, which is read as their text"
        )
        log.warn(prose[0].given["effect"].place, f"{cause}; `columns: {{text: {title}}}` reads all of it so")
    note.insert(0, counted(len(cards), "row"))
    if totals:
        note.append(f"without the totals at {listed(total.place.cell for total in totals)}")
    return cards


def _choose(tables: list[Worksheet], sheet: Sheet, headers: Headers) -> Worksheet:
    if sheet.tab:
        tabs = {table.tab: table for table in tables}
        if "" in tabs:
            raise mistake(f"'{sheet.file}' is a text file, which has no tabs")
        return tabs[match("tab", sheet.tab, tabs)]
    visible = [table for table in tables if not table.hidden]
    if not visible:
        raise mistake(f"'{sheet.file}' has no visible tab")
    scores = {table.tab: table.header(headers.score)[0] for table in visible}
    # A tab with names alone is more likely a decklist or an index than a second set of cards.
    likely = [x for x in visible if scores[x.tab] > 1] or [x for x in visible if scores[x.tab]] or visible[:1]
    if len(likely) > 1:
        names = ", ".join(table.tab for table in likely)
        raise mistake(
            f"several tabs hold cards ({names}); name each in `sheets:` with `tab:`", Place(likely[0].file)
        )
    return likely[0]


def _columns(table: Worksheet, headers: Headers, ruleset: Model, log: Log) -> Columns:
    if not any(map(any, table.rows)):
        raise mistake("the sheet is empty; it needs a header and a row for each card", Place(table.file))
    score, top = table.header(headers.score)
    if not score:
        cause = (
            "no header row with a 'name' column was found; add one, or map yours with `columns: {name: ...}`"
        )
        raise mistake(cause, table.place(0, 0))
    columns = headers.columns(table, top, log)
    if (
        "type" not in columns.fields
        and not headers.sheet.type
        and len(ruleset.card_types) > 1
        and not ruleset.cards
    ):
        cause = "the sheet has no 'type' column; add one, map it in `columns:`, or give the sheet a `type:`"
        raise mistake(cause, table.place(top, columns.fields["name"]))
    return columns


def _row(table: Worksheet, columns: Columns, index: int, sheet: Sheet) -> WrittenCard | None:
    """A row as a card, with whatever keeps it from being one. Empty rows and headings give None."""
    if not any(table.rows[index]):
        return None

    def cell(column: int) -> str:
        return unicodedata.normalize("NFC", table.cell(index, column))

    cells = {field: cell(column) for field, column in columns.fields.items()}
    name, place = tidy(cells["name"]), table.place(index, columns.fields["name"])
    own = [cells[field] for field, column in columns.fields.items() if (index, column) not in table.echoes]
    if _is_heading(table, columns, index) or not any(own):
        return None
    if fold(name) in ("", NO_VALUE.casefold()) and all(text.casefold() in _LEFTOVERS for text in own):
        return None
    given, blanks, faults = {}, {}, []
    for field, text in cells.items():
        at = table.place(index, columns.fields[field])
        if cause := cell_fault(text):
            faults.append(Problem(at, f"{field} of '{shorten(name)}': {cause}"))
        elif not text:
            blanks[field] = at
        elif field != "name":
            given[field] = Node(text, at, text, at)
    header = table.rows[columns.top]
    if not name:
        faults = [Problem(place, "this row has values but no name")]
    elif table.lines and cell(len(header)) and header[-1].strip():
        cause = "this row has more cells than the header; put quotes around a cell that holds the separator"
        faults = [Problem(table.place(index, len(header)), cause)]
    notes = {title: cell(column) for title, column in columns.notes.items() if cell(column)}
    face = {
        field: FaceCell(text=cell(column), place=table.place(index, column))
        for field, column in columns.face.items()
        if cell(column) not in BLANKS
    }
    return WrittenCard(name, place, given, notes, blanks, faults, sheet, face)


def cell_fault(text: str) -> str:
    """Why a cell holds no value, if its formula failed."""
    if text == NO_VALUE:
        return "its formula has no stored result; open the workbook in a spreadsheet and save it"
    return f"'{shorten(text)}' is a spreadsheet's error; mend its formula" if _ERROR.fullmatch(text) else ""


def _is_heading(table: Worksheet, columns: Columns, index: int) -> bool:
    """Whether a row repeats the header, or is a band that is merged over the name and other fields."""
    used = columns.fields.values()
    return all(word(table.cell(index, x)) == word(table.cell(columns.top, x)) for x in used) or any(
        columns.fields["name"] in span and sum(column in span for column in used) > 1
        for span in table.spans.get(index, ())
    )


def _is_legend(row: WrittenCard) -> bool:
    """Whether the row under the header gives its units or explains it."""
    return not row.name and not any(cell.text.isdigit() for cell in row.given.values())


def _without_skipped(rows: list[WrittenCard | None], sheet: Sheet, log: Log) -> list[WrittenCard | None]:
    names = {fold(row.name): row.name for row in rows if row}
    for name in sheet.skip:
        if fold(name) not in names:
            log.add(sheet.place, "nothing to skip: " + unknown("row", shorten(name), names.values()))
    skipped = set(map(fold, sheet.skip))
    return [None if row and fold(row.name) in skipped else row for row in rows]


def _ungroup_thousands(rows: list[dict[str, Node]], stat: str) -> None:
    """`1,500` could be one and a half, but not in a column that also holds an 800 or a `1,000,000`."""
    if any(_LARGE.fullmatch(row[stat].text) for row in rows):
        for row in rows:
            if _GROUPED.fullmatch(row[stat].text):
                digits = re.sub("[.,]", "", row[stat].text)
                row[stat] = evolve(row[stat], value=digits, text=digits)


def _take_prose(card: WrittenCard, ruleset: Model) -> bool:
    """Move prose from a card's effect to its text, so that it is listed as unimplemented."""
    effect, text = card.given.get("effect"), card.given.get("text")
    if not effect or is_blank(effect) or not is_prose(effect.text, ruleset):
        return False
    whole = effect.text if not text or is_blank(text) else f"{effect.text}\n{text.text}"
    card.given.update(effect=Node(None, effect.place), text=evolve(effect, value=whole, text=whole))
    return True

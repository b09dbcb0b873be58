"""Card sheets: which tab, which row is the header, and what each column and row means."""

import difflib
import unicodedata
from pathlib import Path

from tcgkit.ruleset.cards import FIELDS, WrittenCard, is_blank
from tcgkit.ruleset.model import Model
from tcgkit.ruleset.problems import InputError, Log, Place, mistake, unknown
from tcgkit.ruleset.sheets.worksheets import HEADER_ROWS, Worksheet, read_tables
from tcgkit.ruleset.spelling import BLANKS, match, shorten, tidy, whole_number, word
from tcgkit.ruleset.yaml.nodes import Node
from tcgkit.ruleset.yaml.shapes import Sheet

NOTES = "notes"

_OTHER_HEADERS = {
    "name": "card_name card title 이름 카드명 카드_이름 명칭 名前 名称 カード名 卡名 "
    "nom nombre nome naam название",
    "type": "card_type kind 종류 타입 유형 카드_종류 種類 種別 タイプ 类型 typ tipo тип",
    "effect": "effects 효과 効果 效果 effekt effet efecto efeito effetto эффект",
    "text": "rules_text card_text description 텍스트 설명 テキスト 説明 描述 "
    "texte texto testo beschreibung текст",
}
_SYNONYMS = {header: field for field, headers in _OTHER_HEADERS.items() for header in headers.split()}
_TOTALS = ("total", "totals", "sum", "summe", "합계", "合計")
_MISSPELT = 0.8


def read_sheet(path: Path, sheet: Sheet, ruleset: Model, log: Log) -> list[WrittenCard]:
    """The cards of one sheet, as written."""
    headers = _Headers(sheet, ruleset)
    table = _choose(read_tables(path, sheet.encoding, headers.score), sheet, headers)
    top = headers.row(table)
    if not any(map(any, table.rows)):
        raise mistake("the sheet is empty; it needs a header and a row for each card", Place(table.file))
    if top is None:
        cause = (
            "no header row with a 'name' column was found; add one, or map yours with `columns: {name: ...}`"
        )
        raise mistake(cause, table.place(0, 0))
    columns, notes = headers.columns(table, top, log)
    if "type" not in columns and not sheet.type and len(ruleset.card_types) > 1 and not ruleset.cards:
        cause = "the sheet has no 'type' column; add one, map it in `columns:`, or give the sheet a `type:`"
        raise mistake(cause, table.place(top, columns["name"]))
    kind = sheet.type and match("card type", sheet.type, ruleset.card_types)
    drafts: list[WrittenCard] = []
    for index in range(top + 1, len(table.rows)):
        with log.catching():
            draft = _draft(table, top, index, columns, notes)
            if draft and not _is_total(draft, drafts):
                if kind:
                    draft.given.setdefault("type", Node(kind, sheet.place, kind))
                drafts.append(draft)
    if not drafts:
        cause = "there are no cards under this header; add a row for each, or delete the sheet"
        raise mistake(cause, table.place(top, columns["name"]))
    return drafts


def _draft(
    table: Worksheet, top: int, index: int, columns: dict[str, int], notes: dict[str, int]
) -> WrittenCard | None:
    row, header = table.rows[index], table.rows[top]
    if not any(row):
        return None

    def cell(column: int) -> str:
        return unicodedata.normalize("NFC", row[column].strip()) if column < len(row) else ""

    if all(word(cell(column)) == word(header[column]) for column in columns.values()):
        return None
    name = tidy(cell(columns["name"]))
    place = table.place(index, columns["name"])
    if not name:
        # Ticked-off boxes and formulas filled down leave these in rows that hold no card.
        if any(cell(column).casefold() not in {*BLANKS, "false"} for column in columns.values()):
            raise mistake("this row has values but no name", place)
        return None
    if table.lines and cell(len(header)) and header[-1].strip():
        cause = "this row has more cells than the header; put quotes around a cell that holds the separator"
        raise mistake(cause, table.place(index, len(header)))
    given, blanks = {}, {}
    for field, column in columns.items():
        at = table.place(index, column)
        if not cell(column):
            blanks[field] = at
        elif field != "name":
            given[field] = Node(cell(column), at, cell(column), at)
    return WrittenCard(
        name, place, given, {title: cell(at) for title, at in notes.items() if cell(at)}, blanks
    )


def _is_total(draft: WrittenCard, above: list[WrittenCard]) -> bool:
    """Whether a row only adds up those above it. A card may be called Total, so the sums must be right."""
    if word(draft.name).strip(":") not in _TOTALS or not draft.given:
        return False
    try:
        for key, node in draft.given.items():
            cells = [each.given[key] for each in above if key in each.given and not is_blank(each.given[key])]
            if whole_number(node.text) != sum(whole_number(cell.text) for cell in cells):
                return False
    except InputError:
        return False
    return True


def _choose(tables: list[Worksheet], sheet: Sheet, headers: "_Headers") -> Worksheet:
    tabs = {table.tab: table for table in tables}
    if sheet.tab:
        if "" in tabs:
            raise mistake(f"'{sheet.file}' is a text file, which has no tabs")
        return tabs[match("tab", sheet.tab, tabs)]
    if not tables:
        raise mistake(f"'{sheet.file}' has no tabs")
    scores = {
        tab: max(map(headers.score, table.rows[:HEADER_ROWS]), default=0) for tab, table in tabs.items()
    }
    # A tab with names alone is more likely a decklist or an index than a second set of cards.
    likely = [tab for tab in tabs if scores[tab] > 1] or [tab for tab in tabs if scores[tab]]
    if len(likely) > 1:
        cause = f"several tabs hold cards ({', '.join(likely)}); name each in `sheets:` with `tab:`"
        raise mistake(cause, Place(tables[0].file))
    return tabs[likely[0]] if likely else tables[0]


class _Headers:
    """Matches a row's cells to a card's fields and stats."""

    def __init__(self, sheet: Sheet, ruleset: Model) -> None:
        self.sheet = sheet
        self.fields = {word(field): field for field in (*ruleset.stats, *FIELDS)}
        self.mapped: dict[str, str] = {}
        known = {NOTES: NOTES} | self.fields
        for left, right in sheet.columns.items():
            # Either way round is understood. When both sides could be fields, the key is the field.
            forward = left in self.fields.values() or (word(left) in known and word(right) not in known)
            field, header = (left, right) if forward else (right, left)
            if word(field) not in known:
                raise mistake(unknown("field or stat in `columns:`", left, self.fields.values()), sheet.place)
            self.mapped[word(header)] = known[word(field)]

    def meanings(self, row: list[str]) -> dict[int, str]:
        """The field of each column that has one. The map outranks a field's own name, and that a synonym."""
        words = {column: word(cell).strip("_:*") for column, cell in enumerate(row) if cell}
        found = {
            column: self.mapped[word(row[column])] for column in words if word(row[column]) in self.mapped
        }
        for names in (self.fields, _SYNONYMS):
            taken = set(found.values())
            for column, text in words.items():
                if text in names and names[text] not in taken:
                    found.setdefault(column, names[text])
        return found

    def score(self, row: list[str]) -> int:
        """How many fields a row names, if it could be the header at all."""
        fields = set(self.meanings(row).values())
        return len(fields) if "name" in fields else 0

    def row(self, table: Worksheet) -> int | None:
        """The header's index."""
        scores = [self.score(row) for row in table.rows[:HEADER_ROWS]]
        return scores.index(max(scores)) if any(scores) else None

    def columns(self, table: Worksheet, top: int, log: Log) -> tuple[dict[str, int], dict[str, int]]:
        """The columns of fields and stats, and those that are kept as notes."""
        header = table.rows[top]
        meanings = self.meanings(header)
        missing = [text for text, field in self.fields.items() if field not in meanings.values()]
        columns: dict[str, int] = {}
        notes: dict[str, int] = {}
        for column, title in enumerate(map(tidy, header)):
            field = meanings.get(column)
            if field in columns:
                other = table.place(top, columns[field]).cell
                log.add(table.place(top, column), f"two columns give '{field}'; the other is at {other}")
            elif field and field in self.fields.values():
                columns[field] = column
            elif title:
                if not field and (near := difflib.get_close_matches(word(title), missing, 1, _MISSPELT)):
                    meant = self.fields[near[0]]
                    log.add(
                        table.place(top, column),
                        f"unknown column '{shorten(title)}'; did you mean '{meant}'? "
                        f"If not, keep it with `columns: {{{shorten(title)}: {NOTES}}}`",
                    )
                    columns[meant] = column
                    missing.remove(near[0])
                else:
                    notes[f"{title} ({column + 1})" if title in notes else title] = column
        for text in self.mapped.keys() - set(map(word, header)):
            log.add(self.sheet.place, unknown(f"column of {self.sheet.file}", text, filter(None, header)))
        return columns, notes

"""Which column of a sheet gives which field or stat of its cards."""

import difflib
import re

from attrs import Factory, frozen

from tcgkit.ruleset.cards import FIELDS
from tcgkit.ruleset.faces import FACE_FIELDS, could_be, face_field
from tcgkit.ruleset.model import Model
from tcgkit.ruleset.problems import Log, mistake, unknown
from tcgkit.ruleset.sheets.worksheets import Worksheet, column_letters, column_number
from tcgkit.ruleset.spelling import BLANKS, fold, shorten, tidy, word
from tcgkit.ruleset.yaml.shapes import Sheet

NOTES = "notes"

# Other titles of the fixed columns, and translations of the stats that most games have.
OTHER_TITLES = {
    "name": "cardname card title 이름 카드명 카드이름 명칭 名前 名称 名稱 カード名 卡名 卡牌名称 "
    "nom nombre nome naam nazwa kartenname название",
    "type": "cardtype kind 종류 타입 유형 카드종류 種類 種別 タイプ 类型 類型 typ tipo тип",
    "effect": "effects 효과 効果 效果 effekt effet efecto efeito effetto efekt эффект",
    "text": "rulestext cardtext description 텍스트 설명 テキスト 説明 描述 "
    "texte texto testo beschreibung текст",
    "cost": "비용 코스트 コスト 费用 費用 kosten coût coste costo custo koszt стоимость",
    "power": "파워 パワー 力量 stärke puissance poder сила",
    "attack": "공격력 攻撃力 攻击力 angriff attaque ataque attacco атака",
    "defense": "방어력 守備力 防御力 verteidigung défense defensa defesa difesa защита",
    "health": "체력 体力 生命值 leben santé salud здоровье",
    "rarity": "희귀도 레어도 レアリティ 稀有度 seltenheit rareté rareza raridade rarità редкость",
}
_MISSPELT = 0.8


def bare(title: str) -> str:
    """A title's letters, so that `Swim speed:`, `SwimSpeed` and `swim_speed` are one."""
    return re.sub(r"[ _\-:*.]+", "", fold(title))


@frozen
class Columns:
    """A sheet's header row, the columns of its fields and stats, those of the cards' look, and the notes."""

    top: int
    fields: dict[str, int] = Factory(dict)
    notes: dict[str, int] = Factory(dict)
    face: dict[str, int] = Factory(dict)


class Headers:
    """Matches a row's cells to a card's fields and stats."""

    def __init__(self, sheet: Sheet, ruleset: Model) -> None:
        self.sheet, self.ruleset = sheet, ruleset
        fields = (*ruleset.stats, *FIELDS)
        self.fields = {word(field): field for field in fields}
        self.loosely = {bare(field): field for field in fields}
        self.synonyms = {x: field for field in fields for x in OTHER_TITLES.get(word(field), "").split()}
        self.titled: dict[str, str] = {}
        self.lettered: dict[int, str] = {}
        known = {NOTES: NOTES} | self.fields
        for left, right in sheet.columns.items():
            # Either way round is understood. When both sides could be fields, the key is the field.
            forward = left in fields or (word(left) in known and word(right) not in known)
            field, title = (left, right) if forward else (right, left)
            meant = known.get(word(field))
            if not meant:
                field, title = (left, right) if face_field(left) else (right, left)
                meant = face_field(field)
            if not meant:
                cause = unknown("field or stat in `columns:`", left, (*fields, *FACE_FIELDS))
                raise mistake(cause, sheet.place)
            if letters := re.fullmatch("column_([a-z]{1,2})", word(title)):
                self.lettered[column_number(letters[1])] = meant
            else:
                self.titled[word(title)] = meant

    def meanings(self, row: list[str]) -> dict[int, str]:
        """The field of each column that has one. The map outranks a field's own name, and that a synonym."""
        titles = {column: cell for column, cell in enumerate(row) if cell.strip()}
        found = {column: field for column, field in self.lettered.items() if titles}
        for names, spelling in (
            (self.titled, word),
            (self.fields, word),
            (self.loosely, bare),
            (self.synonyms, bare),
        ):
            taken = set(found.values()) - {NOTES}
            for column, title in titles.items():
                if (field := names.get(spelling(title))) and field not in taken:
                    found.setdefault(column, field)
        return found

    def score(self, row: list[str]) -> int:
        """How many fields a row names, if it could be the header at all."""
        fields = {field for column, field in self.meanings(row).items() if column < len(row) and row[column]}
        return len(fields) if "name" in fields else 0

    def columns(self, table: Worksheet, top: int, log: Log) -> Columns:
        """What each column under a header is for."""
        header, columns = table.rows[top], Columns(top)
        meanings = self.meanings(header)
        missing = [text for text, field in self.fields.items() if field not in meanings.values()]
        for column, title in enumerate(map(tidy, header)):
            field = meanings.get(column)
            if field in columns.fields:
                self.settle_double(table, columns, field, column, log)
            elif field == "type" and self.holds_no_types(table, top, column):
                columns.notes[title] = column
            elif field and field in self.fields.values():
                columns.fields[field] = column
            elif field in FACE_FIELDS:
                columns.face[field] = column
            elif (
                title
                and not field
                and (near := difflib.get_close_matches(word(title), missing, 1, _MISSPELT))
            ):
                meant = self.fields[near[0]]
                log.add(
                    table.place(top, column),
                    f"unknown column '{shorten(title)}'; did you mean '{meant}'? "
                    f"If not, keep it with `columns: {{{shorten(title)}: {NOTES}}}`",
                )
                columns.fields[meant] = column
                missing.remove(near[0])
            elif title:
                columns.notes[f"{title} ({column + 1})" if title in columns.notes else title] = column
                if not field and (face := face_field(title)):
                    cells = {table.cell(row, column) for row in range(top + 1, len(table.rows))} - BLANKS
                    if any(could_be(face, cell) for cell in cells):
                        columns.face.setdefault(face, column)
        for text in self.titled.keys() - set(map(word, header)):
            log.add(self.sheet.place, unknown(f"column of {self.sheet.file}", text, filter(None, header)))
        for column in self.lettered.keys() - range(len(header)):
            log.add(
                self.sheet.place,
                f"the header of {self.sheet.file} ends before column {column_letters(column)}",
            )
        return columns

    def settle_double(self, table: Worksheet, columns: Columns, field: str, column: int, log: Log) -> None:
        """Of two columns for one field, either will do that says all that the other does."""
        first, top = columns.fields[field], columns.top
        pairs = {(table.cell(row, first), table.cell(row, column)) for row in range(top + 1, len(table.rows))}
        if all(other in (one, "") for one, other in pairs):
            return
        if all(one in (other, "") for one, other in pairs):
            columns.fields[field] = column
            return
        log.add(
            table.place(top, column),
            f"two columns give '{field}'; the other is at {table.place(top, first).cell}, and they differ. "
            f"Pick one, as with `columns: {{{field}: column {column_letters(first)}}}`",
        )

    def holds_no_types(self, table: Worksheet, top: int, column: int) -> bool:
        """Whether a column called Type is about something else, such as elements."""
        kinds = [word(kind) for kind in self.ruleset.card_types]
        cells = {table.cell(row, column) for row in range(top + 1, len(table.rows))}
        values = set(map(word, cells - BLANKS))
        mapped = "type" in (*self.titled.values(), *self.lettered.values())
        if (
            mapped
            or not values
            or any(difflib.get_close_matches(value, kinds, 1, _MISSPELT) for value in values)
        ):
            return False
        return len(kinds) == 1 or bool(self.sheet.type)

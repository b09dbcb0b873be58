"""Delimited text and workbooks as rows of text cells, each with its place."""

import csv
import io
import re
import zipfile
import zlib
from collections.abc import Callable, Iterator
from itertools import islice
from pathlib import Path
from xml.etree import ElementTree

from attrs import frozen

from tcgkit.ruleset.limits import MAX_CELLS, MAX_SHEET_BYTES, MAX_UNPACKED_BYTES, MEGABYTE
from tcgkit.ruleset.problems import InputError, Place, mistake
from tcgkit.ruleset.texts import decode, read_bytes, shown

HEADER_ROWS = 50  # how far down a header is looked for

_DELIMITERS = ",;\t|"
_ZIP_MARK = b"PK\x03\x04"
_OLD_EXCEL_MARK = b"\xd0\xcf\x11\xe0"
_LETTERS = 26
_ODS_TABLE = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"


@frozen
class Worksheet:
    """The rows of a text file, or of one tab of a workbook.

    `lines` says where each row of a text file starts.
    """

    file: str
    rows: list[list[str]]
    tab: str = ""
    lines: list[int] | None = None

    def place(self, row: int, column: int) -> Place:
        """The place of a cell, counting from 0."""
        letters = ""
        column += 1
        while column:
            column, letter = divmod(column - 1, _LETTERS)
            letters = chr(ord("A") + letter) + letters
        if self.lines is None:
            return Place(self.file, 0, f"{self.tab}!{letters}{row + 1}")
        return Place(self.file, self.lines[row], f"{letters}{row + 1}")


def read_tables(path: Path, encoding: str, score: Callable[[list[str]], int]) -> list[Worksheet]:
    """A file's tables.

    Of the possible delimiters, the one that gives a row the best `score` as a header is used.
    """
    data, file = read_bytes(path, MAX_SHEET_BYTES), shown(path)
    if data.startswith(_OLD_EXCEL_MARK):
        raise mistake("this is an old or password-protected workbook; save it as .xlsx or .csv", Place(file))
    if data.startswith(_ZIP_MARK):
        return _workbook(data, file)
    return [_delimited(decode(data, file, encoding), file, score)]


def _delimited(text: str, file: str, score: Callable[[list[str]], int]) -> Worksheet:
    def best_header(delimiter: str) -> int:
        try:
            rows = csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True)
            return max(map(score, islice(rows, HEADER_ROWS)), default=0)
        except csv.Error:
            return 0

    delimiter = max(_DELIMITERS, key=best_header)
    if text.count(delimiter) + text.count("\n") > MAX_CELLS:
        raise _too_many_cells(file)
    reader = csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True, strict=True)
    rows, lines = [], [1]
    try:
        for row in reader:
            rows.append(row)
            lines.append(reader.line_num + 1)
    except csv.Error as error:
        cause = 'a quoted cell in this row is not closed where it ends; inside one, write a quote twice ("")'
        raise mistake(
            "a cell is too long" if "limit" in str(error) else cause, Place(file, lines[-1])
        ) from None
    return Worksheet(file, rows, lines=lines)


def _too_many_cells(file: str) -> InputError:
    cause = f"the sheet spans more than the limit of {MAX_CELLS:,} cells; clear any far-off stray cells"
    return mistake(cause, Place(file))


def _workbook(data: bytes, file: str) -> list[Worksheet]:
    from python_calamine import CalamineError, CalamineWorkbook

    try:
        book = CalamineWorkbook.from_filelike(_vetted(data, file))
        return [
            Worksheet(
                file, [list(map(_cell, row)) for row in book.get_sheet_by_name(tab).to_python(False)], tab
            )
            for tab in book.sheet_names
        ]
    except InputError:
        raise
    except BaseException as error:
        damaged = (CalamineError, zipfile.BadZipFile, zlib.error, ElementTree.ParseError)
        unreadable = (OSError, EOFError, RuntimeError, ValueError, LookupError, OverflowError)
        # A panic in the reader's native code arrives as a class that can't be imported.
        if isinstance(error, damaged + unreadable) or type(error).__name__ == "PanicException":
            raise mistake(
                f"can't read this workbook ({error}); save it again as .xlsx or .csv", Place(file)
            ) from None
        raise


def _cell(value: object) -> str:
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    return str(value).replace("_x000D_", "").replace("\r\n", "\n")


def _vetted(data: bytes, file: str) -> io.BytesIO:
    """The workbook, once it is known to fit in memory: the reader makes room for a tab's whole span."""
    vetted = io.BytesIO()
    cells = 0
    with zipfile.ZipFile(io.BytesIO(data)) as source, zipfile.ZipFile(vetted, "w") as target:
        if sum(member.file_size for member in source.infolist()) > MAX_UNPACKED_BYTES:
            limit = MAX_UNPACKED_BYTES // MEGABYTE
            raise mistake(f"the workbook unpacks to more than the limit of {limit} MB", Place(file))
        for name in dict.fromkeys(source.namelist()):
            content = source.read(name)
            if name.endswith(".bin") and "worksheets" in name:
                raise mistake("this is a binary workbook; save it as .xlsx or .csv", Place(file))
            if name == "content.xml":
                cells += sum(_ods_spans(content))
            elif b"sheetData" in content:
                cells += _xlsx_span(content)
                # The reader would give a blank for #VALUE! and its kin. As text they are reported.
                content = content.replace(b' t="e"', b' t="str"')
            if cells > MAX_CELLS:
                raise _too_many_cells(file)
            target.writestr(name, content)
    vetted.seek(0)
    return vetted


def _xlsx_span(content: bytes) -> int:
    # Cells that hold only a style close at once, and take no room.
    filled = re.findall(rb"""\sr=["']([A-Za-z]{1,7})([0-9]{1,10})["'][^<>]*(?<!/)>""", content)
    width = 0
    for letters in {letters.upper() for letters, _ in filled}:
        width = max(
            width, sum((char - ord("A") + 1) * _LETTERS**i for i, char in enumerate(reversed(letters)))
        )
    return width * max((int(row) for _, row in filled), default=0)


def _ods_spans(content: bytes) -> Iterator[int]:
    for table in ElementTree.fromstring(content).iter(_ODS_TABLE + "table"):
        rows = height = width = 0
        for row in table.iter(_ODS_TABLE + "table-row"):
            rows += int(row.get(_ODS_TABLE + "number-rows-repeated", 1))
            columns = 0
            for cell in row:
                columns += int(cell.get(_ODS_TABLE + "number-columns-repeated", 1))
                if len(cell) or any("value" in key for key in cell.attrib):
                    height, width = rows, max(width, columns)
        yield height * width

"""The tabs of .xlsx and .ods files, as a spreadsheet shows them.

calamine reads the values. It would give a blank or a 0 for an error and for a formula that was never
calculated, and it makes room for a tab's whole span, so the XML is looked over first.
"""

import io
import re
import zipfile
import zlib
from collections.abc import Iterator
from itertools import product
from xml.etree import ElementTree

from attrs import Factory, define

from tcgkit.ruleset.limits import MAX_CELLS, MAX_UNPACKED_BYTES, MEGABYTE
from tcgkit.ruleset.problems import InputError, Place, mistake
from tcgkit.ruleset.sheets.worksheets import NO_VALUE, Worksheet, column_number, too_many_cells

_Area = tuple[range, range]  # rows and columns

_ODF = "{urn:oasis:names:tc:opendocument:xmlns:"
_TABLE, _OFFICE, _TEXT = (f"{_ODF}{name}:1.0}}" for name in ("table", "office", "text"))
_CALC_TYPE = "{urn:org:documentfoundation:names:experimental:calc:xmlns:calcext:1.0}value-type"

# A cell of an .xlsx file. One that holds only a style closes at once, and takes no room.
_CELL = re.compile(
    rb"<(?P<ns>\w+:|)c(?P<attributes>\s[^<>]*|)(?<!/)>(?P<body>(?:(?!<(?P=ns)c[\s>]).)*?)</(?P=ns)c>", re.S
)
_ADDRESS = re.compile(rb"""\sr=["']([A-Za-z]{1,7})([0-9]{1,10})["'][^<>]*(?<!/)>""")
_SCRATCH = re.compile(rb"""\sr=["'][A-Za-z]{3}""")  # to the right of column ZZ
_KIND = re.compile(rb"""\st=["'](\w+)["']""")
_FORMULA = re.compile(rb"<(?:\w+:)?f[\s>/]")
_STORED = re.compile(rb"<(?:\w+:)?(?:v|t)(?:\s[^<>]*)?>([^<]+)")
_RECALCULATE = re.compile(rb"""fullCalcOnLoad=["'](?:1|true)""")


@define
class _Marks:
    """What calamine leaves out of a tab of an .ods file."""

    merged: list[_Area] = Factory(list)
    faults: list[tuple[_Area, str]] = Factory(list)


def read_workbook(data: bytes, file: str) -> list[Worksheet]:
    """Every tab that has cells, hidden or not."""
    from python_calamine import CalamineError, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

    try:
        vetted, marks = _vetted(data, file)
        book, tabs = CalamineWorkbook.from_filelike(vetted), []
        for tab in book.sheets_metadata:
            if tab.typ == SheetTypeEnum.WorkSheet:
                read = book.get_sheet_by_name(tab.name)
                own = marks.get(tab.name) or _Marks(
                    [
                        (range(r, r2 + 1), range(c, c2 + 1))
                        for (r, c), (r2, c2) in read.merged_cell_ranges or ()
                    ]
                )
                rows = [list(map(_text, row)) for row in read.to_python(False)]
                hidden = tab.visible != SheetVisibleEnum.Visible
                tabs.append(
                    Worksheet(file=file, rows=rows, tab=tab.name, hidden=hidden, how=f"tab '{tab.name}'")
                )
                _mark(tabs[-1], own)
        return tabs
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


def _text(value: object) -> str:
    if isinstance(value, float):
        return f"{value + 0:.15g}"  # the digits that a spreadsheet shows, without a formula's rounding error
    return str(value).replace("_x000D_", "").replace("\r\n", "\n")


def _mark(tab: Worksheet, marks: _Marks) -> None:
    """Show errors, and a merged cell's value in each of its rows. A number goes to each column too."""
    rows = tab.rows
    for (down, across), text in marks.faults:
        rows.extend([] for _ in range(down.stop - len(rows)))
        for row in down:
            rows[row] += [""] * (across.stop - len(rows[row]))
            rows[row][across.start : across.stop] = [text] * len(across)
    width, room = max(map(len, rows), default=0), MAX_CELLS
    for down, across in marks.merged:
        down, across = down[: max(0, len(rows) - down.start)], across[: max(0, width - across.start)]
        if (room := room - len(down) * max(1, len(across))) < 0:
            raise too_many_cells(tab.file)
        for row in down if len(across) > 1 else ():
            tab.spans.setdefault(row, []).append(across)
        if down and across and (value := tab.cell(down.start, across.start)):
            for row, column in list(product(down, across if value.lstrip("-").isdigit() else across[:1]))[1:]:
                rows[row] += [""] * (column + 1 - len(rows[row]))
                rows[row][column] = value
                tab.echoes.add((row, column))


def _vetted(data: bytes, file: str) -> tuple[io.BytesIO, dict[str, _Marks]]:
    """The workbook, once it is known to fit in memory, and the marks of its tabs if it is an .ods file."""
    vetted, cells = io.BytesIO(), 0
    marks: dict[str, _Marks] = {}
    with zipfile.ZipFile(io.BytesIO(data)) as source, zipfile.ZipFile(vetted, "w") as target:
        if sum(member.file_size for member in source.infolist()) > MAX_UNPACKED_BYTES:
            limit = MAX_UNPACKED_BYTES // MEGABYTE
            raise mistake(f"the workbook unpacks to more than the limit of {limit} MB", Place(file))
        names = dict.fromkeys(source.namelist())
        stale = "xl/workbook.xml" in names and bool(_RECALCULATE.search(source.read("xl/workbook.xml")))
        for name in names:
            content = source.read(name)
            if name.endswith(".bin") and "worksheets" in name:
                raise mistake("this is a binary workbook; save it as .xlsx or .csv", Place(file))
            if name == "content.xml":
                for table in ElementTree.fromstring(content).iter(_TABLE + "table"):
                    cells += _survey_ods(table, marks.setdefault(table.get(_TABLE + "name", ""), _Marks()))
            elif b"sheetData" in content:
                content = _CELL.sub(lambda cell: _xlsx_cell(cell, stale), content)
                cells += _xlsx_span(content)
            if cells > MAX_CELLS:
                raise too_many_cells(file)
            target.writestr(name, content)
    vetted.seek(0)
    return vetted, marks


def _xlsx_cell(cell: re.Match[bytes], stale: bool) -> bytes:
    """A cell, with an error as text. In a `stale` workbook, a formula's 0 is its writer's stand-in."""
    ns, attributes, body = cell.groups()
    if _SCRATCH.search(attributes):
        return b""
    kind = found[1] if (found := _KIND.search(attributes)) else b"n"
    if kind != b"e" and not _FORMULA.search(body):
        return cell[0]
    stored = found[1] if (found := _STORED.search(body)) else b""
    if kind == b"e":
        text = stored or b"#ERROR!"
    elif (not stored and kind not in (b"str", b"inlineStr")) or (stale and stored == b"0" and kind == b"n"):
        text = NO_VALUE.encode()
    else:
        return cell[0]
    return b'<%bc%b t="str"><%bv>%b</%bv></%bc>' % (ns, _KIND.sub(b"", attributes), ns, text, ns, ns)


def _xlsx_span(content: bytes) -> int:
    filled = _ADDRESS.findall(content)
    width = max((column_number(letters.decode()) + 1 for letters in {x for x, _ in filled}), default=0)
    return width * max((int(row) for _, row in filled), default=0)


def _survey_ods(table: ElementTree.Element, marks: _Marks) -> int:
    """Note a tab's merged cells and faults, and give the number of cells that it spans."""
    height = width = 0
    for cell, (down, across) in _ods_cells(table):
        shown = cell.findtext(_TEXT + "p")
        is_formula = _TABLE + "formula" in cell.attrib
        if len(cell) or is_formula or any("value" in key for key in cell.attrib):
            height, width = down.stop, max(width, across.stop)
        if cell.get(_CALC_TYPE) == "error" or (is_formula and re.match(r"#|Err:", shown or "")):
            marks.faults.append(((down, across), shown or "#ERROR!"))
        elif is_formula and shown is None and _OFFICE + "value-type" not in cell.attrib:
            marks.faults.append(((down, across), NO_VALUE))
        rows, columns = (int(cell.get(f"{_TABLE}number-{way}-spanned", 1)) for way in ("rows", "columns"))
        if rows * columns > 1:
            area = range(down.start, down.start + rows), range(across.start, across.start + columns)
            marks.merged.append(area)
    return height * width


def _ods_cells(table: ElementTree.Element) -> Iterator[tuple[ElementTree.Element, _Area]]:
    """Each cell, with the area that it is repeated over."""
    down = range(0)
    for row in table.iter(_TABLE + "table-row"):
        down = range(down.stop, down.stop + max(1, int(row.get(_TABLE + "number-rows-repeated", 1))))
        across = range(0)
        for cell in row:
            repeats = max(1, int(cell.get(_TABLE + "number-columns-repeated", 1)))
            across = range(across.stop, across.stop + repeats)
            yield cell, (down, across)

"""Any file of rows as worksheets. Its content says which kind it is, since suffixes are often wrong."""

import re
from pathlib import Path

from tcgkit.ruleset.limits import MAX_SHEET_BYTES
from tcgkit.ruleset.problems import Place, mistake
from tcgkit.ruleset.sheets.delimited import read_delimited
from tcgkit.ruleset.sheets.records import read_records
from tcgkit.ruleset.sheets.workbooks import read_workbook
from tcgkit.ruleset.sheets.worksheets import HeaderScore, Worksheet
from tcgkit.ruleset.texts import decode, read_bytes, shown

_ZIP_MARK = b"PK\x03\x04"
_OLD_EXCEL_MARK = b"\xd0\xcf\x11\xe0"
_JSON_START = re.compile(r'\s*(\[\s*[{\]]|\{\s*["}])')


def read_worksheets(path: Path, encoding: str, score: HeaderScore) -> list[Worksheet]:
    """One for each tab of a workbook, or the only one of a text file."""
    data, file = read_bytes(path, MAX_SHEET_BYTES), shown(path)
    if data.startswith(_OLD_EXCEL_MARK):
        raise mistake("this is an old or password-protected workbook; save it as .xlsx or .csv", Place(file))
    if data.startswith(_ZIP_MARK):
        return read_workbook(data, file)
    decoded = decode(data, file, encoding)
    if _JSON_START.match(decoded.text):
        return [read_records(decoded, file)]
    return [read_delimited(decoded, file, score)]

"""CSV, TSV and their kin."""

import csv
import io
import re
from itertools import islice

from tcgkit.ruleset.limits import MAX_CELLS
from tcgkit.ruleset.problems import InputError, Place, mistake
from tcgkit.ruleset.sheets.worksheets import HEADER_ROWS, HeaderScore, Worksheet, too_many_cells
from tcgkit.ruleset.texts import Decoded

_DELIMITERS = {",": "commas", ";": "semicolons", "\t": "tabs", "|": "bars"}
_NEEDLESSLY_QUOTED = re.compile(r'(?<![^\t\n])"[^",;\t\n]+"(?![^\t\n])')


def read_delimited(decoded: Decoded, file: str, score: HeaderScore) -> Worksheet:
    """The rows, cut at the delimiter that gives the best header."""
    text = decoded.text

    def best_header(delimiter: str) -> int:
        try:
            rows = csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True)
            return max(map(score, islice(rows, HEADER_ROWS)), default=0)
        except csv.Error:
            return 0

    delimiter = max(_DELIMITERS, key=best_header)
    if text.count(delimiter) + text.count("\n") > MAX_CELLS:
        raise too_many_cells(file)
    rows, lines = _tabbed(text, file) if delimiter == "\t" else _quoted(text, file, delimiter)
    how = f"{decoded.how()}, split at {_DELIMITERS[delimiter]}"
    return Worksheet(file=file, rows=rows, lines=lines, how=how)


def _quoted(text: str, file: str, delimiter: str) -> tuple[list[list[str]], list[int]]:
    """The rows, and the line that each starts on."""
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
    return rows, lines


def _tabbed(text: str, file: str) -> tuple[list[list[str]], list[int]]:
    """Excel quotes the cells of a TSV file as in CSV. Google Sheets doesn't, so there a quote is text."""
    plain = [line.split("\t") for line in text.split("\n")]
    unquoted = plain, list(range(1, len(plain) + 1))
    try:
        rows, lines = _quoted(text, file, "\t")
    except InputError:
        return unquoted
    # A quote that opens one row's text and another that ends a later one would swallow the rows between.
    if any("\t" in cell and "\n" in cell for row in rows for cell in row):
        return unquoted
    quotes_all = text.startswith('"')
    quotes_some = '""' in text or any("\n" in cell for row in rows for cell in row)
    return unquoted if not (quotes_all or quotes_some) and _NEEDLESSLY_QUOTED.search(text) else (rows, lines)

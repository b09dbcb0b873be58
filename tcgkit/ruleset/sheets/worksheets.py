"""Rows of text cells, each with its place, whatever file they came from."""

from collections.abc import Callable

from attrs import Factory, frozen

from tcgkit.ruleset.limits import MAX_CELLS
from tcgkit.ruleset.problems import InputError, Place, mistake

HEADER_ROWS = 50  # how far down a header is looked for
NO_VALUE = "#UNCALCULATED!"  # in a cell whose formula has no stored result

# How much a row looks like the header that is wanted, or 0 if it can't be one.
HeaderScore = Callable[[list[str]], int]

_LETTERS = 26


@frozen(kw_only=True)
class Worksheet:
    """The rows of a text file, or of one tab of a workbook. `how` tells people how it was read."""

    file: str
    rows: list[list[str]]
    how: str
    tab: str = ""
    hidden: bool = False
    lines: list[int] | None = None  # where each row of a text file starts
    keyed: bool = False  # the header holds the keys of JSON objects
    echoes: set[tuple[int, int]] = Factory(set)  # cells that show the value of one that they are merged with
    spans: dict[int, list[range]] = Factory(dict)  # by row, the columns that are merged side by side

    def cell(self, row: int, column: int) -> str:
        """A cell's text, counting from 0. Rows may be ragged."""
        cells = self.rows[row]
        return cells[column].strip() if column < len(cells) else ""

    def place(self, row: int, column: int) -> Place:
        """The place of a cell, counting from 0."""
        if self.keyed:
            return Place(self.file, 0, f"{self.cell(0, column)} of entry {row}" if row else "")
        if self.lines is None:
            return Place(self.file, 0, f"{self.tab}!{column_letters(column)}{row + 1}")
        return Place(self.file, self.lines[row], f"{column_letters(column)}{row + 1}")

    def header(self, score: HeaderScore) -> tuple[int, int]:
        """The best score of any row near the top, and the first row that has it."""
        scores = [score(row) for row in self.rows[:HEADER_ROWS]] or [0]
        return max(scores), scores.index(max(scores))


def column_letters(column: int) -> str:
    """`A` for column 0."""
    before, letter = divmod(column, _LETTERS)
    return (column_letters(before - 1) if before else "") + chr(ord("A") + letter)


def column_number(letters: str) -> int:
    """0 for column `A`."""
    return sum((ord(char) - ord("A") + 1) * _LETTERS**i for i, char in enumerate(letters.upper()[::-1])) - 1


def too_many_cells(file: str) -> InputError:
    cause = f"the sheet spans more than the limit of {MAX_CELLS:,} cells; clear any far-off stray cells"
    return mistake(cause, Place(file))

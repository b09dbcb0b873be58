"""A table as plain text, for a terminal or a log."""

import io

import pandas as pd
from rich.console import Console
from rich.padding import Padding
from rich.table import Table

from tcgkit.display.terminal import plain

_NEVER_WRAPPED = 10_000


def text_table(frame: pd.DataFrame) -> list[str]:
    """The lines of a table, indented, with its columns lined up in any script."""
    table = Table(box=None, pad_edge=False)
    for name in frame.columns:
        table.add_column(plain(str(name)))
    for row in frame.to_numpy():
        table.add_row(*(plain(str(cell)) for cell in row))
    text = io.StringIO()
    console = Console(file=text, width=_NEVER_WRAPPED, color_system=None, force_jupyter=False)
    console.print(Padding.indent(table, 2))
    return [line.rstrip() for line in text.getvalue().splitlines()]

"""Self-contained HTML pages and exported sheets, in which users' text stays text.

A template extends `base.html`, sets `title`, and fills the block `body`, and perhaps `style` and `script`.
"""

import functools
import math
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Any

import jinja2
import numpy as np
import pandas as pd
from attrs import frozen
from markupsafe import Markup
from matplotlib.figure import Figure

from tcgkit.display import style
from tcgkit.stats.estimates import Estimate
from tcgkit.stats.verdicts import UNSETTLED
from tcgkit.version import __version__

MISSING = "–"
_FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")

Formats = Mapping[str, Callable[[Any], str]]


@frozen
class Noted:
    """A cell that is already in words, with a note such as its interval. A page puts the note beneath it."""

    text: str
    note: str = ""
    is_number: bool = True

    def __str__(self) -> str:
        return f"{self.text} [{self.note}]" if self.note else self.text


def percent(value: float, digits: int = 1) -> str:
    """0.523 as 52.3%."""
    return f"{100 * value:.{digits}f}%" if math.isfinite(value) else MISSING


def points(value: float) -> str:
    """A difference of rates in percentage points: 0.023 as +2.3."""
    return f"{100 * value:+z.1f}".replace("-", "−") if math.isfinite(value) else MISSING


def number(value: float) -> str:
    """A count in full, or any other number to about three figures."""
    if not math.isfinite(value):
        return MISSING
    digits = 0 if value == int(value) or abs(value) >= 100 else 1 if abs(value) >= 10 else 2
    return f"{value:z,.{digits}f}".replace("-", "−")


def roughly(count: float) -> str:
    """A count to two figures."""
    return f"{float(f'{count:.2g}'):,.0f}"


def chart(figure: Figure, caption: str = "") -> Markup:
    """A figure as part of a page."""
    return Markup(
        environment().get_template("chart.html").render(svg=Markup(style.svg(figure)), caption=caption)
    )


def table(
    frame: pd.DataFrame, formats: Formats | None = None, *, caption: str = "", bare: bool = False
) -> Markup:
    """A table that sorts by any column. `formats` writes some columns' numbers; the index is left out.

    Columns named `x_low` and `x_high` are shown as an interval beneath `x`. A column `settled` is shown
    only if some row isn't. A `bare` table needs no style sheet and no script, as in a notebook.
    """
    if frame.dtypes.to_dict().get("settled") == np.dtype(bool) and frame["settled"].all():
        frame = frame.drop(columns="settled")
    names = [str(name) for name in frame.columns]
    folded = {name for name in names if {f"{name}_low", f"{name}_high"} <= set(names)}
    headings, columns = [], []
    for place, name in enumerate(names):
        if name.endswith(("_low", "_high")) and name.rpartition("_")[0] in folded:
            continue
        values, written = frame.iloc[:, place], (formats or {}).get(name, number)
        spans = [each.note if isinstance(each, Noted) else "" for each in values]
        if name in folded:
            ends = zip(values, frame[f"{name}_low"], frame[f"{name}_high"], strict=True)
            spans = [span(low, high, written) if math.isfinite(x) else "" for x, low, high in ends]
        is_noted = any(isinstance(each, Noted) and each.is_number for each in values)
        headings.append((name.replace("_", " "), values.dtype.kind in "iuf" or is_noted))
        columns.append([(*_cell(value, written), below) for value, below in zip(values, spans, strict=True)])
    rows = list(zip(*columns, strict=True))
    return Markup(
        render("bare_table.html" if bare else "table.html", headings=headings, rows=rows, caption=caption)
    )


def filled(frame: pd.DataFrame) -> pd.DataFrame:
    """A table without its empty columns and their intervals."""
    empty = [f"{name}{end}" for name in frame.columns[frame.isna().all()] for end in ("", "_low", "_high")]
    return frame.drop(columns=empty, errors="ignore")


def span(low: float, high: float, written: Callable[[float], str] = number) -> str:
    """An interval in words, or nothing if it has no ends or if they read the same."""
    known = math.isfinite(high - low) and len({written(x).removesuffix(".00") for x in (low, high)}) > 1
    return f"{written(low).removesuffix('%')} to {written(high)}" if known else ""


def interval(figure: Estimate, written: Callable[[float], str] = number) -> str:
    """What goes beneath a figure: its interval or why it has none, and whether it is still moving."""
    parts = figure.why or span(figure.low, figure.high, written), "" if figure.settled else UNSETTLED
    return ", ".join(filter(None, parts))


@functools.cache
def environment() -> jinja2.Environment:
    """The templates in each package's `templates` folder, with the functions above as filters."""
    templates = jinja2.Environment(
        loader=jinja2.FileSystemLoader(sorted(Path(__file__).parents[1].glob("*/templates"))),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    templates.filters.update(
        percent=percent, points=points, number=number, chart=chart, table=table, filled=filled
    )
    templates.globals.update(
        version=__version__, percent=percent, number=number, listed=listed, interval=interval
    )
    templates.tests["startswith"] = str.startswith
    return templates


def render(template: str, **values: Any) -> str:
    return environment().get_template(template).render(**values)


def listed(names: Sequence[str], most: int = 12) -> str:
    """Some names, cut short before they become a wall."""
    more = f" and {len(names) - most:,} more" if len(names) > most else ""
    return ", ".join(names[:most]) + more


def csv_text(frame: pd.DataFrame) -> str:
    """A sheet in which no text can run as a formula. Its byte order mark tells Excel that it is UTF-8."""
    safe = frame.rename(columns=_defused)
    for name in safe.select_dtypes(exclude=["number", "bool"]).columns:
        safe[name] = safe[name].astype(object).map(_defused)
    return "\ufeff" + safe.to_csv(index=False, float_format="%.6g", lineterminator="\n")


def _defused(value: Any) -> Any:
    return "'" + value if isinstance(value, str) and value.lstrip(" ").startswith(_FORMULA_STARTS) else value


def _cell(value: Any, written: Callable[[Any], str]) -> tuple[str, bool]:
    """A cell's text, and whether it is a number."""
    if isinstance(value, str):
        return value, False
    if isinstance(value, Noted):
        return value.text, value.is_number
    if pd.api.types.is_bool(value):
        return ("yes" if value else "no"), False
    if value is None or value is pd.NA:
        return MISSING, True
    return (written(value), True) if pd.api.types.is_number(value) else (str(value), False)

"""Charts that any table can be shown as: intervals, bars and heat maps."""

import math
from collections.abc import Mapping, Sequence

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.colors import Normalize
from matplotlib.figure import Figure
from matplotlib.ticker import FuncFormatter, MaxNLocator, PercentFormatter

from tcgkit.display import style

MOST_ROWS = 16
_ROW_HEIGHT, _AXIS_HEIGHT = 0.27, 0.8
_MARKERS = {"a problem": "D", "fine": "o", "undecided": "s"}  # so that colour is never the only sign
_MOST_LABELLED, _MOST_NUMBERED, _MOST_WITH_MARGINS = 30, 12, 8
_HEAT_RANGE = 0.3
POINTS = FuncFormatter(
    lambda value, _: f"{round(100 * value, 2):+g}".replace("-", "−") if abs(value) > 1e-9 else "0"
)


def intervals(
    table: pd.DataFrame,
    labels: Sequence[str],
    column: str,
    axis: str,
    *,
    centre: float | None = 0.5,
    band: tuple[float, float] | None = None,
    width: int = 26,
) -> Figure:
    """One row a figure, with its interval. Of a long table, the first and last rows are shown.

    Scores have their `centre` at a fair share. Around 0, figures are in points; without one, as they are.
    A label is cut to `width` letters.
    """
    table = table.assign(label=style.labels(labels, width)).dropna(subset=column)
    if len(table) > MOST_ROWS:
        gap = pd.DataFrame({"label": [f"({len(table) - MOST_ROWS:,} more)"]})
        table = pd.concat([table[: MOST_ROWS // 2], gap, table[-MOST_ROWS // 2 :]])
    table = table.reset_index(drop=True)
    chart, axes = style.figure(_AXIS_HEIGHT + _ROW_HEIGHT * (len(table) + 1))
    if band:
        axes.axvspan(*band, color=style.FAINT, alpha=0.7, linewidth=0)
    if centre is not None:
        axes.axvline(centre, color=style.GREY, linewidth=0.8)
        axes.xaxis.set_major_formatter(PercentFormatter(1, decimals=0) if centre else POINTS)
    verdicts = table["verdict"] if "verdict" in table else pd.Series("", table.index)
    for verdict, rows in table.groupby(verdicts):
        colour = style.VERDICT_COLOURS.get(str(verdict), style.BLUE)
        axes.hlines(rows.index, rows[f"{column}_low"], rows[f"{column}_high"], color=colour, linewidth=2)
        axes.plot(rows[column], rows.index, _MARKERS.get(str(verdict), "o"), color=colour, label=verdict)
    if "verdict" in table:
        style.legend(axes)
    axes.xaxis.set_major_locator(MaxNLocator(5, steps=[1, 2, 5, 10]))
    _rows(axes, list(table["label"]), axis)
    return chart


def bars(labels: Sequence[str], values: Sequence[float], axis: str, *, shares: bool = False) -> Figure:
    """The first rows of a table as bars, each with its number."""
    labels, values = labels[:MOST_ROWS], values[:MOST_ROWS]
    chart, axes = style.figure(_AXIS_HEIGHT + _ROW_HEIGHT * len(labels))
    drawn = axes.barh(range(len(values)), values, height=0.65)
    axes.bar_label(
        drawn, [f"{x:.1%}" if shares else f"{x:,.{1 if x >= 1 else 2}f}" for x in values], padding=3
    )
    axes.set_xlim(0, 1.22 * max(values) or 1)
    axes.set_xticks([])
    axes.spines["bottom"].set_visible(False)
    _rows(axes, style.labels(labels), axis)
    return chart


def heat_map(scores: pd.DataFrame, margins: pd.DataFrame, centre: float = 0.5) -> Figure:
    """Scores by row and column. Cells hold their number and margin for as long as there is room."""
    height, width = scores.shape
    chart, axes = style.figure(min(1.3 + 0.48 * height, 6.0))
    scale = Normalize(centre - _HEAT_RANGE, centre + _HEAT_RANGE)
    mesh = axes.pcolormesh(np.ma.masked_invalid(scores.to_numpy(float)), cmap=style.DIVERGING, norm=scale)
    if max(height, width) <= _MOST_NUMBERED:
        roomy = max(height, width) <= _MOST_WITH_MARGINS
        for (row, column), score in np.ndenumerate(scores.to_numpy(float)):
            if not math.isnan(score):
                at, centred = (column + 0.5, row + 0.5), {"ha": "center", "va": "center"}
                axes.text(
                    at[0], at[1] - 0.14 * roomy, f"{100 * score:.0f}", fontsize=11 if roomy else 8, **centred
                )
                if roomy:
                    margin = f"±{100 * margins.to_numpy(float)[row, column]:.0f}"
                    axes.text(at[0], at[1] + 0.24, margin, fontsize=8, **centred)
    else:
        chart.colorbar(mesh, format=PercentFormatter(1, decimals=0), extend="both", shrink=0.7)
    for axis, names in ((axes.yaxis, scores.index), (axes.xaxis, scores.columns)):
        every = math.ceil(len(names) / _MOST_LABELLED)
        axis.set_ticks(np.arange(len(names))[::every] + 0.5, style.labels(names, 16)[::every])
    longest = max(len(style.label(x, 16)) for x in scores.columns)
    axes.tick_params(length=0, labelsize=10 if max(height, width) <= _MOST_NUMBERED else 7)
    axes.tick_params(
        axis="x", labeltop=True, labelbottom=False, labelrotation=0 if longest * width < 44 else 90
    )
    axes.spines[:].set_visible(False)
    axes.invert_yaxis()
    return chart


def stacked_bars(labels: Sequence[str], parts: Mapping[str, Sequence[float]], axis: str) -> Figure:
    labels = labels[:MOST_ROWS]
    chart, axes = style.figure(_AXIS_HEIGHT + _ROW_HEIGHT * (len(labels) + 1))
    left = np.zeros(len(labels))
    for (name, values), colour in zip(parts.items(), (style.BLUE, style.ORANGE, style.GREY), strict=False):
        widths = np.asarray(values[: len(labels)])
        axes.barh(range(len(labels)), widths, 0.65, left, color=colour, edgecolor="white", label=name)
        left = left + widths
    chart.legend(loc="outside upper right", ncols=len(parts), frameon=False, fontsize=9)
    _rows(axes, style.labels(labels), axis)
    return chart


def _rows(axes: Axes, labels: Sequence[str], axis: str) -> None:
    axes.set_yticks(range(len(labels)), labels)
    axes.set(ylim=(len(labels) - 0.4, -0.6), xlabel=axis)
    axes.tick_params(axis="y", length=0)
    axes.spines["left"].set_visible(False)

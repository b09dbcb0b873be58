"""The experiments' charts: forest plots, curves with bands, heat maps and the course of a search."""

from collections.abc import Sequence

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.ticker import MaxNLocator, PercentFormatter

from tcgkit.arena.settings import written
from tcgkit.display import style
from tcgkit.experiments.spans import Span
from tcgkit.experiments.wording import amount, rate_in, shift
from tcgkit.stats.metrics import SEAT_SCORES, in_percent
from tcgkit.stats.verdicts import CHANGED, NEGLIGIBLE, UNDECIDED

_MARKS = {CHANGED: (style.RED, "D"), NEGLIGIBLE: (style.BLUE, "o"), UNDECIDED: (style.GREY, "s")}
ROW = 0.27  # inches
_LABEL, _SHORT_LABEL = 40, 20
_MOST_WRITTEN_CELLS = 100
_MOST_TICKS = 12
_LEAST_SPAN = 0.1
_SHADE = "(shade)"


def forest(rows: pd.DataFrame, labels: Sequence[str], headings: Sequence[str] | None = None) -> Figure:
    """Differences in units of their tolerance, so that metrics share an axis. Equal headings group rows."""
    places, ticks, bold = [], list[str](), []
    for index, label in enumerate(labels):
        if headings and (index == 0 or headings[index] != headings[index - 1]):
            bold.append(len(ticks))
            ticks.append(headings[index])
        places.append(len(ticks))
        ticks.append(label)
    width = style.WIDTH if max(map(len, ticks)) <= _SHORT_LABEL else 6.6
    chart, axes = style.figure(1.1 + ROW * len(ticks), width=width)
    axes.axvspan(-1, 1, color=style.FAINT, linewidth=0)
    axes.axvline(0, color=style.GREY, linewidth=0.8)
    for place, (_, row) in zip(places, rows.iterrows(), strict=True):
        unit, (colour, marker) = row["tolerance"] or 1.0, _MARKS[row["verdict"]]
        axes.plot([row["low"] / unit, row["high"] / unit], [place, place], color=colour, linewidth=2)
        axes.plot(row["difference"] / unit, place, marker, color=colour, markersize=5)
        figure = shift(row["difference"], rate_in(row)) + (" points" if rate_in(row) else "")
        axes.text(1.02, place, figure, transform=axes.get_yaxis_transform(), va="center", fontsize=9)
    axes.set_yticks(range(len(ticks)), style.labels(ticks, _LABEL), fontsize=9)
    for place in bold:
        axes.get_yticklabels()[place].set_fontweight("bold")
    axes.tick_params(axis="y", length=0)
    axes.set(ylim=(len(ticks) - 0.4, -0.6), xlabel="Difference, in tolerances (shaded: negligible)")
    keys = [Line2D([], [], color=colour, marker=mark, label=name) for name, (colour, mark) in _MARKS.items()]
    chart.legend(handles=keys, loc="outside upper center", ncols=len(keys), frameon=False, fontsize=9)
    return chart


def curves(table: pd.DataFrame, fair: pd.Series, column: str, span: Span, metrics: Sequence[str]) -> Figure:
    """A panel for each metric, with a band along a number and bars over named options. Seats share one.

    `fair` has the fair share for the rows that have one.
    """
    seats = [name for name in metrics if name in SEAT_SCORES]
    panels = list(dict.fromkeys(tuple(seats) if name in seats else (name,) for name in metrics))
    heights = [1.7 if len(names) == 1 else 2.8 for names in panels]
    chart, grid = style.figure(
        0.7 + sum(heights), rows=len(panels), sharex=True, squeeze=False, height_ratios=heights
    )
    for axes, names in zip(grid[:, 0], panels, strict=True):
        for place, name in enumerate(names):
            rows, colour = table[table["metric"] == name], style.PALETTE[place]
            x = np.array([value if span.numeric else span.values.index(value) for value in rows[column]])
            if not place:
                axes.plot(x, fair[rows.index], "--", color=style.GREY, linewidth=0.9, label="fair")
            how = {"color": colour, "label": name.removesuffix("_score")}
            if span.numeric and len(x) > 1:
                axes.fill_between(x, rows["low"], rows["high"], color=colour, alpha=0.2, linewidth=0)
                axes.plot(x, rows["estimate"], "o-", markersize=4, **how)
            else:
                x = x + 0.06 * (place - (len(names) - 1) / 2) * (not span.numeric)
                axes.vlines(x, rows["low"], rows["high"], color=colour, linewidth=2)
                axes.plot(x, rows["estimate"], "o", markersize=4, **how)
        if span.numeric:
            axes.xaxis.set_major_locator(MaxNLocator(integer=True))
        else:
            axes.set_xticks(range(len(span.values)), style.labels(map(written, span.values), 16))
            axes.margins(x=0.2)
        if span.current in span.values:
            now = span.current if span.numeric else span.values.index(span.current)
            axes.axvline(now, color=style.GREY, linestyle=":", linewidth=1)
        low, high = axes.get_ylim()
        spare = max(_LEAST_SPAN * abs(high) - (high - low), 0) / 2  # or a constant would look like noise
        axes.set_ylim(low - spare, high + spare)
        metric_axis(axes, names[0])
        if len(names) > 1:
            axes.set_ylabel("each seat's score")
            style.legend(axes, 4)
    dotted = " (dotted: in force)" if span.current in span.values else ""
    grid[-1, 0].set_xlabel(style.label(span.key, _LABEL) + dotted)
    return chart


def heat_maps(
    table: pd.DataFrame,
    fair: pd.Series,
    columns: Sequence[str],
    spans: Sequence[Span],
    metrics: Sequence[str],
) -> Figure:
    """A map for each metric, with the first key across. A score's colours are centred on its fair share."""
    across, down = spans
    height = min(5.0, 1.1 + 0.42 * len(down.values))
    chart, grid = style.figure(height * len(metrics), width=6.2, rows=len(metrics), squeeze=False)
    for axes, metric in zip(grid[:, 0], metrics, strict=True):
        rate, rows = in_percent(metric), table[table["metric"] == metric]
        # Where the fair share varies with the number of players, the colours show the distance from it.
        shares = fair[rows.index]
        is_relative = shares.nunique() > 1
        rows = rows.assign(**{_SHADE: rows["estimate"] - (shares if is_relative else 0)})
        cells = np.full((len(down.values), len(across.values)), np.nan)
        for _, row in rows.iterrows():
            x, y = across.values.index(row[columns[0]]), down.values.index(row[columns[1]])
            cells[y, x] = row[_SHADE]
            if cells.size <= _MOST_WRITTEN_CELLS and len(across.values) <= _MOST_TICKS:
                margin = amount((row["high"] - row["low"]) / 2, rate).rstrip("%")
                axes.text(
                    x, y, f"{amount(row['estimate'], rate)}\n±{margin}", ha="center", va="center", fontsize=7
                )
        centre = 0.0 if is_relative else (shares if shares.count() else rows["estimate"]).mean()
        reach = (rows[_SHADE] - centre).abs().max() or 1.0
        image = axes.imshow(
            cells,
            cmap=style.DIVERGING,
            vmin=centre - reach,
            vmax=centre + reach,
            origin="lower",
            aspect="auto",
        )
        chart.colorbar(image, ax=axes, format=PercentFormatter(1) if rate else None)
        for axis, span in ((axes.xaxis, across), (axes.yaxis, down)):
            shown = range(0, len(span.values), 1 + (len(span.values) - 1) // _MOST_TICKS)
            axis.set_ticks(shown, style.labels((written(span.values[n]) for n in shown), 14))
            axis.set_label_text(style.label(span.key, _LABEL))
        title = style.label(metric) + (" (colour: less a fair share)" if is_relative else "")
        axes.set_title(title, loc="left", fontsize=10)
    return chart


def search(history: pd.DataFrame, finalists: pd.DataFrame, fair: float | None) -> Figure:
    """The best score in each generation, beside the finalists' scores on fresh seeds."""
    chart, (left, right) = style.figure(3.2, width=6.6, columns=2, sharey=True, width_ratios=[3, 2])
    for _, island in history.groupby("island"):
        left.plot(island["generation"], island["best"], ".-")
    left.xaxis.set_major_locator(MaxNLocator(integer=True))
    left.set(xlabel="Generation", ylabel="Score against the field")
    left.set_title("Best in each search (flattered by luck)", loc="left", fontsize=10)
    places = range(len(finalists))
    right.vlines(places, finalists["low"], finalists["high"], color=style.INK, linewidth=2)
    right.plot(places, finalists["score"], "D", color=style.INK)
    right.set_xticks(places, style.labels(finalists["deck"]), rotation=30, ha="right")
    right.set_xlim(-0.5, len(finalists) - 0.5)
    right.set_title("On fresh seeds", loc="left", fontsize=10)
    for axes in (left, right):
        if fair:
            axes.axhline(fair, color=style.GREY, linewidth=0.8)
        axes.yaxis.set_major_formatter(PercentFormatter(1))
    return chart


def metric_axis(axes: Axes, metric: str) -> None:
    axes.set_ylabel(style.label(metric))
    axes.grid(axis="y")
    if in_percent(metric):
        axes.yaxis.set_major_formatter(PercentFormatter(1))

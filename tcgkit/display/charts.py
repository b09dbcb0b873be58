"""The charts of a balance report, each a function from one of its tables to a figure."""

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
_MOST_RESOURCES, _MOST_BARS = 6, 60
_MOST_LABELLED, _MOST_NUMBERED, _MOST_WITH_MARGINS = 30, 12, 8
_HEAT_RANGE = 0.3
_USUAL_SHARE, _LONGEST_TAIL = 0.99, 1.5
_POINTS = FuncFormatter(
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
) -> Figure:
    """One row a figure, with its interval. Of a long table, the first and last rows are shown.

    Scores have their `centre` at a half. Around 0, figures are shown in points; without one, as they are.
    """
    table = table.assign(label=[style.label(each) for each in labels]).dropna(subset=column)
    if len(table) > MOST_ROWS:
        gap = pd.DataFrame({"label": [f"({len(table) - MOST_ROWS:,} more)"]})
        table = pd.concat([table[: MOST_ROWS // 2], gap, table[-MOST_ROWS // 2 :]])
    table = table.reset_index(drop=True)
    chart, axes = style.figure(_AXIS_HEIGHT + _ROW_HEIGHT * (len(table) + 1))
    if band:
        axes.axvspan(*band, color=style.FAINT, alpha=0.7, linewidth=0)
    if centre is not None:
        axes.axvline(centre, color=style.GREY, linewidth=0.8)
        axes.xaxis.set_major_formatter(PercentFormatter(1, decimals=0) if centre else _POINTS)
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
    _rows(axes, [style.label(each) for each in labels], axis)
    return chart


def lengths(table: pd.DataFrame) -> Figure:
    """The share of games by their number of turns. A thin, long tail is left out, and the axis says so."""
    chart, axes = style.figure(2.5)
    usual = table["turns"][table["share"].cumsum() >= _USUAL_SHARE].min()
    tail = table["turns"] > _LONGEST_TAIL * usual
    left_out = f" ({table['games'][tail].sum():,} longer games are left out)" if tail.any() else ""
    table = table[~tail]
    shortest, longest = int(table["turns"].min()), int(table["turns"].max())
    step = math.ceil((longest - shortest + 1) / _MOST_BARS)
    shares = table["share"].groupby((table["turns"] - shortest) // step).sum()
    axes.bar(shortest + shares.index.to_numpy() * step + (step - 1) / 2, shares, width=0.85 * step)
    axes.set(xlabel="turns" + left_out, ylabel="share of games", xlim=(shortest - step, longest + step))
    axes.xaxis.set_major_locator(MaxNLocator(integer=True))
    axes.yaxis.set_major_locator(MaxNLocator(5, steps=[1, 2, 5, 10]))
    axes.yaxis.set_major_formatter(PercentFormatter(1))
    return chart


def heat_map(scores: pd.DataFrame, margins: pd.DataFrame) -> Figure:
    """Scores by row and column. Cells hold their number and margin for as long as there is room."""
    height, width = scores.shape
    chart, axes = style.figure(min(1.3 + 0.48 * height, 6.0))
    scale = Normalize(0.5 - _HEAT_RANGE, 0.5 + _HEAT_RANGE)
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
        axis.set_ticks(np.arange(len(names))[::every] + 0.5, [style.label(x, 16) for x in names[::every]])
    longest = max(len(style.label(x, 16)) for x in scores.columns)
    axes.tick_params(length=0, labelsize=10 if max(height, width) <= _MOST_NUMBERED else 7)
    axes.tick_params(
        axis="x", labeltop=True, labelbottom=False, labelrotation=0 if longest * width < 44 else 90
    )
    axes.spines[:].set_visible(False)
    axes.invert_yaxis()
    return chart


def value_against_cost(table: pd.DataFrame) -> Figure:
    """Each card's screened value by its cost. Cards of one cost are spread out a little, to be seen."""
    table = table.dropna(subset=["cost", "value"])
    chart, axes = style.figure(3.3)
    spread = np.random.default_rng(0).uniform(-0.2, 0.2, len(table))
    size = 22 if len(table) < 200 else 8
    for suspect, marker, colour, name in (
        (False, "o", style.SKY, "other cards"),
        (True, "D", style.RED, "suspects"),
    ):
        if (kept := (table["suspect"] == suspect).to_numpy()).any():
            costs, values = table["cost"][kept] + spread[kept], table["value"][kept]
            axes.scatter(costs, values, size, colour, marker=marker, alpha=0.8, linewidths=0, label=name)
    trend = (table["value"] - table["beyond_cost"]).groupby(table["cost"]).first()
    axes.plot(trend.index, trend, color=style.INK, linewidth=1, label="trend")
    axes.axhline(0, color=style.FAINT, zorder=0)
    axes.set(xlabel="cost", ylabel="points of score a copy")
    axes.xaxis.set_major_locator(MaxNLocator(integer=True))
    axes.yaxis.set_major_formatter(_POINTS)
    style.legend(axes)
    return chart


def resources(table: pd.DataFrame) -> Figure:
    """The resources in which winners and losers differ most, turn by turn."""
    by_name = dict(iter(table.groupby("resource", sort=False)))

    def gap(rows: pd.DataFrame) -> float:
        scale = rows[["winner", "loser"]].abs().to_numpy().max()
        return float((rows["winner"] - rows["loser"]).abs().mean() / (scale + 1))

    names = sorted(by_name, key=lambda name: -gap(by_name[name]))[:_MOST_RESOURCES]
    columns = min(2, len(names))
    rows = math.ceil(len(names) / columns)
    chart, grid = style.figure(0.7 + 1.35 * rows, rows=rows, columns=columns, squeeze=False)
    for axes, name in zip(grid.flat, names, strict=False):
        turns = by_name[name]
        marker = "o" if len(turns) == 1 else ""
        axes.plot(turns["turn"], turns["winner"], color=style.BLUE, marker=marker, label="winner")
        axes.plot(turns["turn"], turns["loser"], "--", color=style.RED, marker=marker, label="loser")
        axes.set_title(style.label(str(name).replace("_", " ")), fontsize=10, loc="left")
        axes.xaxis.set_major_locator(MaxNLocator(5, integer=True, min_n_ticks=1))
    for axes in grid.flat[len(names) :]:
        axes.remove()
    chart.legend(*grid.flat[0].get_legend_handles_labels(), loc="outside upper right", ncols=2, frameon=False)
    chart.supxlabel("turn", fontsize=10)
    return chart


def winners_chance(table: pd.DataFrame) -> Figure:
    """The chance that the bot gave the eventual winner, by turn."""
    chart, axes = style.figure(3.2)
    turn, fill = table["turn"], {"color": style.BLUE, "linewidth": 0}
    axes.plot(turn, table["median"], color=style.BLUE, marker=".", label="median")
    axes.fill_between(
        turn, table["lower_quartile"], table["upper_quartile"], alpha=0.3, label="half of games", **fill
    )
    axes.fill_between(turn, table["tenth"], table["ninetieth"], alpha=0.12, label="80% of games", **fill)
    axes.axhline(0.5, color=style.GREY, linewidth=0.8)
    axes.set(xlabel="turn", ylim=(0, 1))
    axes.xaxis.set_major_locator(MaxNLocator(integer=True, min_n_ticks=1))
    axes.yaxis.set_major_formatter(PercentFormatter(1))
    style.legend(axes)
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
    _rows(axes, [style.label(each) for each in labels], axis)
    return chart


def _rows(axes: Axes, labels: Sequence[str], axis: str) -> None:
    axes.set_yticks(range(len(labels)), labels)
    axes.set(ylim=(len(labels) - 0.4, -0.6), xlabel=axis)
    axes.tick_params(axis="y", length=0)
    axes.spines["left"].set_visible(False)

"""The charts that only a balance report has, each a function from one of its tables to a figure."""

import math
from collections.abc import Callable, Mapping

import pandas as pd
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator, PercentFormatter

from tcgkit.display import style

Drawing = Callable[[], Figure]

_MOST_RESOURCES, _MOST_BARS = 6, 60
_USUAL_SHARE, _LONGEST_TAIL = 0.99, 1.5


def having(tables: Mapping[str, pd.DataFrame], name: str, column: str) -> pd.DataFrame | None:
    """A table, if it has something to draw in this column."""
    return tables[name] if name in tables and tables[name][column].notna().any() else None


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


def winners_chance(table: pd.DataFrame, fair: float) -> Figure:
    """The chance that the bot gave the eventual winner, by turn."""
    chart, axes = style.figure(3.2)
    turn, fill = table["turn"], {"color": style.BLUE, "linewidth": 0}
    axes.plot(turn, table["median"], color=style.BLUE, marker=".", label="median")
    axes.fill_between(
        turn, table["lower_quartile"], table["upper_quartile"], alpha=0.3, label="half of games", **fill
    )
    axes.fill_between(turn, table["tenth"], table["ninetieth"], alpha=0.12, label="80% of games", **fill)
    axes.axhline(fair, color=style.GREY, linewidth=0.8)
    axes.set(xlabel="turn", ylim=(0, 1))
    axes.xaxis.set_major_locator(MaxNLocator(integer=True, min_n_ticks=1))
    axes.yaxis.set_major_formatter(PercentFormatter(1))
    style.legend(axes)
    return chart

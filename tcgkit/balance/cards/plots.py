"""The charts on cards, each a function from a table to a figure. They show as much of 860 cards as of 16."""

from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator, PercentFormatter

from tcgkit.arena.cards import prices
from tcgkit.balance.cards.sections import pooled_names
from tcgkit.display import charts, style
from tcgkit.stats.verdicts import PROBLEM, UNDECIDED

_VALUE = "points of score a copy"
_VERDICTS = {prices.TOO_STRONG: PROBLEM, prices.TOO_WEAK: PROBLEM, prices.UNDECIDED: UNDECIDED}
_MOST_NAMED, _FEWEST_FOR_A_MEDIAN = 8, 3
_NAME_IN_PAIR = 18  # letters
_NAME_ROOM = 0.45, 0.07  # the part of the axes, across and up, that a name may take


def best_and_worst(table: pd.DataFrame) -> Figure:
    labels = list(pooled_names(table))
    if (verdicts := table["status"].map(_VERDICTS)).notna().any():
        table = table.assign(verdict=verdicts.fillna("no finding"))
    return charts.intervals(table, labels, "value", _VALUE, centre=0.0)


def pairs(table: pd.DataFrame) -> Figure:
    labels = [
        " + ".join(style.label(x, _NAME_IN_PAIR) for x in pair)
        for pair in table[["card", "partner"]].to_numpy()
    ]
    names = [each.replace(r"\$", "$") for each in labels]
    return charts.intervals(
        table, names, "extra", "points more together than apart", centre=0.0, width=2 * _NAME_IN_PAIR + 3
    )


def value_against(table: pd.DataFrame, column: str) -> Figure:
    """Each card's value by its cost or its pick rate. Cards of one cost are spread out a little."""
    chart, axes = style.figure(3.6)
    is_cost, verdicts = column == "cost", table["status"].map(_VERDICTS).fillna("")
    table = table.assign(x=table[column] + is_cost * np.random.default_rng(0).uniform(-0.2, 0.2, len(table)))
    for verdict, marker, colour, size in (
        ("", "o", style.SKY, 22 if len(table) < 200 else 8),
        (UNDECIDED, "s", style.GREY, 26),
        (PROBLEM, "D", style.RED, 30),
    ):
        if len(rows := table[verdicts == verdict]):
            name = verdict or ("other cards" if len(rows) < len(table) else "cards")
            axes.scatter(rows["x"], rows["value"], size, colour, marker=marker, alpha=0.8, lw=0, label=name)
    if is_cost:
        by_cost = table.groupby("cost")["value"]
        if len(medians := by_cost.median()[by_cost.size() >= _FEWEST_FOR_A_MEDIAN]) > 1:
            axes.plot(medians.index, medians, color=style.INK, linewidth=1, label="median")
        axes.xaxis.set_major_locator(MaxNLocator(integer=True))
    else:
        axes.xaxis.set_major_formatter(PercentFormatter(1))
    axes.axhline(0, color=style.FAINT, zorder=0)
    axes.set(xlabel="cost" if is_cost else "taken when on offer", ylabel=_VALUE)
    axes.yaxis.set_major_formatter(charts.POINTS)
    axes.margins(0.06, 0.08)
    _name(axes, table[verdicts == PROBLEM].sort_values("edge", key=abs, ascending=False))
    style.legend(axes, 4)
    return chart


def _name(axes: Axes, rows: pd.DataFrame) -> None:
    """Name the first few points, but none whose name could run into another's."""
    (left, right), (bottom, top), taken = axes.get_xlim(), axes.get_ylim(), list[tuple[float, float]]()
    for card, x, y in rows[["card", "x", "value"]].head(_MOST_NAMED).to_numpy():
        across, up = (x - left) / (right - left), (y - bottom) / (top - bottom)
        way = 1 if across < 0.5 else -1
        middle = across + way * _NAME_ROOM[0] / 2
        if all(abs(middle - a) > _NAME_ROOM[0] or abs(up - b) > _NAME_ROOM[1] for a, b in taken):
            taken.append((middle, up))
            place: dict[str, Any] = {
                "xytext": (6 * way, 0),
                "ha": "left" if way > 0 else "right",
                "va": "center",
            }
            axes.annotate(style.label(card, 20), (x, y), textcoords="offset points", fontsize=9, **place)

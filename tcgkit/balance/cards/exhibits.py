"""The tables and charts on cards, by name."""

from collections.abc import Iterator
from functools import partial

import numpy as np
import pandas as pd
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from tcgkit.balance import restrictions
from tcgkit.balance.cards import replacements
from tcgkit.balance.cards.study import CardStudy
from tcgkit.balance.plots import Drawing, having
from tcgkit.display import charts, style


def card_tables(study: CardStudy) -> Iterator[tuple[str, pd.DataFrame]]:
    """Empty ones are left out later."""
    for priced in study.fields:
        end = priced.field.suffix
        yield "card_values" + end, priced.screen
        yield "replacements" + end, replacements.replacement_table(priced.replaced)
        # Where nobody brings a deck, what is drawn says nothing about a loadout.
        if len(priced.screen) or priced is study.fields[0]:
            yield "seventeen_lands" + end, priced.lands
    yield "card_usage", study.usage
    yield "shared_cards", restrictions.restriction_table(study.market, "card")


def card_drawings(study: CardStudy, tables: dict[str, pd.DataFrame]) -> Iterator[tuple[str, Drawing]]:
    in_points = partial(charts.intervals, column="value", axis="points of score a copy", centre=0.0)
    band = -study.brief.tolerances["card"], study.brief.tolerances["card"]
    for end in (priced.field.suffix for priced in study.fields):
        if (table := having(tables, "card_values" + end, "value")) is not None:
            yield "card_values" + end, partial(in_points, table, _labels(table))
            if "beyond_cost" in table:
                yield "value_against_cost" + end, partial(_value_against_cost, table)
        if (table := having(tables, "replacements" + end, "value")) is not None:
            yield "replacements" + end, partial(in_points, table, _labels(table), band=band)
    if (table := having(tables, "shared_cards", "worth")) is not None:
        names, axis = list(table["card"]), "points lost without it"
        yield "shared_cards", partial(charts.intervals, table, names, "worth", axis, centre=0.0)


def _labels(table: pd.DataFrame) -> list[str]:
    """A card's name, with its loadout's if it is in several."""
    shared = table["card"].duplicated(keep=False)
    return list(table["card"].where(~shared, table["card"] + " (" + table["loadout"] + ")"))


def _value_against_cost(table: pd.DataFrame) -> Figure:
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
    axes.yaxis.set_major_formatter(charts.POINTS)
    style.legend(axes)
    return chart

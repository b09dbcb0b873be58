"""The tables and charts on cards, by name."""

from collections.abc import Iterator
from functools import partial

import pandas as pd

from tcgkit.arena.cards import prices
from tcgkit.arena.cards.prices import Prices
from tcgkit.balance.cards import plots
from tcgkit.balance.cards.study import CardStudy
from tcgkit.balance.plots import Drawing, having
from tcgkit.stats.verdicts import FINE, PROBLEM, Judgement


def card_tables(study: CardStudy) -> Iterator[tuple[str, pd.DataFrame]]:
    """Empty ones are left out later."""
    for priced in study.fields:
        end, found = priced.field.suffix, priced.prices
        is_main = priced is study.fields[0]
        values = found.table()
        yield "card_values" + end, _unpriced(study) if values.empty and is_main else values
        yield "card_suspects" + end, _suspect_table(found)
        yield "card_pairs" + end, _pair_table(found)
        if found.choosing:
            yield (
                "drafting" + end,
                pd.DataFrame([found.choosing.columns("worth") | {"games": found.choosing.count}]),
            )
        # Where nobody brings a deck, what is drawn says nothing about a loadout.
        if found.cards or is_main:
            yield "seventeen_lands" + end, priced.lands
    yield "card_usage", study.usage


def card_drawings(study: CardStudy, tables: dict[str, pd.DataFrame]) -> Iterator[tuple[str, Drawing]]:
    for end in (priced.field.suffix for priced in study.fields):
        if (table := having(tables, "card_values" + end, "value")) is not None:
            table = table.dropna(subset="value")
            yield "card_values" + end, partial(plots.best_and_worst, table)
            for name, column in (("value_against_cost", "cost"), ("value_against_picks", "pick_rate")):
                if column in table and table[column].nunique() > 1:
                    yield name + end, partial(plots.value_against, table.dropna(subset=column), column)
        if (table := having(tables, "card_pairs" + end, "extra")) is not None:
            yield "card_pairs" + end, partial(plots.pairs, table)


def _unpriced(study: CardStudy) -> pd.DataFrame:
    """The cards of a game in which chance can't give a player one in place of another."""
    return study.usage[["card"]].assign(value=float("nan"), status=prices.NOT_PRICED)


def _suspect_table(found: Prices) -> pd.DataFrame:
    return pd.DataFrame(
        {"card": each.screened.holding.card, "pool": each.screened.place}
        | {"status": prices.status(each.screened, each), "screened_edge": each.screened.edge.estimate}
        | {"bar": each.screened.standing.bar}
        | each.edge.columns("edge")
        for each in sorted(found.suspects, key=lambda each: -each.screened.edge.estimate)
    )


def _pair_table(found: Prices) -> pd.DataFrame:
    table = pd.DataFrame(
        {
            "card": each.cards[0].holding.card,
            "partner": each.cards[1].holding.card,
            "pool": each.cards[0].place,
        }
        | {"status": _pair_status(each.extra)}
        | {
            "apart": each.apart,
            "together": each.apart + each.extra.figure.estimate,
            "bar": each.extra.band.high,
        }
        | each.extra.columns("extra")
        for each in found.pairs
    )
    return (
        table.sort_values("extra_low", ascending=False, kind="stable", ignore_index=True)
        if len(table)
        else table
    )


def _pair_status(extra: Judgement) -> str:
    unknown = prices.UNDECIDED if extra.figure.count else prices.TOO_RARE
    return {PROBLEM: "confirmed", FINE: prices.CLEARED}.get(extra.verdict, unknown)

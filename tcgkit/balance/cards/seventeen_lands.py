"""17Lands' card figures: a player's score when a card was in the opening hand, drawn, or not seen."""

from collections.abc import Iterator
from typing import Any

import numpy as np
import pandas as pd

from tcgkit.ruleset import Ruleset
from tcgkit.stats.seats import long_table
from tcgkit.stats.sums import mean


def lands_table(ruleset: Ruleset, games: pd.DataFrame, cards: pd.DataFrame) -> pd.DataFrame:
    """One row for each card of each loadout. A game counts once, however many copies were seen.

    `improvement` is the score in hand less the score not seen. It also measures the length of the games
    that a loadout wins, so it is shown for those who know it and no verdict rests on it.
    """
    seats = long_table(ruleset, games)[["game", "deal", "seat", "deck", "score"]].dropna(subset="score")
    return pd.DataFrame(_rows(cards[cards["copies"] > 0].merge(seats, on=["game", "seat"])))


def _rows(held: pd.DataFrame) -> Iterator[dict[str, Any]]:
    for (loadout, card), rows in held.groupby(["deck", "card"], observed=True):
        opening, drawn = rows["opening"].to_numpy() > 0, rows["drawn"].to_numpy() > 0
        if not (opening | drawn).any():
            continue
        score, deal = rows["score"].to_numpy(), rows["deal"].to_numpy()
        groups = {
            "opening_hand": opening,
            "drawn": drawn,
            "in_hand": opening | drawn,
            "not_seen": ~opening & ~drawn,
        }
        rates = {name: mean(np.where(kept, score, np.nan), deal, rate=True) for name, kept in groups.items()}
        row: dict[str, Any] = {"card": str(card), "loadout": str(loadout)}
        for name, figure in rates.items():
            row |= figure.columns(name) | {f"{name}_games": figure.count}
        yield row | rates["in_hand"].less(rates["not_seen"]).columns("improvement")

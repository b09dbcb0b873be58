"""17Lands' card figures: a player's score when a card was in the opening hand, drawn, or not seen."""

from collections.abc import Iterator
from typing import Any

import numpy as np
import pandas as pd

from tcgkit.stats.metrics import (
    first_scores,
)
from tcgkit.stats.sums import mean


def sides(games: pd.DataFrame) -> pd.DataFrame:
    """One row for each seat of each finished game.

    `surplus` is the score less the mean for that loadout, opponent and seat, so no card inherits from those.
    """
    score, decks = first_scores(games), [games["first_deck"].astype(str), games["second_deck"].astype(str)]
    table = pd.concat(
        games[["game", "deal"]].assign(
            seat=seat, loadout=decks[seat], opponent=decks[1 - seat], score=1 - score if seat else score
        )
        for seat in (0, 1)
    ).dropna(subset="score")
    usual = table.groupby(["loadout", "opponent", "seat"])["score"].transform("mean")
    return table.assign(surplus=table["score"] - usual).reset_index(drop=True)


def lands_table(games: pd.DataFrame, cards: pd.DataFrame) -> pd.DataFrame:
    """One row for each card of each loadout. A game counts once, however many copies were seen.

    `improvement` is the score in hand less the score not seen. It also measures the length of the games
    that a loadout wins, so it is shown for those who know it and no verdict rests on it.
    """
    return pd.DataFrame(_rows(cards[cards["copies"] > 0].merge(sides(games), on=["game", "seat"])))


def _rows(held: pd.DataFrame) -> Iterator[dict[str, Any]]:
    for (loadout, card), rows in held.groupby(["loadout", "card"], observed=True):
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

"""Picking the one game that shows a finding."""

import numpy as np
import pandas as pd

from tcgkit.balance.detail import source_of
from tcgkit.balance.fields import Field
from tcgkit.runner import Run
from tcgkit.stats.seats import seat_decks, seat_scores

Example = tuple[Run, int]


def won_by(games: pd.DataFrame, name: str, *, won: bool = True) -> "pd.Series[bool]":
    """The games that a loadout won alone, or lost, with another at the table or in a game for one side."""
    holds, scores = np.column_stack([x == name for x in seat_decks(games)]), seat_scores(games)
    is_one_side = (scores == scores[:, :1]).all(axis=1)
    ended_so = holds.any(axis=1) & ((scores == float(won)) | ~holds).all(axis=1)
    return pd.Series(ended_so & (is_one_side | ~holds.all(axis=1)), games.index)


def typical(field: Field, chosen: "pd.Series[bool]") -> Example | None:
    """Of the chosen games, one that is on the short side but no freak."""
    numbers = field.games[chosen].sort_values("decisions", kind="stable")["game"]
    return source_of(field.runs, numbers.iloc[len(numbers) // 4]) if len(numbers) else None


def using(field: Field, mechanic: str, most_games: int = 30) -> Example | None:
    """The first game in which a mechanic or a card was chosen, of a few that are replayed to look."""
    for game in field.games["game"][:most_games]:
        run, number = source_of(field.runs, game)
        replay = run.replay(number)
        for state, choice in zip(replay.walk(log=False), replay.choices, strict=False):
            taken = state.option(choice)
            if mechanic in (taken.action, taken.value, taken.card and taken.card.type):
                return run, number
    return None

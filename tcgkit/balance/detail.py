"""The tables of several runs as one, and the way back from a row to its game."""

from collections.abc import Iterable, Sequence

import pandas as pd

from tcgkit.runner import Run

_STRIDE = 2**32  # keeps apart the game and deal numbers of different runs


def stacked(runs: Sequence[Run], table: str, most_games: int | None = None) -> pd.DataFrame:
    """One table of several runs, up to so many games of each, with game and deal numbers kept apart."""
    parts = []
    for place, run in enumerate(runs):
        for batch in _first_games(run.batches(table), most_games or len(run)):
            numbers = {x: batch[x].astype("int64") + place * _STRIDE for x in ("game", "deal") if x in batch}
            parts.append(batch.assign(**numbers))
    for column in parts[0].select_dtypes("category"):
        # Parts with unlike categories would be joined as text, which is many times as large and slow.
        if len({frozenset(each[column].cat.categories) for each in parts}) > 1:
            names = sorted({name for each in parts for name in each[column].cat.categories})
            for each in parts:
                each[column] = each[column].cat.set_categories(names)
    return pd.concat(parts, ignore_index=True)


def replicate_of(games: "pd.Series[int]") -> "pd.Series[int]":
    """The replicate of each game of a stacked table."""
    return games // _STRIDE


def source_of(runs: Sequence[Run], game: int) -> tuple[Run, int]:
    """The run and its own number for a game of a stacked table."""
    place, number = divmod(int(game), _STRIDE)
    return runs[place], number


def _first_games(batches: Iterable[pd.DataFrame], count: int) -> Iterable[pd.DataFrame]:
    for batch in batches:
        yield batch[batch["game"] < count]
        if batch.empty or batch["game"].iloc[-1] >= count:
            return

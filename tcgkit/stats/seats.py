"""The seats of a `games` table, whose columns are named `first_deck`, `second_deck` and so on."""

from typing import TYPE_CHECKING

import numpy as np

from tcgkit.ruleset import SEAT_NAMES, Ruleset
from tcgkit.stats.sums import Floats
from tcgkit.stats.verdicts import EVEN

if TYPE_CHECKING:
    import pandas as pd

_OWN_COLUMNS = ("game", "deal", "seat", "side", "is_a", "bot", "deck", "score", "rank", "payoff")


def is_duel(ruleset: Ruleset) -> bool:
    """Whether two players play against each other."""
    return ruleset.player_count == len(ruleset.sides) == 2


def fair_share(ruleset: Ruleset) -> float:
    """Each side's score, if all are equal."""
    return 1 / len(ruleset.sides)


def swing(ruleset: Ruleset) -> float:
    """How far an edge in strength moves a score, as a share of how far it does between two sides.

    An edge multiplies the odds of winning, and so moves a chance p in proportion to p(1 - p).
    """
    return 1.0 if ruleset.cooperative else 4 * fair_share(ruleset) * (1 - fair_share(ruleset))


def side_of(ruleset: Ruleset, seat: int) -> int:
    return next(place for place, seats in enumerate(ruleset.sides) if seat in seats)


def seat_count(games: "pd.DataFrame") -> int:
    return sum(f"{seat}_deck" in games for seat in SEAT_NAMES)


def seat_decks(games: "pd.DataFrame") -> "list[pd.Series]":
    return [games[f"{seat}_deck"] for seat in SEAT_NAMES[: seat_count(games)]]


def seat_scores(games: "pd.DataFrame") -> Floats:
    """By game and seat, its side's share of the win. It is NaN if the game was capped or failed."""
    if "winners" in games:
        return seat_values(games, "share")
    winner = games["winner"].to_numpy()
    first = np.where(winner < 0, np.where(games["outcome"] == "draw", EVEN, np.nan), 1.0 - winner)
    return np.column_stack([first, 1 - first])


def seat_values(games: "pd.DataFrame", name: str) -> Floats:
    """By game and seat, the numbers in the columns that end in this name."""
    return np.column_stack([games[f"{x}_{name}"].to_numpy(float) for x in SEAT_NAMES[: seat_count(games)]])


def of_a(games: "pd.DataFrame", values: Floats) -> Floats:
    """From numbers by game and seat, A's."""
    return values[np.arange(len(games)), games["a_seat"].to_numpy()]


def metric_values(ruleset: Ruleset, games: "pd.DataFrame", name: str) -> Floats:
    """The same for one of the ruleset's metrics, which the runner renames if its columns would clash."""
    is_renamed = f"first_{name}_metric" in games and f"{name}_metric" not in ruleset.metrics
    return seat_values(games, f"{name}_metric" if is_renamed else name)


def long_table(ruleset: Ruleset, games: "pd.DataFrame") -> "pd.DataFrame":
    """A row for each game and seat. An unfinished game has no scores, and its ranks are 0."""
    import pandas as pd

    count, scores = ruleset.player_count, seat_scores(games)
    seats = np.tile(np.arange(count, dtype=np.int8), len(games))
    ranks = seat_values(games, "rank") if "winners" in games else (scores >= 0) * (1 + (scores == 0))
    by_game = np.arange(count * len(games)).reshape(count, -1).T.ravel()
    columns = {
        "game": games["game"].to_numpy().repeat(count),
        "deal": games["deal"].to_numpy().repeat(count),
        "seat": seats,
        "side": np.array([side_of(ruleset, seat) for seat in range(count)], np.int8)[seats],
        "is_a": seats == games["a_seat"].to_numpy().repeat(count),
        "deck": pd.concat(seat_decks(games)).array[by_game],
        "score": scores.ravel(),
        "rank": ranks.ravel().astype(np.int8),
    }
    if ruleset.payoff:
        columns["payoff"] = seat_values(games, "payoff").ravel()
    for name in ruleset.metrics:
        shown = f"{name}_metric" if name in _OWN_COLUMNS else name
        columns[shown] = metric_values(ruleset, games, name).ravel()
    return pd.DataFrame(columns)

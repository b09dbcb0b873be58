"""What is measured in games. To add a metric, give it a row in `METRICS`."""

from collections.abc import Callable, Iterator, Sequence
from typing import Literal

import numpy as np
import pandas as pd
from attrs import frozen
from numpy.typing import NDArray

from tcgkit.ruleset import Ruleset
from tcgkit.stats.sums import Floats, Key
from tcgkit.stats.verdicts import EVEN

Column = tuple[Floats, NDArray[np.int64]]
"""Some games' values, which are NaN for a game that didn't finish, and their deals."""

DECK, MATCHUP, ENDING, CARD = "deck", "matchup", "ending", "card"
SEAT_BY_DECK, SEAT_BY_ENDING, TURNS_BY_ENDING = "seat by deck", "seat by ending", "turns by ending"
WINNERS, LOSERS = "winner's", "loser's"
FINISHED = ("win", "draw")
_NUMBERS = (TURNS_BY_ENDING, WINNERS, LOSERS)


@frozen
class BuiltInMetric:
    """`values` gives a number for each game of a table. A `share` lies from 0 to 1, as a `score` does."""

    unit: Literal["score", "share", "number"]
    values: Callable[[pd.DataFrame], Floats]


def first_scores(games: pd.DataFrame) -> Floats:
    """The first player's score in each game: 1, a half or 0, and NaN if the game was capped or failed."""
    winner = games["winner"].to_numpy()
    return _if_finished(games, np.where(winner < 0, EVEN, 1.0 - winner))


def _if_finished(games: pd.DataFrame, values: "pd.Series | Floats") -> Floats:
    return np.where(games["outcome"].isin(FINISHED), values, np.nan)


METRICS = {
    "first_score": BuiltInMetric("score", first_scores),
    "a_score": BuiltInMetric("score", lambda games: abs(games["a_seat"].to_numpy() - first_scores(games))),
    "mean_turns": BuiltInMetric("number", lambda games: _if_finished(games, games["turns"])),
    "mean_decisions": BuiltInMetric("number", lambda games: _if_finished(games, games["decisions"])),
    "draw_rate": BuiltInMetric("share", lambda games: _if_finished(games, games["outcome"] == "draw")),
    "unfinished_rate": BuiltInMetric("share", lambda games: np.isnan(first_scores(games)).astype(float)),
}
SCORES = tuple(name for name, metric in METRICS.items() if metric.unit == "score")
SPREADS = {"matchup_spread": MATCHUP, "deck_spread": DECK}
PAYOFF = "first_payoff"


def own_metrics(ruleset: Ruleset) -> dict[str, str]:
    """The name under which each of a ruleset's own metrics is shown, which is never a built-in one's."""
    shown = {}
    for name in ruleset.metrics:
        shown[name] = name
        while shown[name] in (*METRICS, *SPREADS, PAYOFF, *(ruleset.metrics.keys() - {name})):
            shown[name] += "_metric"
    return shown


def metric_names(ruleset: Ruleset) -> list[str]:
    """Every metric that a ruleset can have, in the order in which they are shown."""
    return [*METRICS, *SPREADS, *([PAYOFF] if ruleset.payoff else []), *own_metrics(ruleset).values()]


def is_rate(*key: str) -> bool:
    """Whether each game's value of a measure lies from 0 to 1."""
    if len(key) > 1:
        return key[0] not in _NUMBERS
    return key[0] in METRICS and METRICS[key[0]].unit != "number"


def in_percent(*key: str) -> bool:
    return is_rate(*key) or key[0] in SPREADS


def measures(ruleset: Ruleset, games: pd.DataFrame, cards: pd.DataFrame | None = None) -> dict[Key, Column]:
    """Every measure of some whole deals. With `cards`, also how often a player who has a card plays it."""
    deals = games["deal"].to_numpy(np.int64)
    values: dict[Key, Floats] = {(name,): metric.values(games) for name, metric in METRICS.items()}
    score, turns = values["first_score",], values["mean_turns",]
    if ruleset.payoff:
        values[PAYOFF,] = games[PAYOFF].to_numpy(float)
    for name, shown in own_metrics(ruleset).items():
        # The runner renames a metric whose column would clash with one of its own.
        renamed = f"first_{name}_metric" in games and f"{name}_metric" not in ruleset.metrics
        column = f"{name}_metric" if renamed else name
        first, second = (games[f"{seat}_{column}"].to_numpy(float) for seat in ("first", "second"))
        won = np.where(score == EVEN, np.nan, score)
        values[shown,] = (first + second) / 2
        values[WINNERS, shown] = won * first + (1 - won) * second
        values[LOSERS, shown] = won * second + (1 - won) * first
    for name in ruleset.endings:
        values[ENDING, name] = np.asarray(games["ending"] == name, float)
    found = {key: (each, deals) for key, each in values.items()}
    found.update(_grouped(SEAT_BY_ENDING, [games["ending"]], score, deals))
    found.update(_grouped(TURNS_BY_ENDING, [games["ending"]], turns, deals))
    found.update(_by_loadout(games, score, deals))
    for name, kind in SPREADS.items():
        scores = [x for key, x in found.items() if key[0] == kind and len(key) > 1 and key[1] <= key[-1]]
        if spread := _spread(scores):
            found[name,] = spread
    if cards is not None:
        held = cards[cards["copies"] > 0]
        rows = np.searchsorted(games["game"], held["game"])
        played = np.where(np.isnan(score[rows]), np.nan, held["played"] > 0)
        found.update(_grouped(CARD, [held["card"]], played, deals[rows]))
    return found


def _grouped(
    kind: str, names: Sequence[pd.Series], values: Floats, deals: NDArray[np.int64]
) -> Iterator[tuple[Key, Column]]:
    for name, rows in names[0].groupby(list(names), observed=True).indices.items():
        yield (kind, *map(str, name if isinstance(name, tuple) else [name])), (values[rows], deals[rows])


def _by_loadout(games: pd.DataFrame, score: Floats, deals: NDArray[np.int64]) -> Iterator[tuple[Key, Column]]:
    """Each game counts twice here, once as each seat sees it."""
    seats = [games["first_deck"], games["second_deck"]]
    mine, theirs = (pd.concat(each, ignore_index=True) for each in (seats, seats[::-1]))
    rival, own, deals = (mine != theirs).to_numpy(), np.concatenate([score, 1 - score]), np.tile(deals, 2)
    once = rival | (np.arange(len(mine)) < len(games))
    yield from _grouped(SEAT_BY_DECK, [mine[once]], np.tile(score, 2)[once], deals[once])
    yield from _grouped(DECK, [mine[rival]], own[rival], deals[rival])
    yield from _grouped(MATCHUP, [mine[rival], theirs[rival]], own[rival], deals[rival])


def _spread(scores: Sequence[Column]) -> Column | None:
    """The root mean square distance of some scores from even, less what luck adds to it.

    It is no mean, so each deal is entered at the spread plus its own first-order pull on it.
    """
    if not scores:
        return None
    parts = [pd.DataFrame({"of": n, "deal": deals, "lean": x - EVEN}) for n, (x, deals) in enumerate(scores)]
    lean = pd.concat(parts).dropna().groupby(["of", "deal"])["lean"].mean()
    groups = lean[lean.groupby("of").transform("size") > 1].groupby("of")
    if not groups.ngroups:
        return None
    squares, mean = groups.mean() ** 2, groups.transform("mean")
    spread = np.sqrt(max(0.0, (squares - groups.var() / groups.size()).mean()))
    pull = mean * (lean - mean) / groups.transform("size") / len(squares) / (np.sqrt(squares.mean()) or 1.0)
    pull = pull.dropna().groupby("deal").sum()
    return (spread + len(pull) * pull).to_numpy(float), pull.index.to_numpy(np.int64)
